#include "engine/prove/maker_breaker/maker_breaker_solver.h"

#include <algorithm>

#include "engine/prove/maker_breaker/defence_writer.h"

namespace kinrow {
namespace {

/// Less work than this is not worth waking the other threads for.
constexpr uint64_t kFewestMakerBreakerNodesShared = 10'000;

template <class Word>
class SizedMakerBreakerSolver final : public MakerBreakerSolver {
 public:
  SizedMakerBreakerSolver(const Game& game, const Resources& resources) : resources_(resources) {
    if (resources.pool.size() > 1) marks_ = std::make_unique<AbdadaMarks>();
    for (int worker = 0; worker < resources.pool.size(); ++worker) {
      searches_.push_back(
          std::make_unique<MakerBreakerSearch<Word>>(game, resources.table, marks_.get()));
    }
  }

  std::optional<Answer> test(const Position& position, Side attacker, Shortcuts shortcuts,
                             uint64_t& budget) override {
    const Game& game = position.game();
    if (game.isRenju() && attacker == kO) return std::nullopt;
    const auto search = [&](int worker, NodeCounter& counter) {
      return run(*searches_[worker], position, attacker, shortcuts, counter);
    };
    const auto first = resources_.race(budget >= kFewestMakerBreakerNodesShared, budget, search);
    if (!first || (first->attackerWins && !game.anyRunWins())) return std::nullopt;
    Answer answer{first->attackerWins, std::nullopt};
    if (first->move != 0) answer.move = game.cellAt(lowestIndex(first->move));
    return answer;
  }

  NodeId writeDefence(const Position& position, Side attacker, StrategyGraph& graph,
                      PositionMemo& memo) override {
    NodeCounter counter(resources_.control);
    searches_[0]->start(position, attacker, {}, counter);
    DefenceWriter<Word> writer(*searches_[0], position, graph, memo, counter);
    return writer.write(position.toMove() == attacker ? kAttacker : kDefender);
  }

 private:
  static std::optional<AttackResult<Word>> run(MakerBreakerSearch<Word>& search,
                                               const Position& position, Side attacker,
                                               Shortcuts shortcuts, NodeCounter& counter) {
    search.start(position, attacker, shortcuts, counter);
    // An overline or a closed run: a window that is full already cannot be blocked.
    if (std::ranges::count(search.board().windows(kAttacker), Word{0}) > 0) return std::nullopt;
    const Word doubtful = search.board().empty();
    const AttackResult<Word> found =
        position.toMove() == attacker ? search.attack(doubtful) : search.defend(doubtful);
    return counter.isStopped() ? std::nullopt : std::optional(found);
  }

  Resources resources_;
  std::unique_ptr<AbdadaMarks> marks_;
  std::vector<std::unique_ptr<MakerBreakerSearch<Word>>> searches_;
};

}  // namespace

std::unique_ptr<MakerBreakerSolver> MakerBreakerSolver::make(const Game& game,
                                                             const Resources& resources) {
  if (game.hasGravity() || game.cellCount() > kMostCells) return nullptr;
  if (game.cellCount() <= 64)
    return std::make_unique<SizedMakerBreakerSolver<uint64_t>>(game, resources);
  return std::make_unique<SizedMakerBreakerSolver<Uint128>>(game, resources);
}

}  // namespace kinrow
