#pragma once

#include <string>
#include <string_view>

#include "engine/records/game_tree.h"
#include "engine/records/reading.h"

// RenLib's .lib: one tree on 15x15, in pre-order, with two bytes a node.
namespace kinrow::records {

constexpr size_t kMaxLibraryNodes = 10'000'000;

/// The oldest files have no header, and are known by their name.
bool looksLikeRenLib(std::string_view bytes, std::string_view fileName);

/// Throws Error, which names the byte, for a damaged file.
void readRenLib(std::string_view bytes, Reading& reading);

/// Joins trees into one library.
class RenLibWriter {
 public:
  /// Throws Error, changing nothing, for another board or for set-up stones.
  void add(const GameTree& tree);
  std::string finish();

 private:
  void mergeNotes(const GameTree& tree, NodeId source, NodeId target);
  NodeId childFor(NodeId parent, Cell move, NodeId firstNew);

  GameTree library_{Game(Variant::kRenju, 15, 15, 5)};
};

}  // namespace kinrow::records
