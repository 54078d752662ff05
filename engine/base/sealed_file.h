#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace kinrow {

/// A binary format. Every file of it is the magic, the version (4 bytes), the body, and the XXH3
/// checksum (8 bytes) of all that came before. Numbers are little-endian.
struct SealedFormat {
  /// Eight bytes.
  std::string_view magic;
  uint32_t version;

  /// For messages, such as "book".
  std::string_view noun;
  size_t maxBytes;

  std::string seal(std::string_view body) const;

  /// Whether the bytes begin with this magic and version; for formats that have several.
  bool begins(std::string_view bytes) const;

  /// The body. Throws Error, with `name`, for another format, a newer version or any damage.
  std::string_view open(std::string_view bytes, std::string_view name) const;

  /// A file's bytes. Throws Error if it cannot be read, or at once if it is over maxBytes.
  std::string read(const std::string& path) const;

  /// The Error for a file whose checksum is right but whose content is not.
  [[noreturn]] void refuse(std::string_view name, std::string_view cause) const;
};

uint64_t checksumOf(std::string_view bytes);

void appendLittleEndian(std::string& bytes, uint64_t value, int size);
uint64_t readLittleEndian(std::string_view bytes, size_t at, int size);

}  // namespace kinrow
