#include "tools/learning/sample_game.h"

#include "engine/base/error.h"
#include "engine/base/estimate.h"
#include "engine/base/sealed_file.h"
#include "engine/board/game_state.h"

namespace kinrow {
namespace {

constexpr int kSquareMask = 1023;

// A move's field has these above its square.
constexpr int kProvedMove = 1 << 10;
constexpr int kTurnGoesOn = 1 << 11;
constexpr int kInSideline = 1 << 12;

// The field of the result has these above it.
constexpr int kResultMask = 3;
constexpr int kProvedResult = 1 << 2;
constexpr int kUnlimited = 1 << 3;

/// Reads a game's 16-bit fields, and follows it on a board.
class FieldReader {
 public:
  FieldReader(std::string_view body, const Game& rules) : body_(body), position_(rules) {}

  bool isAtEnd() const { return body_.empty(); }

  int next() {
    if (body_.size() < 2) throw Error("a game is cut");
    const auto field = static_cast<int16_t>(readLittleEndian(body_, 0, 2));
    body_.remove_prefix(2);
    return field;
  }

  uint32_t nextNumber() {
    const uint32_t low = static_cast<uint16_t>(next());
    return low | uint32_t{static_cast<uint16_t>(next())} << 16;
  }

  std::vector<Square> nextOpening() {
    std::vector<Square> opening;
    for (int left = next(); left > 0; --left) {
      position_.place(cellOf(opening.emplace_back(next() & kSquareMask)));
    }
    return opening;
  }

  /// `move` is its first field.
  ScoredMove restOfScored(int move) {
    return {move & kSquareMask, next(), (move & kProvedMove) != 0, next() & kSquareMask};
  }

  Sideline restOfSideline(size_t turn, int move) {
    Sideline sideline{turn, {}, {}};
    Position position = position_;
    for (; (move & kInSideline) != 0; move = next()) {
      position.place(cellOf(sideline.moves.emplace_back(move & kSquareMask)));
    }
    sideline.best = restOfScored(move);
    position.place(cellOf(sideline.best.move));
    return sideline;
  }

  void play(const SampleGame::Turn& turn) {
    for (const ScoredMove& scored : turn) {
      position_.place(cellOf(scored.move));
      position_.takeBack(cellOf(scored.move));
    }
    position_.place(cellOf(turn.front().move));
  }

 private:
  std::string_view body_;
  Position position_;
};

/// Version 1 has no result, but its games stop once a short win is in sight.
Result inferResult(const SampleGame& game, const Game& rules) {
  GameState state(rules);
  for (const Square square : game.opening) state.play(cellOf(square));
  for (const SampleGame::Turn& turn : game.turns) state.play(cellOf(turn.front().move));
  if (state.isOver() || game.turns.empty()) return state.result();
  const std::optional<int> claim = Estimate{game.turns.back().front().points}.matePlies();
  if (!claim) return Result::kOngoing;
  return winFor(*claim > 0 ? opponent(state.toMove()) : state.toMove());
}

}  // namespace

SampleGame SampleGame::decode(std::string_view body, const Game& rules) {
  FieldReader fields(body, rules);
  SampleGame game;
  game.number = fields.nextNumber();
  const int ending = fields.next();
  game.result = Result(ending & kResultMask);
  game.isResultProved = (ending & kProvedResult) != 0;
  game.isUnlimited = (ending & kUnlimited) != 0;
  game.opening = fields.nextOpening();
  while (!fields.isAtEnd()) {
    int move = fields.next();
    for (; (move & kInSideline) != 0; move = fields.next()) {
      game.sidelines.push_back(fields.restOfSideline(game.turns.size(), move));
    }
    Turn& turn = game.turns.emplace_back(Turn{fields.restOfScored(move)});
    while ((move & kTurnGoesOn) != 0) {
      if (turn.size() == kMostMovesOfTurn) throw Error("a turn has too many moves");
      move = fields.next();
      turn.push_back(fields.restOfScored(move));
    }
    fields.play(turn);
  }
  return game;
}

SampleGame SampleGame::decodeVersion1(std::string_view body, const Game& rules) {
  FieldReader fields(body, rules);
  SampleGame game;
  game.number = fields.nextNumber();
  game.opening = fields.nextOpening();
  while (!fields.isAtEnd()) {
    Turn& turn = game.turns.emplace_back(Turn{{fields.next() & kSquareMask, fields.next()}});
    const Square other = fields.next() & kSquareMask;
    const Square reply = fields.next() & kSquareMask;
    const int pointsOfReply = fields.next();
    if (other != kNoSquare) turn.push_back({other, -pointsOfReply, false, reply});
    fields.play(turn);
  }
  game.result = inferResult(game, rules);
  return game;
}

std::string SampleGame::encode() const {
  std::string body;
  const auto add = [&](int field) { appendLittleEndian(body, field, 2); };
  appendLittleEndian(body, number, 4);
  add(static_cast<int>(result) | (isResultProved ? kProvedResult : 0) |
      (isUnlimited ? kUnlimited : 0));
  add(static_cast<int>(opening.size()));
  for (const Square square : opening) add(square);
  const auto addScored = [&](const ScoredMove& scored, bool goesOn) {
    add(scored.move | (scored.isProved ? kProvedMove : 0) | (goesOn ? kTurnGoesOn : 0));
    add(scored.points);
    add(scored.reply);
  };
  auto sideline = sidelines.begin();
  for (size_t turn = 0; turn < turns.size(); ++turn) {
    for (; sideline != sidelines.end() && sideline->turn == turn; ++sideline) {
      for (const Square square : sideline->moves) add(square | kInSideline);
      addScored(sideline->best, false);
    }
    for (const ScoredMove& scored : turns[turn]) addScored(scored, &scored != &turns[turn].back());
  }
  return body;
}

}  // namespace kinrow
