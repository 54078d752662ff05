#include "engine/prove/duel/duel_search.h"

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
DuelSearch<Word>::DuelSearch(const Game& game, std::span<std::byte> table, WorkMarks* marks)
    : board_(game), table_(table), marks_(marks) {
  for (int cell = 0; cell < game.cellCount(); ++cell) {
    const Cell offset = 2 * game.cellAt(cell) - Cell{game.width() - 1, game.height() - 1};
    centrality_[cell] = -std::abs(offset.column) - std::abs(offset.row);
  }
}

template <class Word>
void DuelSearch<Word>::start(const Position& position, Side attacker, Shortcuts shortcuts,
                             NodeCounter& counter) {
  board_.reset(position, attacker);
  shortcuts_ = shortcuts;
  counter_ = &counter;
}

template <class Word>
Finding<Word> DuelSearch<Word>::attack(Word doubtful) {
  counter_->tick();
  if (const Word wins = board_.winningCells(kAttacker); wins != 0)
    return {true, 0, lowestBit(wins)};
  if (board_.empty() == 0) return {false, 0};
  return remember(kAttacker, [&]() -> Found {
    if (const std::optional<Word> zone = holdsAtOnce(doubtful)) return {false, *zone};
    return searchAttacks();
  });
}

template <class Word>
Finding<Word> DuelSearch<Word>::searchAttacks() {
  if (hasSeveralBits(board_.winningCells(kDefender))) return {false};
  Agenda agenda = makeAgenda();
  if (agenda.zone == 0 && shortcuts_.zones) {
    const Forks own = forksOf(kAttacker);
    if (own.cells != 0) return {true, 0, lowestBit(own.cells)};
    // Against a fork, only a block or a threat helps.
    if (const Forks other = forksOf(kDefender); other.cells != 0) {
      agenda.moves &= other.blocks | own.threats;
      agenda.zone = Found::kEverywhere;
    }
  }
  while (agenda.moves != 0) {
    const int cell = pickAttack(agenda);
    if (marks_ != nullptr) marks_->take(markOf(cell));
    board_.play(cell, kAttacker);
    const Found after = defend(agenda.moves);
    board_.undo();
    if (marks_ != nullptr) marks_->release(markOf(cell));
    if (after.attackerWins || counter_->isStopped()) return {true, 0, Word{1} << cell};
    strikeOff(agenda, cell, after.zone);
  }
  return {false, agenda.zone};
}

template <class Word>
auto DuelSearch<Word>::makeAgenda() const -> Agenda {
  const Word block = board_.winningCells(kDefender);
  if (block != 0) return {lowestBit(block), Found::kEverywhere, {}};
  return {board_.empty(), 0, promiseFor(kAttacker)};
}

template <class Word>
void DuelSearch<Word>::strikeOff(Agenda& agenda, int cell, Word zone) const {
  agenda.zone |= zone | Word{1} << cell;
  agenda.moves &= ~(Word{1} << cell);
  // A move outside the zone gets the same answer.
  if (shortcuts_.zones) agenda.moves &= zone;
  if (!shortcuts_.domination) return;
  // A dominated move gets the same answer with the two cells exchanged. Dead cells are among them.
  Word dominated = board_.dominatedBy(cell, kAttacker);
  if (zone == Found::kEverywhere) dominated &= board_.dominatedBy(cell, kDefender);
  agenda.moves &= ~dominated;
}

/// The most promising move that no other thread is working on, if there is one.
template <class Word>
int DuelSearch<Word>::pickAttack(const Agenda& agenda) const {
  for (Word moves = marks_ != nullptr ? agenda.moves : 0; moves != 0;) {
    const int cell = mostPromising(moves, agenda.promise);
    if (!marks_->isTaken(markOf(cell))) return cell;
    moves ^= Word{1} << cell;
  }
  return agenda.next();
}

template <class Word>
uint64_t DuelSearch<Word>::markOf(int cell) const {
  return DuelTable<Word>::hashOf(board_.stones(0)) + cell;
}

