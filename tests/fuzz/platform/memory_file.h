#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <string_view>

#include "engine/platform/file.h"

namespace kinrow::fuzz {

/// A file with these bytes, ready to be read, that is on no disk.
inline File memoryFile(std::string_view bytes) {
  File file(memfd_create("fuzz", 0), "a file in memory");
  file.write(bytes);
  lseek(file.descriptor(), 0, SEEK_SET);
  return file;
}

}  // namespace kinrow::fuzz
