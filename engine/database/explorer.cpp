#include "engine/database/explorer.h"

#include <algorithm>
#include <exception>

#include "engine/base/error.h"
#include "engine/records/position_reader.h"

namespace kinrow::database {
namespace {

Exploration explorationOf(const GameState& state, const Knowledge& known,
                          const PlayedMoves& played) {
  const records::Note note = known.entry ? known.entry->note : records::Note();
  Exploration found{played.total, known.proof.verdict, known.estimate,
                    note.claim,   note.comment,        {}};
  std::vector<KnownMove> moves = known.moves;
  // Games have been lost by a forbidden move, and libraries label them.
  if (state.toMove() == kX && !state.isOver()) {
    const Verdict foul{Outcome::kLoss, Outcome::kLoss, 1, true};
    for (const Cell cell : state.forbiddenCells())
      moves.push_back({{{cell}, pointsOf(foul), foul}});
  }
  for (const KnownMove& move : moves) {
    const Cell cell = move.line.move();
    ExploredMove explored{move.line, move.depth, known.form.twinsOf(cell)};
    // Of twins, players name the one that is highest, and then the one on the right.
    const auto comesFirst = [&](Cell twin) {
      return state.game().hasGravity()
                 ? twin < cell
                 : std::pair(twin.row, twin.column) > std::pair(cell.row, cell.column);
    };
    if (std::ranges::any_of(explored.twins, comesFirst)) continue;
    if (played.byMove.contains(cell)) explored.tally = played.byMove.at(cell);
    if (const auto label = note.labels.find(known.form.toImage(cell)); label != note.labels.end())
      explored.label = label->second;
    if (move.entry) {
      explored.claim = move.entry->note.claim;
      explored.comment = move.entry->note.comment;
    }
    if (move.entry || explored.tally.games > 0 || !explored.label.empty() ||
        move.line.verdict.isWin())
      found.moves.push_back(std::move(explored));
  }
  std::ranges::stable_sort(found.moves, [](const ExploredMove& a, const ExploredMove& b) {
    return a.tally.games != b.tally.games ? a.tally.games > b.tally.games
                                          : isBetter(a.line, b.line);
  });
  return found;
}

}  // namespace

Exploration explore(Database& database, const GameState& state) {
  Exploration found;
  database.read([&] {
    found = explorationOf(state, Knowledge(database, state), playedAt(database, state.position()));
  });
  return found;
}

GameState parseStoredPosition(Database& database, std::string_view text,
                              records::ReadSettings settings) {
  if (settings.game) return records::readPosition(text, settings).state;
  std::vector<GameState> readings;
  std::string names;
  const std::vector<Game> games = database.games();
  std::exception_ptr refusal;
  for (const Game& candidate : games) {
    settings.game = candidate;
    try {
      readings.push_back(records::readPosition(text, settings).state);
      names.append(names.empty() ? "" : ", ") += candidate.spec();
    } catch (const Error&) {
      refusal = std::current_exception();
    }
  }
  if (readings.size() == 1) return readings.front();
  settings.game.reset();
  try {
    records::TypedPosition typed = records::readPosition(text, settings);
    if (!typed.isGuessed || (readings.empty() && games.size() != 1)) return std::move(typed.state);
  } catch (const Error&) {
    if (readings.empty() && games.size() != 1) throw;
  }
  if (readings.empty()) std::rethrow_exception(refusal);
  throw Error("the database holds " + names + "; name one with --game");
}

}  // namespace kinrow::database
