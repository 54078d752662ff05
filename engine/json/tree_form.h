#pragma once

#include <string_view>

#include "engine/io/json.h"
#include "engine/records/record_reader.h"

// A game tree as JSON: a flat list of nodes, so that no reader of it need recurse.
namespace kinrow::json {

constexpr size_t kMaxTreeJsonBytes = 32 << 20;

/// `game`, `library`, and `nodes`. A node has its `parent`'s index, and only those of `move`,
/// `side`, `comment`, `labels`, `marks`, `offers`, `swap`, `tags` and `illegal` that apply.
Json treeAnswer(const records::GameTree& tree);

/// The inverse, where a move's side may be left out. Throws Error, which names the node.
records::GameRecord parseTree(std::string_view text);

}  // namespace kinrow::json
