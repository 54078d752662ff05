#include "engine/records/pgn_game.h"

#include <algorithm>
#include <utility>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

/// Grows a tree by the tokens of the movetext.
class MovetextBuilder {
 public:
  MovetextBuilder(GameTree& tree, const Position& start, Reading& reading)
      : tree_(tree), reading_(reading), places_{{kRoot, start}} {}

  void take(const PgnToken& token) {
    Place& place = places_.back();
    if (token.kind == PgnToken::kOpen) return open();
    if (token.kind == PgnToken::kClose) {
      if (places_.size() > 1) places_.pop_back();
    } else if (!place.isBroken && token.kind == PgnToken::kMove) {
      play(token, place);
    } else if (!place.isBroken) {
      const std::string text = readableText(token.text);
      // Before a variation's first move, a comment is about that move.
      place.isFresh ? void(place.preface += text) : tree_[place.node].addComment(text);
    }
  }

 private:
  struct Place {
    NodeId node;
    Position position;
    bool isFresh = false;
    bool isBroken = false;
    std::string preface{};
  };

  /// A variation stands for the move before it.
  void open() {
    Place place = places_.back();
    if (place.node != kRoot && !place.isFresh) {
      place.position.takeBack(*tree_[place.node].move);
      place.node = tree_[place.node].parent;
    }
    place.isFresh = true;
    place.preface.clear();
    places_.push_back(std::move(place));
  }

  void play(const PgnToken& token, Place& place) {
    const size_t marksAt = std::min(token.text.find_first_of("!?+#"), token.text.size());
    const std::string_view word = std::string_view(token.text).substr(0, marksAt);
    try {
      for (const std::string_view text : splitMoves(word, tree_.game())) {
        const std::optional<int64_t> column = toInteger(text);
        const bool shifts = column && reading_.settings().zeroBased;
        const Cell move =
            parseMove(shifts ? std::to_string(*column + 1) : std::string(text), place.position);
        const Side mover = place.position.toMove();
        place.position.place(move);
        place.node = tree_.addMove(place.node, mover, move);
        tree_[place.node].addComment(std::exchange(place.preface, ""));
        place.isFresh = false;
      }
    } catch (const Error& error) {
      reading_.at(token.line);
      reading_.warn(std::string("a variation is cut short: ") + error.what());
      place.isBroken = true;
      return;
    }
    for (const auto& [marks, name, value] : kPgnMoveMarks) {
      if (token.text.substr(marksAt) == marks)
        tree_[place.node].tags.push_back({std::string(name), std::string(value)});
    }
  }

  GameTree& tree_;
  Reading& reading_;

  /// The main line, and each variation that is open.
  std::vector<Place> places_;
};

/// Empty if the tag stays a PGN tag. No PGN tag may change the moves or the board.
std::string sgfNameOfPgnTag(std::string_view name) {
  for (const auto& [pgn, sgf] : kPgnTagNames) {
    if (equalsIgnoringCase(name, pgn)) return std::string(sgf);
  }
  if (!name.starts_with(kSgfInPgn)) return "";
  name.remove_prefix(kSgfInPgn.size());
  const bool isName = std::ranges::all_of(name, [](char c) { return c != toLower(c); });
  const bool isMeant = std::ranges::count(splitWords("B W AB AW AE PL"), name) > 0;
  return isName && !isMeant ? std::string(name) : "";
}

}  // namespace

std::string_view PgnGame::tag(std::string_view name) const {
  const auto found = std::find_if(tags.rbegin(), tags.rend(), [&](const auto& tag) {
    return equalsIgnoringCase(tag.first, name);
  });
  return found == tags.rend() ? std::string_view() : found->second;
}

void addPgnTags(const PgnGame& pgn, GameTree& tree) {
  static const std::vector<std::string_view> kRead =
      splitWords("white black result variant fen setup");
  for (const auto& [name, raw] : pgn.tags) {
    const std::string value = readableText(raw);
    const bool isUnknown = value.find_first_not_of("?.") == std::string::npos;
    if (isUnknown || std::ranges::count(kRead, toLower(name)) > 0) continue;
    const std::string sgfName = sgfNameOfPgnTag(name);
    sgfName.empty() ? tree[kRoot].add(kForeignTag, readableName(name) + ":" + value)
                    : tree[kRoot].add(sgfName, value);
  }
}

GameTree treeOfPgn(const PgnGame& pgn, const GameRecord& record, Reading& reading) {
  GameRecord header = record;
  header.moves.clear();
  GameTree tree = *treeOf(header);
  addPgnTags(pgn, tree);
  MovetextBuilder builder(tree, record.start, reading);
  for (const PgnToken& token : pgn.tokens) builder.take(token);
  return tree;
}

}  // namespace kinrow::records
