#include "engine/database/knowledge.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "engine/base/error.h"
#include "engine/database/game_index.h"

namespace kinrow::database {
namespace {

/// The same value for the other side, whose game is this many plies longer.
Verdict otherSidesVerdict(const Verdict& verdict, int plies) {
  const auto opposite = [](Outcome outcome) { return Outcome(-static_cast<int>(outcome)); };
  Verdict other{opposite(verdict.atMost), opposite(verdict.atLeast), std::nullopt, false};
  if (!verdict.withinPlies || verdict.isDraw() || !verdict.isKnown()) return other;
  other.withinPlies = *verdict.withinPlies + plies;
  other.exactDistance = verdict.exactDistance;
  return other;
}

Estimate otherSidesEstimate(Estimate score, int plies) {
  if (score.matePlies()) score.points += score.points > 0 ? -plies : plies;
  return {-score.points, score.drawChance};
}

/// As far as its moves can be played, since a file may be damaged.
std::vector<Cell> lineOnBoard(const std::vector<Cell>& line, const CanonicalForm& form,
                              GameState state) {
  const size_t before = state.moves().size();
  for (const Cell image : line) {
    const Cell move = form.fromImage(image);
    if (state.isOver() || !(move == kPass ? state.game().isRenju() : state.position().isOpen(move)))
      break;
    state.play(move);
  }
  return {state.moves().begin() + before, state.moves().end()};
}

/// `after` has the move played.
KnownMove knownMoveOf(Database& database, const GameState& after) {
  const CanonicalForm form(after.position());
  KnownMove known{
      {{after.moves().back()}, {}, {}, true}, 0, database.find(after.game(), form.key())};
  Line& line = known.line;
  std::vector<Cell> rest;
  if (after.result() == Result::kDraw) {
    line.verdict = {Outcome::kDraw, Outcome::kDraw, std::nullopt, false};
  } else if (after.isOver()) {
    KINROW_ASSERT(after.result() == winFor(opponent(after.toMove())));
    line.verdict = {Outcome::kWin, Outcome::kWin, 1, true};
  } else if (known.entry) {
    const auto& [proof, estimate, note] = *known.entry;
    line.verdict = otherSidesVerdict(proof.verdict, 1);
    if (estimate) {
      line.score = otherSidesEstimate(estimate->score, 1);
      line.isUnsearched = false;
      known.depth = estimate->depth + 1;
    }
    rest = lineOnBoard(estimate && !proof.verdict.isKnown() ? estimate->line : proof.line, form,
                       after);
  }
  if (line.verdict.isKnown()) line.score = pointsOf(line.verdict);
  line.pv.insert(line.pv.end(), rest.begin(), rest.end());
  return known;
}

/// Minimax on proved bounds. The moves are all that there are, and not none.
Proof proofByMoves(const std::vector<KnownMove>& moves) {
  const Line& best = std::ranges::min_element(moves, isBetter, &KnownMove::line)->line;
  Verdict verdict{Outcome::kLoss, Outcome::kLoss, std::nullopt, false};
  bool areAllExact = true;
  bool areAllBounded = true;
  for (const KnownMove& move : moves) {
    const Verdict& own = move.line.verdict;
    verdict.atLeast = std::max(verdict.atLeast, own.atLeast);
    verdict.atMost = std::max(verdict.atMost, own.atMost);
    // A move that cannot win says nothing of how fast the others do.
    const bool matters = !best.verdict.isWin() || own.atMost == Outcome::kWin;
    areAllExact = areAllExact && (!matters || own.exactDistance);
    areAllBounded = areAllBounded && own.withinPlies;
  }
  if (!verdict.isKnown()) return {verdict};
  if (verdict.isWin() || (verdict.isLoss() && areAllBounded)) {
    verdict.withinPlies = best.verdict.withinPlies;
    verdict.exactDistance = verdict.withinPlies && (areAllExact || verdict.withinPlies == 1);
  }
  return {verdict, best.pv, true};
}

void addToEntry(Entry& entry, const CanonicalForm& form, Proof proof,
                std::optional<StoredEstimate> estimate) {
  proof.line = proof.verdict.isKnown() ? form.toImage(proof.line) : std::vector<Cell>();
  mergeProof(entry.proof, proof);
  if (!estimate) return;
  const bool isOwn = estimate->isOwn || (entry.estimate && entry.estimate->isOwn);
  estimate->line = form.toImage(estimate->line);
  if (!entry.estimate || estimate->depth >= entry.estimate->depth) entry.estimate = estimate;
  entry.estimate->isOwn = isOwn;
}

/// Returns whether that has proved anything new.
bool deduceProof(Database& database, const Position& position) {
  std::optional<GameState> state;
  try {
    state.emplace(position);
  } catch (const Error&) {
    return false;
  }
  if (state->isOver()) return false;
  const Knowledge known(database, *state);
  Entry entry = known.entry.value_or(Entry());
  const Verdict before = entry.proof.verdict;
  addToEntry(entry, known.form, known.proof, std::nullopt);
  if (entry.proof.verdict == before) return false;
  database.store(position.game(), known.form.key(), entry);
  return true;
}

/// Returns whether the verdict has changed.
bool addFindings(Database& database, const Position& position, const Proof& proof,
                 const std::optional<StoredEstimate>& estimate) {
  const CanonicalForm form(position);
  bool isNew = false;
  database.update(position.game(), form.key(), [&](Entry& entry) {
    const Verdict before = entry.proof.verdict;
    addToEntry(entry, form, proof, estimate);
    isNew = entry.proof.verdict != before;
  });
  return isNew;
}

}  // namespace

Knowledge::Knowledge(Database& database, const GameState& state) : form(state.position()) {
  database.read([&] {
    entry = database.find(state.game(), form.key());
    std::vector<Cell> legal = state.legalMoves();
    if (state.game().isRenju() && !state.isOver()) legal.push_back(kPass);
    GameState after = state;
    for (const Cell move : legal) {
      after.play(move);
      moves.push_back(knownMoveOf(database, after));
      after.undo();
    }
  });
  if (entry) {
    proof = entry->proof;
    proof.line = lineOnBoard(proof.line, form, state);
    proof.hasMove = proof.hasMove && !proof.line.empty();
    estimate = entry->estimate;
    if (estimate) estimate->line = lineOnBoard(estimate->line, form, state);
  }
  if (!moves.empty()) mergeProof(proof, proofByMoves(moves));
}

bool isBetter(const Line& a, const Line& b) {
  const auto rankOf = [](const Line& line) {
    const Verdict& verdict = line.verdict;
    // A move that holds the draw comes before an estimate of the same worth.
    return std::tuple(verdict.isWin(), !verdict.isLoss(), line.hasValue(),
                      verdict.isKnown() || verdict.atMost == Outcome::kWin
                          ? line.score.points
                          : std::min(line.score.points, 0),
                      verdict.atLeast);
  };
  return rankOf(a) > rankOf(b);
}

bool mergeProof(Proof& proof, const Proof& other) {
  const Verdict& ours = proof.verdict;
  const Verdict& theirs = other.verdict;
  Proof merged{{std::max(ours.atLeast, theirs.atLeast), std::min(ours.atMost, theirs.atMost),
                std::nullopt, false}};
  if (merged.verdict.atLeast > merged.verdict.atMost) {
    throw Error("the database holds a proof that another contradicts, so it is damaged");
  }
  const auto worthOf = [](const Proof& some) {
    return std::tuple(some.verdict.isKnown(), some.verdict.exactDistance,
                      -some.verdict.withinPlies.value_or(INT16_MAX), some.hasMove,
                      !some.line.empty());
  };
  if (ours.isKnown() || theirs.isKnown()) merged = worthOf(other) > worthOf(proof) ? other : proof;
  return std::exchange(proof, merged) != merged;
}

void remember(Database& database, const GameState& state, const Limits& limits,
              const Report& report) {
  if (state.isOver()) return;
  const auto estimateOf = [&](const Line& line) {
    const bool isRated = limits.goal == Goal::kBestMove && !line.isUnsearched && report.depth > 0;
    return isRated ? std::optional(StoredEstimate{line.score, report.depth, line.pv, true})
                   : std::nullopt;
  };
  database.transact([&] {
    storePath(database, state);
    std::vector<Position> proved;
    GameState after = state;
    for (const Line& line : report.lines) {
      // A proof that was cut short names any move.
      if (limits.goal != Goal::kBestMove && line.verdict == Verdict()) continue;
      after.play(line.move());
      const std::vector<Cell> rest(line.pv.begin() + 1, line.pv.end());
      std::optional<StoredEstimate> estimate = estimateOf(line);
      if (estimate) estimate = {otherSidesEstimate(line.score, -1), report.depth - 1, rest, false};
      const Proof proof{otherSidesVerdict(line.verdict, -1), rest};
      if (!after.isOver() && addFindings(database, after.position(), proof, estimate))
        proved.push_back(after.position());
      after.undo();
    }
    // A search of some of the moves says nothing of the position itself.
    if (limits.searchMoves.empty()) {
      Proof proof{report.verdict};
      std::optional<StoredEstimate> estimate;
      if (!report.lines.empty()) {
        const Line& best = report.lines.front();
        proof.line = best.pv;
        proof.hasMove = best.verdict.atLeast == report.verdict.atLeast;
        estimate = estimateOf(best);
      }
      if (addFindings(database, state.position(), proof, estimate))
        proved.push_back(state.position());
    }
    for (const Position& position : proved) propagateToEarlier(database, position);
  });
}

void propagateToEarlier(Database& database, const Position& position) {
  for (std::vector<Position> waiting{position}; !waiting.empty();) {
    const Position later = waiting.back();
    waiting.pop_back();
    for (auto [earlier, move] : predecessorsOf(later)) {
      const bool mayFollowPass = later.game().isRenju() && move != kPass;
      for (int passes = 0; passes <= (mayFollowPass ? 1 : 0); ++passes) {
        if (passes > 0) earlier.setPasses(passes);
        const bool isOfInterest = database.find(later.game(), CanonicalForm(earlier).key()) ||
                                  playedAt(database, earlier).total.games > 0;
        if (isOfInterest && deduceProof(database, earlier)) waiting.push_back(earlier);
      }
    }
  }
}

void storeDeduction(Database& database, const GameState& state, const Knowledge& known) {
  if (known.proof.verdict == (known.entry ? known.entry->proof.verdict : Verdict())) return;
  database.transact([&] {
    storePath(database, state);
    if (deduceProof(database, state.position())) propagateToEarlier(database, state.position());
  });
}

void storePath(Database& database, const GameState& state) {
  database.transact([&] {
    for (GameState earlier = state;; earlier.undo()) {
      const std::string key = CanonicalForm(earlier.position()).key();
      if (!database.find(state.game(), key)) database.store(state.game(), key, {});
      if (earlier.moves().empty()) return;
    }
  });
}

}  // namespace kinrow::database
