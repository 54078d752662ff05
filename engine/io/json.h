#pragma once

#include <string>

#include <nlohmann/json.hpp>

namespace kinrow {

/// For writing: an object keeps the order of its keys. Read with nlohmann::json, as this type takes
/// quadratic time over a hostile object and recurses into a deep one.
using Json = nlohmann::ordered_json;

/// One line, without a line end. Bytes that are not UTF-8 are replaced.
std::string jsonLine(const Json& value);

}  // namespace kinrow
