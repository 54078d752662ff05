#include "engine/records/position_notes.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/canonical_form.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

Note noteAt(const GameTree& tree, NodeId node, const CanonicalForm& form) {
  Note note{Claim::parse(tree[node].text(kClaimTag))};
  // A game's first comment is about the game, and not about the empty board.
  if (node != kRoot || tree.isLibrary()) note.comment = trim(tree[node].text("C"));
  for (CellLabel& label : tree.labelsAt(node)) {
    if (!label.text.empty()) note.labels[form.toImage(label.cell)] = std::move(label.text);
  }
  return note;
}

/// Moves that lead to the position, if the plainest order of its stones does.
std::optional<std::vector<Cell>> movesLeadingTo(const Position& position) {
  const Game& game = position.game();
  GameState state(game);
  while (state.position().stoneCount() < position.stoneCount() && !state.isOver()) {
    const std::vector<Cell> legal = state.legalMoves();
    const auto next = std::ranges::find_if(
        legal, [&](Cell cell) { return position.holds(cell, state.toMove()); });
    if (next == legal.end() && !game.isRenju()) return std::nullopt;
    state.play(next == legal.end() ? kPass : *next);
  }
  if (position.passes() > 0 && game.isRenju() && !state.isOver()) state.play(kPass);
  return state.position() == position ? std::optional(state.moves()) : std::nullopt;
}

/// Turns the notes of one game into trees.
class NoteLinker {
 public:
  NoteLinker(const Game& game, const std::map<std::string, Note>& notes) : game_(game) {
    for (const auto& [key, note] : notes) entries_[key].note = &note;
    for (const auto& [key, note] : notes) {
      order_.push_back(key);
      for (const auto& [position, move] : predecessorsOf(positionOfKey(game, key))) {
        const CanonicalForm form(position);
        const auto parent = entries_.find(form.key());
        if (parent != entries_.end()) parent->second.moves.insert(form.toImage(move));
      }
    }
    std::ranges::stable_sort(order_, {}, &std::string_view::size);
  }

  void visitTrees(const std::function<void(GameTree)>& visit) {
    GameTree library(game_);
    library.markAsLibrary();
    std::vector<GameTree> others;
    bool isUsed = false;
    for (const std::string_view key : order_) {
      if (entries_.at(key).isPlaced) continue;
      const Position position = positionOfKey(game_, key);
      if (const std::optional<std::vector<Cell>> moves = movesLeadingTo(position)) {
        place(library, pathIn(library, *moves), position);
        isUsed = true;
      } else {
        GameTree& tree = others.emplace_back(game_);
        tree.markAsLibrary();
        addSetUp(tree, kRoot, position);
        place(tree, kRoot, position);
      }
    }
    if (isUsed) visit(std::move(library));
    for (GameTree& tree : others) visit(std::move(tree));
  }

 private:
  struct Entry {
    const Note* note = nullptr;

    /// In the canonical image.
    std::set<Cell> moves;
    bool isPlaced = false;
  };

  static NodeId pathIn(GameTree& tree, const std::vector<Cell>& moves) {
    NodeId node = kRoot;
    for (size_t ply = 0; ply < moves.size(); ++ply) {
      const NodeId known = tree.findMove(node, moves[ply]);
      node = known != kNoNode ? known : tree.addMove(node, ply % 2 == 0 ? kX : kO, moves[ply]);
    }
    return node;
  }

