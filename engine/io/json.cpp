#include "engine/io/json.h"

namespace kinrow {

std::string jsonLine(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace kinrow
