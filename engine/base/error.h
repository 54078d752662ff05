#pragma once

#include <stdexcept>

namespace kinrow {

/// Input that cannot be used. The message names the cause and is fit to show to a user.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace kinrow
