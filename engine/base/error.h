#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace kinrow {

/// Input that cannot be used. The message names the cause and is fit to show to a user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What `errno` says, such as "No such file or directory".
inline std::string systemCause() {
  return std::generic_category().message(errno);
}

}  // namespace kinrow
