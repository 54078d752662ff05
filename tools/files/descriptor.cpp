#include "tools/files/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {

Descriptor::Descriptor(const std::string& path, int flags)
    : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (!isOpen()) throw Error(fmt::format("cannot open {}: {}", path, systemCause()));
}

void Descriptor::reset(int number) {
  if (isOpen()) close(number_);
  number_ = number;
}

void Descriptor::writeAll(std::string_view text, const std::string& path) const {
  while (!text.empty()) {
    const ssize_t count = write(number_, text.data(), text.size());
    if (count < 0 && errno != EINTR) {
      throw Error(fmt::format("cannot write {}: {}", quotePath(path), systemCause()));
    }
    text.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

}  // namespace kinrow
