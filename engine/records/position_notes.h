#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "engine/base/estimate.h"
#include "engine/records/game_tree.h"

// What people and other programs say of positions, however those were reached.
namespace kinrow::records {

/// Another program's value of a position, in Yixin's terms. It is never a proof.
struct Claim {
  enum Bound : uint8_t { kNone, kUpper, kLower, kExact };

  /// For the player who has just moved: `w`, `l` or `d`; `!` to play always, `x` never; or 0.
  char mark = 0;

  /// For the side to move. A win is Estimate::kWin less its distance.
  int score = 0;
  int depth = 0;
  Bound bound = kNone;

  bool isDecisive() const { return mark == 'w' || mark == 'l' || mark == 'd'; }

  /// "w -29990 12 3", as a tag or a column holds it.
  std::string text() const;
  static std::optional<Claim> parse(std::string_view text);

  friend bool operator==(const Claim&, const Claim&) = default;
};

/// An empty one still says that the position is part of an analysis.
struct Note {
  std::optional<Claim> claim{};
  std::string comment{};

  /// By the cell in the position's canonical image.
  std::map<Cell, std::string> labels{};

  /// Adds the paragraphs that are new, and takes the other's labels, and its claim unless that is
  /// weaker.
  void merge(const Note& other);

  friend bool operator==(const Note&, const Note&) = default;
};

/// The key is CanonicalForm's.
using NoteVisitor = std::function<void(const Game&, const std::string& key, const Note&)>;

/// Visits each position of a library. Of a game, it visits those of the variations, and those that
/// have something to say. Returns how many variations it left at an illegal move.
size_t visitNotes(const GameTree& tree, const NoteVisitor& visit);

/// Notes in memory, one for each position.
class Notebook {
 public:
  void add(const Game& game, const std::string& key, const Note& note);
  void visit(const NoteVisitor& visit) const;

  /// A library for each game. Each position follows every other that leads to it, but is continued
  /// only once. One that no moves can reach gets a tree of its own, with set-up stones.
  void visitTrees(const std::function<void(GameTree)>& visit) const;

 private:
  /// By the game's spec, and the key.
  std::map<std::string, std::map<std::string, Note>> notes_;
};

}  // namespace kinrow::records
