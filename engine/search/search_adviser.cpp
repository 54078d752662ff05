#include "engine/search/search_adviser.h"

#include "engine/search/parameters.h"
#include "engine/search/root_search.h"
#include "engine/search/scores.h"

namespace kinrow {
namespace {

constexpr int kAdviserMegabytes = 8;

/// The first win that the search sees is often longer than it need be.
constexpr int kIterationsToShortenWin = 3;

std::span<std::byte> allocated(TableMemory& memory) {
  memory.allocate(kAdviserMegabytes);
  return memory.bytes();
}

class SearchAdviser final : public Adviser {
 public:
  SearchAdviser(const Game& game, const Network& network)
      : root_(TreeSearch::make(game, network, tt_, splitPoints_, 0)) {}

  Advice advise(const Position& position, std::span<const Cell> excluded,
                NodeCounter& counter) override {
    const GameState state(position);
    if (state.mustPass()) return {std::nullopt, -Estimate::kWin};
    const auto isExcluded = [&](Cell move) { return std::ranges::count(excluded, move) > 0; };
    while (tt_.growFor(nodes_)) {
    }
    tt_.beginSearch();
    root_.open(state, {}, 1, position.emptyCount());
    root_.setAside(
        [&](Cell move) { return isExcluded(move) ? std::optional(-kInfinite) : std::nullopt; });
    Line best = root_.lines().front();
    if (isExcluded(best.move())) return {std::nullopt, -Estimate::kWin};

    const int deepest = std::min(2 * position.emptyCount(), kMostPlies);
    for (int plies = 1, claims = 0;
         plies <= deepest && claims <= kIterationsToShortenWin && !counter.isStopped(); ++plies) {
      root_.iterate(plies, counter);
      best = root_.lines().front();
      claims += isMateScore(best.score.points) ? 1 : 0;
    }
    nodes_ += counter.count();
    return {best.move(), best.score.points};
  }

 private:
  TableMemory memory_;
  TranspositionTable tt_{allocated(memory_)};
  SplitPointPool splitPoints_{1};
  RootSearch root_;
  uint64_t nodes_ = 0;
};

}  // namespace

std::unique_ptr<Adviser> makeSearchAdviser(const Game& game, const Network& network) {
  return std::make_unique<SearchAdviser>(game, network);
}

}  // namespace kinrow