  void place(GameTree& tree, NodeId top, const Position& start) {
    for (std::vector<std::pair<NodeId, Position>> waiting{{top, start}}; !waiting.empty();) {
      const auto [node, position] = waiting.back();
      waiting.pop_back();
      const CanonicalForm form(position);
      const auto found = entries_.find(form.key());
      if (found == entries_.end() || std::exchange(found->second.isPlaced, true)) continue;
      const Note& note = *found->second.note;
      tree[node].add("C", note.comment);
      if (note.claim) tree[node].add(kClaimTag, note.claim->text());
      for (const auto& [cell, text] : note.labels) tree.addLabel(node, form.fromImage(cell), text);
      const auto first = std::ssize(waiting);
      for (const Cell image : found->second.moves) {
        const Cell move = form.fromImage(image);
        if (move == kPass ? !game_.isRenju() : !position.isOpen(move)) continue;
        waiting.emplace_back(tree.addMove(node, position.toMove(), move), position);
        waiting.back().second.place(move);
      }
      std::reverse(waiting.begin() + first, waiting.end());
    }
  }

  Game game_;
  std::unordered_map<std::string_view, Entry> entries_;

  /// The keys, those with the fewest stones first.
  std::vector<std::string_view> order_;
};

}  // namespace

std::string Claim::text() const {
  return fmt::format("{} {} {} {}", mark == 0 ? '-' : mark, score, depth, static_cast<int>(bound));
}

std::optional<Claim> Claim::parse(std::string_view text) {
  constexpr int kDeepest = INT16_MAX / 4;
  const std::vector<std::string_view> words = splitWords(text);
  if (words.size() != 4 || words[0].size() != 1) return std::nullopt;
  const auto number = [&](size_t at, int min, int max) {
    return static_cast<int>(std::clamp<int64_t>(toInteger(words[at]).value_or(0), min, max));
  };
  return Claim{words[0] == "-" ? '\0' : words[0][0], number(1, -INT16_MAX, INT16_MAX),
               number(2, -kDeepest, kDeepest), static_cast<Bound>(number(3, kNone, kExact))};
}

void Note::merge(const Note& other) {
  const auto weightOf = [](const Claim& some) { return std::pair(some.mark != 0, some.depth); };
  if (other.claim && (!claim || weightOf(*other.claim) >= weightOf(*claim))) claim = other.claim;
  const std::string gap = "\n\n";
  const std::string before = gap + comment + gap;
  for (size_t at = 0, end = 0; at < other.comment.size(); at = end + gap.size()) {
    end = std::min(other.comment.find(gap, at), other.comment.size());
    const std::string paragraph = other.comment.substr(at, end - at);
    if (paragraph.empty() || before.find(gap + paragraph + gap) != std::string::npos) continue;
    comment.append(comment.empty() ? "" : gap) += paragraph;
  }
  for (const auto& [cell, text] : other.labels) labels[cell] = text;
}

size_t visitNotes(const GameTree& tree, const NoteVisitor& visit) {
  const bool isLibrary = tree.isLibrary();
  std::vector<bool> isGameMove(tree.size());
  if (!isLibrary) {
    for (const NodeId node : tree.pathTo(tree.mainLeaf())) isGameMove[node] = true;
  }
  const auto isSilent = [&](NodeId node) {
    const TreeNode& own = tree[node];
    return isGameMove[node] && own.find("LB") == nullptr && own.find(kClaimTag) == nullptr &&
           (node == kRoot || own.find("C") == nullptr);
  };
  NodeId first = kRoot;
  while (first < tree.size() && isSilent(first)) ++first;
  if (first == tree.size()) return 0;
  return walkTree(tree, [&](NodeId node, const GameState& state) {
    if (isSilent(node)) return;
    const CanonicalForm form(state.position());
    visit(tree.game(), form.key(), noteAt(tree, node, form));
  });
}

void Notebook::add(const Game& game, const std::string& key, const Note& note) {
  notes_[game.spec()][key].merge(note);
}

void Notebook::visit(const NoteVisitor& visit) const {
  for (const auto& [spec, notes] : notes_) {
    const Game game = Game::parse(spec);
    for (const auto& [key, note] : notes) visit(game, key, note);
  }
}

void Notebook::visitTrees(const std::function<void(GameTree)>& visit) const {
  for (const auto& [spec, notes] : notes_) NoteLinker(Game::parse(spec), notes).visitTrees(visit);
}

}  // namespace kinrow::records