template <class Word>
Finding<Word> DuelSearch<Word>::defend(Word doubtful) {
  counter_->tick();
  if (const Word wins = board_.winningCells(kDefender); wins != 0) {
    return {false, Found::kEverywhere, lowestBit(wins)};
  }
  if (board_.empty() == 0) return {false, 0};
  if (const Word threats = board_.winningCells(kAttacker); hasSeveralBits(threats)) {
    return {true, 0, lowestBit(threats)};
  }
  return remember(kDefender, [&] { return searchDefences(doubtful); });
}

template <class Word>
Finding<Word> DuelSearch<Word>::searchDefences(Word doubtful) {
  Word moves = board_.winningCells(kAttacker);
  if (moves == 0) {
    moves = board_.empty();
    if (shortcuts_.zones) {
      const Forks own = forksOf(kDefender);
      if (own.cells != 0) return {false, Found::kEverywhere, lowestBit(own.cells)};
      moves &= forksOf(kAttacker).blocks | own.threats;
    }
  }
  const Promise promise = promiseFor(kDefender);
  if (hasSeveralBits(moves) && shortcuts_.pairing) {
    if (const std::optional<Found> quick = findQuickDefence(moves, promise, doubtful))
      return *quick;
  }
  while (moves != 0) {
    const int cell = mostPromising(moves, promise);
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
  return {true, 0, Word{1} << mostPromising(board_.empty(), promise)};
}

/// Tries the best few moves for one that ends the matter, before any is searched deeply.
template <class Word>
auto DuelSearch<Word>::findQuickDefence(Word moves, const Promise& promise, Word doubtful)
    -> std::optional<Found> {
  for (int tries = kQuickDefences; tries > 0 && moves != 0; --tries) {
    const int cell = mostPromising(moves, promise);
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
auto DuelSearch<Word>::forksOf(Role role) const -> Forks {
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
std::optional<Word> DuelSearch<Word>::holdsAtOnce(Word doubtful) {
  if (const std::optional<Word> zone = holdsByPairing(doubtful)) return zone;
  return holdsByPotential();
}

/// Erdős and Selfridge: by always taking the heaviest cell, the defender keeps the total weight
/// from rising over any round that he starts. The attacker's first move at most doubles it.
template <class Word>
std::optional<Word> DuelSearch<Word>::holdsByPotential() const {
  if (!shortcuts_.potential) return std::nullopt;
  int weight = 0;
  for (const Word gaps : board_.windows(kAttacker)) {
    weight += kFullWindow >> countCells(gaps);
  }
  if (2 * weight >= kFullWindow) return std::nullopt;
  return board_.liveCells(kAttacker);
}

template <class Word>
std::optional<Word> DuelSearch<Word>::holdsByPairing(Word doubtful) {
  if (!shortcuts_.pairing || !pairing_.find(board_.windows(kAttacker))) return std::nullopt;
  pairing_.avoid(doubtful);
  return pairing_.pairedCells();
}

template <class Word>
auto DuelSearch<Word>::promiseFor(Role role) const -> Promise {
  Promise promise = centrality_;
  for (const Role owner : {kAttacker, kDefender}) {
    for (const Word gaps : board_.windows(owner)) {
      const int weight = kScales[role][owner] * (kFullWindow >> countCells(gaps)) +
                         (owner == kAttacker && role == kDefender ? kWorthOfBlock : 0);
      for (Word cells = gaps; cells != 0;) promise[popLowestIndex(cells)] += weight;
    }
  }
  return promise;
}

template <class Word>
int DuelSearch<Word>::mostPromising(Word cells, const Promise& promise) {
  int best = popLowestIndex(cells);
  while (cells != 0) {
    const int cell = popLowestIndex(cells);
    if (promise[cell] > promise[best]) best = cell;
  }
  return best;
}

template <class Word>
template <class Search>
Finding<Word> DuelSearch<Word>::remember(Role toMove, Search search) {
  const int symmetry = shortcuts_.symmetry ? board_.canonicalSymmetry() : 0;
  const auto stones = board_.stones(symmetry);
  if (const std::optional<Found> known = table_.find(stones, toMove)) {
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

template class DuelSearch<uint64_t>;
template class DuelSearch<Uint128>;

}  // namespace kinrow
