#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/legacy_text.h"
#include "engine/records/renlib.h"
#include "engine/records/renlib_layout.h"
#include "engine/records/sgf_tree.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

struct LibNode {
  size_t offset = 0;
  std::optional<Cell> cell{};
  uint8_t flags = 0;

  /// In the file's charset.
  std::string comment{};
  std::string_view label{};

  bool has(renlib::Flag flag) const { return (flags & flag) != 0; }
};

[[noreturn]] void refuseLib(size_t offset, std::string_view cause) {
  throw Error(fmt::format("the RenLib file is damaged at byte {}: {}", offset, cause));
}

class LibScanner {
 public:
  explicit LibScanner(std::string_view bytes) : bytes_(bytes) {
    if (!bytes.starts_with(renlib::kMagic)) return;
    if (bytes.size() < renlib::kHeaderBytes) refuseLib(bytes.size(), "the header is cut short");
    const int major = static_cast<uint8_t>(bytes[renlib::kMagic.size()]);
    if (major > 3) throw Error(fmt::format("RenLib version {} is not known; 3 is", major));
    at_ = renlib::kHeaderBytes;
  }

  bool atEnd() const { return at_ >= bytes_.size(); }

  LibNode take() {
    LibNode node{at_};
    const auto [place, flags] = takePair("a move");
    node.flags = flags;
    if (place != 0) {
      node.cell = {place % 16 - 1, renlib::kSide - 1 - place / 16};
      if (node.cell->column < 0 || node.cell->row < 0) {
        refuseLib(node.offset, fmt::format("0x{:02x} is no cell", place));
      }
    }
    const uint8_t more = node.has(renlib::kExtension) ? takePair("a move")[1] : 0;
    if (node.has(renlib::kComment)) {
      node.comment = takeText();
    } else if (node.has(renlib::kOldComment)) {
      node.comment = takeOldComment();
    }
    if ((more & renlib::kLabelBit) != 0) node.label = takeText();
    return node;
  }

 private:
  std::array<uint8_t, 2> takePair(std::string_view what) {
    if (at_ + 2 > bytes_.size()) refuseLib(at_, fmt::format("{} is cut short", what));
    at_ += 2;
    return {static_cast<uint8_t>(bytes_[at_ - 2]), static_cast<uint8_t>(bytes_[at_ - 1])};
  }

  std::string_view takeText() {
    const size_t end = bytes_.find('\0', at_);
    if (end == std::string_view::npos) refuseLib(at_, "a text has no end");
    const std::string_view text = bytes_.substr(at_, end - at_);
    at_ += text.size() / 2 * 2 + 2;
    return text;
  }

  /// It ends with the first pair in which a top bit is set.
  std::string takeOldComment() {
    constexpr uint8_t kTopBit = 0x80;
    std::string text;
    for (bool ends = false; !ends;) {
      for (const uint8_t byte : takePair("a comment")) {
        ends = ends || byte >= kTopBit;
        if (byte % kTopBit != 0) text += static_cast<char>(byte % kTopBit);
      }
    }
    return text;
  }

  std::string_view bytes_;
  size_t at_ = 0;
};

class LibTreeBuilder {
 public:
  /// The first pass finds the damage and the charset, before any memory goes on the tree.
  LibTreeBuilder(std::string_view bytes, const Game& game, std::string charset)
      : bytes_(bytes), charset_(std::move(charset)), tree_(game) {
    std::string legacy;
    size_t count = 0;
    for (LibScanner scanner(bytes); !scanner.atEnd();) {
      const LibNode node = scanner.take();
      for (const std::string_view text : {std::string_view(node.comment), node.label}) {
        if (!isUtf8(text)) legacy.append(text) += ' ';
      }
      if (++count > kMaxLibraryNodes)
        throw Error(fmt::format("a library may have at most {} nodes", kMaxLibraryNodes));
    }
    if (charset_.empty() && !legacy.empty()) charset_ = legacyCharsetOf(legacy, "");
    tree_.reserve(count + 1);
    tree_.markAsLibrary();
  }

  GameTree build() && {
    struct Place {
      NodeId node;
      size_t depth;
    };
    std::vector<Place> branches;
    Place place{kRoot, 0};
    LibScanner scanner(bytes_);
    for (bool isFirst = true; !scanner.atEnd(); isFirst = false) {
      const LibNode node = scanner.take();
      if (node.has(renlib::kSibling)) branches.push_back(place);
      if (isFirst && !node.cell) {
        addComment(kRoot, node);
      } else {
        place = {add(node, place.node, place.depth % 2 == 0 ? kX : kO), place.depth + 1};
      }
      if (std::max(place.depth, branches.size()) > kMaxSgfDepth) {
        refuseLib(node.offset, fmt::format("a variation has over {} nodes", kMaxSgfDepth));
      }
      if (!node.has(renlib::kNoChild)) continue;
      // RenLib starts again from the empty board, so libraries may be joined end to end.
      place = branches.empty() ? Place{kRoot, 0} : branches.back();
      if (!branches.empty() && !scanner.atEnd()) branches.pop_back();
    }
    if (!branches.empty()) refuseLib(bytes_.size(), "it ends before its last variation");
    return std::move(tree_);
  }

 private:
  /// RenLib shows a node's label and mark on the board of its parent.
  NodeId add(const LibNode& source, NodeId parent, Side mover) {
    if (source.cell) {
      tree_.addLabel(parent, *source.cell, decoded(source.label));
      if (source.has(renlib::kMark)) tree_.addCell(parent, "MA", *source.cell);
      const bool isBare = source.has(renlib::kNoChild) && source.comment.empty();
      if (source.has(renlib::kNoMove) && isBare) return parent;
    }
    const NodeId node = tree_.addMove(parent, mover, source.cell.value_or(kPass));
    addComment(node, source);
    if (source.has(renlib::kStart)) tree_[node].add(renlib::kStartTag, "1");
    return node;
  }

  void addComment(NodeId node, const LibNode& source) {
    std::string text = source.comment;
    std::erase(text, '\r');
    const size_t titleEnd = text.find(renlib::kTitleEnd);
    if (titleEnd != std::string::npos) {
      text.replace(titleEnd, 1, titleEnd == 0 || titleEnd + 1 == text.size() ? "" : "\n");
    }
    tree_[node].add("C", decoded(text));
  }

  std::string decoded(std::string_view text) const {
    if (text.empty()) return "";
    return printableText(charset_.empty() ? text : decodeLegacy(text, charset_));
  }

  std::string_view bytes_;
  std::string charset_;
  GameTree tree_;
};

}  // namespace

bool looksLikeRenLib(std::string_view bytes, std::string_view fileName) {
  constexpr char kCentre = 0x78;
  return bytes.starts_with(renlib::kMagic) ||
         (toLower(fileName).ends_with(".lib") && bytes.starts_with(kCentre));
}

void readRenLib(std::string_view bytes, Reading& reading) {
  const Game game = reading.gameFor({.rule = reading.settings().game ? "" : "renju",
                                     .size = BoardSize{renlib::kSide, renlib::kSide}});
  deliverTree(LibTreeBuilder(bytes, game, reading.settings().encoding).build(), reading);
}

}  // namespace kinrow::records
