#pragma once

#include <string>
#include <string_view>

namespace kinrow {

/// Any of the JSON library's values, on one line. Bytes that are not UTF-8 are replaced.
template <class Json>
std::string jsonLine(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// In quotes.
std::string jsonString(std::string_view text);

/// `{"error":CAUSE}`.
std::string failureJson(std::string_view cause);

}  // namespace kinrow
