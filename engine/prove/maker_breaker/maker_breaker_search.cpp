#include "engine/prove/maker_breaker/maker_breaker_search.h"

#include "engine/base/assertion.h"

namespace kinrow {
namespace {

/// A window with g gaps weighs 2^-g, in units that keep it whole.
constexpr int kFullWindow = 1 << kMaxK;

/// By the role to move and then by a window's owner, how much its weight counts for a move.
constexpr std::array<std::array<int, 2>, 2> kScales{{{16, 2}, {16, 10}}};

/// Any window that the defender blocks is one less to find a pair for.
constexpr int kWorthOfBlock = kFullWindow / 2;

constexpr int kQuickDefences = 6;

}  // namespace

template <class Word>
MakerBreakerSearch<Word>::MakerBreakerSearch(const Game& game, std::span<std::byte> table,
                                             AbdadaMarks* marks)
    : board_(game), table_(table), marks_(marks) {
  for (int cell = 0; cell < game.cellCount(); ++cell) {
    const Cell offset = 2 * game.cellAt(cell) - Cell{game.width() - 1, game.height() - 1};
    centrality_[cell] = -std::abs(offset.column) - std::abs(offset.row);
  }
}

template <class Word>
void MakerBreakerSearch<Word>::start(const Position& position, Side attacker, Shortcuts shortcuts,
                                     NodeCounter& counter) {
  board_.reset(position, attacker);
  shortcuts_ = shortcuts;
  counter_ = &counter;
}

template <class Word>
AttackResult<Word> MakerBreakerSearch<Word>::attack(Word doubtful) {
  counter_->tick();
  if (const Word wins = board_.winningCells(kAttacker); wins != 0)
    return {true, 0, lowestBit(wins)};
  if (board_.empty() == 0) return {false, 0};
  return memoised(kAttacker, [&]() -> Found {
    if (const std::optional<Word> zone = holdsAtOnce(doubtful)) return {false, *zone};
    return searchAttacks();
  });
}

template <class Word>
AttackResult<Word> MakerBreakerSearch<Word>::searchAttacks() {
  if (hasSeveralBits(board_.winningCells(kDefender))) return {false};
  AttackList attacks = listAttacks();
  if (attacks.zone == 0 && shortcuts_.zones) {
    const Forks own = forksOf(kAttacker);
    if (own.cells != 0) return {true, 0, lowestBit(own.cells)};
    // Against a fork, only a block or a threat helps.
    if (const Forks other = forksOf(kDefender); other.cells != 0) {
      attacks.moves &= other.blocks | own.threats;
      attacks.zone = Found::kEverywhere;
    }
  }
  while (attacks.moves != 0) {
    const int cell = pickAttack(attacks);
    if (marks_ != nullptr) marks_->setBusy(markOf(cell));
    board_.play(cell, kAttacker);
    const Found after = defend(attacks.moves);
    board_.undo();
    if (marks_ != nullptr) marks_->clear(markOf(cell));
    if (after.attackerWins || counter_->isStopped()) return {true, 0, Word{1} << cell};
    strikeOff(attacks, cell, after.zone);
  }
  return {false, attacks.zone};
}

template <class Word>
auto MakerBreakerSearch<Word>::listAttacks() const -> AttackList {
  const Word block = board_.winningCells(kDefender);
  if (block != 0) return {lowestBit(block), Found::kEverywhere, {}};
  return {board_.empty(), 0, ratingsFor(kAttacker)};
}

template <class Word>
void MakerBreakerSearch<Word>::strikeOff(AttackList& attacks, int cell, Word zone) const {
  attacks.zone |= zone | Word{1} << cell;
  attacks.moves &= ~(Word{1} << cell);
  // A move outside the zone gets the same answer.
  if (shortcuts_.zones) attacks.moves &= zone;
  if (!shortcuts_.domination) return;
  // A dominated move gets the same answer with the two cells exchanged. Dead cells are among them.
  Word dominated = board_.dominatedBy(cell, kAttacker);
  if (zone == Found::kEverywhere) dominated &= board_.dominatedBy(cell, kDefender);
  attacks.moves &= ~dominated;
}

/// The best move that no other thread is working on, if there is one.
template <class Word>
int MakerBreakerSearch<Word>::pickAttack(const AttackList& attacks) const {
  for (Word moves = marks_ != nullptr ? attacks.moves : 0; moves != 0;) {
    const int cell = bestRated(moves, attacks.ratings);
    if (!marks_->isBusy(markOf(cell))) return cell;
    moves ^= Word{1} << cell;
  }
  return attacks.next();
}

template <class Word>
uint64_t MakerBreakerSearch<Word>::markOf(int cell) const {
  return MakerBreakerTable<Word>::hashOf(board_.stones(0)) + cell;
}

template <class Word>
AttackResult<Word> MakerBreakerSearch<Word>::defend(Word doubtful) {
  counter_->tick();
  if (const Word wins = board_.winningCells(kDefender); wins != 0) {
    return {false, Found::kEverywhere, lowestBit(wins)};
  }
  if (board_.empty() == 0) return {false, 0};
  if (const Word threats = board_.winningCells(kAttacker); hasSeveralBits(threats)) {
    return {true, 0, lowestBit(threats)};
  }
  return memoised(kDefender, [&] { return searchDefences(doubtful); });
}

template <class Word>
AttackResult<Word> MakerBreakerSearch<Word>::searchDefences(Word doubtful) {
  Word moves = board_.winningCells(kAttacker);
  if (moves == 0) {
    moves = board_.empty();
    if (shortcuts_.zones) {
      const Forks own = forksOf(kDefender);
      if (own.cells != 0) return {false, Found::kEverywhere, lowestBit(own.cells)};
      moves &= forksOf(kAttacker).blocks | own.threats;
    }
  }
  const Ratings ratings = ratingsFor(kDefender);
  if (hasSeveralBits(moves) && shortcuts_.pairing) {
    if (const std::optional<Found> quick = findQuickDefence(moves, ratings, doubtful))
      return *quick;
  }
  while (moves != 0) {
    const int cell = bestRated(moves, ratings);
    const Word move = Word{1} << cell;
    board_.play(cell, kDefender);
    const Found after = attack(doubtful);
    board_.undo();
    if (!after.attackerWins || counter_->isStopped()) return {false, after.zone | move, move};
    moves &= ~move;
    if (shortcuts_.domination) {
      moves &= ~(board_.dominatedBy(cell, kAttacker) & board_.dominatedBy(cell, kDefender));
    }
  }
  return {true, 0, Word{1} << bestRated(board_.empty(), ratings)};
}

/// Tries the best few moves for one that ends the matter, before any is searched deeply.
template <class Word>
auto MakerBreakerSearch<Word>::findQuickDefence(Word moves, const Ratings& ratings, Word doubtful)
    -> std::optional<Found> {
  for (int tries = kQuickDefences; tries > 0 && moves != 0; --tries) {
    const int cell = bestRated(moves, ratings);
    const Word move = Word{1} << cell;
    moves &= ~move & ~board_.dominatedBy(cell, kAttacker);
    counter_->tick();
    board_.play(cell, kDefender);
    const std::optional<Word> zone = holdsAtOnce(doubtful);
    board_.undo();
    if (zone) return Found{false, *zone | move, move};
  }
  return std::nullopt;
}

template <class Word>
auto MakerBreakerSearch<Word>::forksOf(Role role) const -> Forks {
  Forks forks;
  std::array<Word, kBitsIn<Word>> opened;
  for (const Word gaps : board_.windows(role)) {
    if (countCells(gaps) != 2) continue;
    for (Word cells = gaps; cells != 0;) {
      const int cell = popLowestIndex(cells);
      opened[cell] = gaps | ((forks.threats >> cell & 1) != 0 ? opened[cell] : 0);
      if (opened[cell] == gaps) continue;
      forks.cells |= Word{1} << cell;
      forks.blocks &= countCells(opened[cell]) == 3 ? opened[cell] : Word{1} << cell;
    }
    forks.threats |= gaps;
  }
  return forks;
}

template <class Word>
std::optional<Word> MakerBreakerSearch<Word>::holdsAtOnce(Word doubtful) {
  if (const std::optional<Word> zone = holdsByPairing(doubtful)) return zone;
  return holdsByPotential();
}

/// Erdős and Selfridge: by always taking the heaviest cell, the defender keeps the total weight
/// from rising over any round that he starts. The attacker's first move at most doubles it.
template <class Word>
std::optional<Word> MakerBreakerSearch<Word>::holdsByPotential() const {
  if (!shortcuts_.potential) return std::nullopt;
  int weight = 0;
  for (const Word gaps : board_.windows(kAttacker)) {
    weight += kFullWindow >> countCells(gaps);
  }
  if (2 * weight >= kFullWindow) return std::nullopt;
  return board_.liveCells(kAttacker);
}

template <class Word>
std::optional<Word> MakerBreakerSearch<Word>::holdsByPairing(Word doubtful) {
  if (!shortcuts_.pairing || !pairing_.find(board_.windows(kAttacker))) return std::nullopt;
  pairing_.avoid(doubtful);
  KINROW_ASSERT(pairing_.isSound());
  return pairing_.pairedCells();
}

template <class Word>
auto MakerBreakerSearch<Word>::ratingsFor(Role role) const -> Ratings {
  Ratings ratings = centrality_;
  for (const Role owner : {kAttacker, kDefender}) {
    for (const Word gaps : board_.windows(owner)) {
      const int weight = kScales[role][owner] * (kFullWindow >> countCells(gaps)) +
                         (owner == kAttacker && role == kDefender ? kWorthOfBlock : 0);
      for (Word cells = gaps; cells != 0;) ratings[popLowestIndex(cells)] += weight;
    }
  }
  return ratings;
}

template <class Word>
int MakerBreakerSearch<Word>::bestRated(Word cells, const Ratings& ratings) {
  KINROW_ASSERT(cells != 0);
  int best = popLowestIndex(cells);
  while (cells != 0) {
    const int cell = popLowestIndex(cells);
    if (ratings[cell] > ratings[best]) best = cell;
  }
  return best;
}

template <class Word>
template <class Search>
AttackResult<Word> MakerBreakerSearch<Word>::memoised(Role toMove, Search search) {
  const int symmetry = shortcuts_.symmetry ? board_.canonicalSymmetry() : 0;
  const auto stones = board_.stones(symmetry);
  if (const std::optional<Found> known = table_.find(stones, toMove)) {
    KINROW_ASSERT((board_.restored(known->move, symmetry) & ~board_.empty()) == 0);
    return {known->attackerWins, board_.restored(known->zone, symmetry),
            board_.restored(known->move, symmetry)};
  }
  const uint64_t nodesBefore = counter_->count();
  const Found found = search();
  if (!counter_->isStopped()) {
    const Found image{found.attackerWins, board_.transformed(found.zone, symmetry),
                      board_.transformed(found.move, symmetry)};
    table_.store(stones, toMove, image, counter_->count() - nodesBefore);
  }
  return found;
}

template class MakerBreakerSearch<uint64_t>;
template class MakerBreakerSearch<Uint128>;

}  // namespace kinrow
