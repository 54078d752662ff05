#include "tools/cli/json_text.h"

#include <nlohmann/json.hpp>

namespace kinrow {

std::string jsonString(std::string_view text) {
  return jsonLine(nlohmann::json(text));
}

std::string failureJson(std::string_view cause) {
  return R"({"error":)" + jsonString(cause) + "}";
}

}  // namespace kinrow
