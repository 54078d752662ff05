#pragma once

#include <cstdint>
#include <string_view>

// What the reader and the writer of .lib files share.
namespace kinrow::records::renlib {

constexpr int kSide = 15;
constexpr std::string_view kMagic = "\xffRenLib\xff";
constexpr size_t kHeaderBytes = 20;

/// A node's second byte.
enum Flag : uint8_t {
  kExtension = 0x01,
  kNoMove = 0x02,
  kStart = 0x04,
  kComment = 0x08,
  kMark = 0x10,
  kOldComment = 0x20,
  kNoChild = 0x40,
  kSibling = 0x80,
};

/// In the second of the extension's bytes.
constexpr uint8_t kLabelBit = 0x01;

/// Parts a comment's one-line title from its body.
constexpr char kTitleEnd = '\b';

/// The tag of the node at which RenLib opens the file.
constexpr const char* kStartTag = "KS";

}  // namespace kinrow::records::renlib
