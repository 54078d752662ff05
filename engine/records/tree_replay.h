#pragma once

#include <functional>
#include <memory>

#include "engine/board/game_state.h"
#include "engine/records/game_tree.h"
#include "engine/records/reading.h"

// Between a tree, whose moves nobody has judged, and games by the rules.
namespace kinrow::records {

/// The main line as a game that keeps the tree. Throws Error for a bad move, except in a tree with
/// variations: there the game ends before it, with a warning.
GameRecord replayTree(GameTree tree, Reading& reading);

/// The same, for a tree that no file gave, and so with no warning.
GameRecord recordOfTree(GameTree tree);

/// Delivers the main line, or each variation if the settings ask for that.
void deliverTree(GameTree tree, Reading& reading);

/// Visits each node that legal moves lead to, with the game up to there, a parent before its
/// children. Returns how many variations it left at an illegal move.
size_t walkTree(const GameTree& tree, const std::function<void(NodeId, const GameState&)>& visit);

/// The record's own tree, or else one that holds its moves, players, result and comment.
std::shared_ptr<const GameTree> treeOf(const GameRecord& record);

/// Tags that set up these stones on an empty board.
void addSetUp(GameTree& tree, NodeId node, const Position& position);

/// As SGF's RE has it: "B+", "W+", "0", or "" for none.
std::string_view resultTagOf(Result result);

}  // namespace kinrow::records
