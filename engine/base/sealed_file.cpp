#include "engine/base/sealed_file.h"

#include <filesystem>
#include <fstream>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

constexpr size_t kHeaderBytes = 12;
constexpr size_t kChecksumBytes = 8;

}  // namespace

std::string SealedFormat::seal(std::string_view body) const {
  std::string bytes(magic);
  appendLittleEndian(bytes, version, 4);
  bytes += body;
  appendLittleEndian(bytes, checksumOf(bytes), kChecksumBytes);
  return bytes;
}

bool SealedFormat::begins(std::string_view bytes) const {
  return bytes.starts_with(magic) && bytes.size() >= kHeaderBytes &&
         readLittleEndian(bytes, magic.size(), 4) == version;
}

std::string_view SealedFormat::open(std::string_view bytes, std::string_view name) const {
  if (!bytes.starts_with(magic)) {
    throw Error(quotePath(name) + " is not a Kinrow " + std::string(noun));
  }
  if (bytes.size() < kHeaderBytes + kChecksumBytes) refuse(name, "it is cut short");
  if (const uint64_t found = readLittleEndian(bytes, magic.size(), 4); found != version) {
    throw Error(quotePath(name) + " is a " + std::string(noun) + " of format version " +
                std::to_string(found) + ", but this Kinrow reads version " +
                std::to_string(version));
  }
  const size_t end = bytes.size() - kChecksumBytes;
  if (checksumOf(bytes.substr(0, end)) != readLittleEndian(bytes, end, kChecksumBytes)) {
    refuse(name, "its checksum is wrong");
  }
  return bytes.substr(kHeaderBytes, end - kHeaderBytes);
}

std::string SealedFormat::read(const std::string& path) const {
  const std::string what = "the " + std::string(noun) + " " + quotePath(path);
  std::error_code failure;
  const uintmax_t size = std::filesystem::file_size(toPath(path), failure);
  if (failure) throw Error("cannot read " + what + ": " + failure.message());
  if (size > maxBytes) {
    throw Error(what + " is over the limit of " + std::to_string(maxBytes >> 20) + " MB");
  }
  std::string bytes(size, '\0');
  if (!std::ifstream(toPath(path), std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw Error("cannot read " + what + ": " + systemCause());
  }
  return bytes;
}

void SealedFormat::refuse(std::string_view name, std::string_view cause) const {
  throw Error("the " + std::string(noun) + " " + quotePath(name) +
              " is damaged: " + std::string(cause));
}

uint64_t checksumOf(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

void appendLittleEndian(std::string& bytes, uint64_t value, int size) {
  for (int byte = 0; byte < size; ++byte) bytes += static_cast<char>(value >> 8 * byte);
}

uint64_t readLittleEndian(std::string_view bytes, size_t at, int size) {
  uint64_t value = 0;
  while (size-- > 0) value = value << 8 | static_cast<unsigned char>(bytes[at + size]);
  return value;
}

}  // namespace kinrow
