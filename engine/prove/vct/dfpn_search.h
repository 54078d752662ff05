#pragma once

#include <vector>

#include "engine/prove/abdada.h"
#include "engine/prove/score.h"
#include "engine/prove/vct/move_weights.h"
#include "engine/prove/vct/relevance_zone.h"

namespace kinrow {

/// The VCT search: proves wins without gravity, under every rule. The attacker plays fours, threes
/// and some quiet moves. Each must threaten to win if the defender passes, and the relevance zone
/// of that win holds every defence, counter-fours included.
///
/// It is df-pn, depth-first proof-number search, in which a move's proof number is divided by the
/// chance that it is the right one. So likely attacks are followed far, and unlikely ones must look
/// easy. Only a proof counts, so it keeps no disproof numbers.
class DfpnSearch {
 public:
  /// The memory starts as zeros and holds all that later searches reuse. Threads that share it take
  /// different moves if they share marks too.
  DfpnSearch(const Game& game, std::span<std::byte> memory, AbdadaMarks* marks = nullptr);

  /// Searches a position that is not over, until it is proved or disproved, the counter stops or
  /// the store is full. Another call goes on from there, or after a full store starts afresh.
  /// Without shortcuts, every legal defence is searched.
  ProofState search(const Position& position, Side attacker, bool shortcuts, NodeCounter& counter,
                    AttackLimits limits = {});

  // The steps of `search`, for threads that share one memory and so cannot start afresh by
  // themselves. `clear` needs the others to be idle.
  void clear();
  void open(const Position& position, Side attacker, bool shortcuts = true,
            std::optional<int> mostPlies = std::nullopt);
  ProofState prove(NodeCounter& counter, AttackLevel widest);

  /// Tries only the proof of a similar position, with the attacker to move.
  ProofState imitate(Attack model, NodeCounter& counter, AttackLevel level) {
    counter_ = &counter;
    return simulateAttack(level, model, kFinish);
  }

  /// The position that was opened. Moves on it change what `prove` and `imitate` are about.
  AttackBoard& board() { return board_; }

  /// The cells on which a stone of the defender's might spoil the win that `search` has just proved
  /// for the side to move. It holds after any other. Nothing if the counter stops.
  std::optional<std::vector<Cell>> defencesTo(const ProofState& proof, NodeCounter& counter);

  /// The game against the longest defence, by the proof that `search` has just returned.
  std::vector<Cell> winningLine(const ProofState& proof);

  /// Only the first move of that game.
  Cell firstMove(const ProofState& proof);

  const ProofStore& store() const { return store_; }

  /// Changes whenever the store is emptied.
  uint32_t generation() const { return table_.generation(); }

 private:
  /// Takes a node's moves off `candidates_` when the node is done.
  class NodeMoves {
   public:
    explicit NodeMoves(std::vector<Candidate>& all) : all_(all), first_(all.size()) {}
    ~NodeMoves() { all_.resize(first_); }

    /// Valid only until a deeper node adds its own.
    std::span<Candidate> operator*() const { return std::span(all_).subspan(first_); }

   private:
    std::vector<Candidate>& all_;
    size_t first_;
  };

  ProofState searchRoot(AttackLevel level, uint64_t lastNode);

  // These search until the position is settled or its proof number reaches the threshold. An
  // infinite one makes the search plainly depth-first.
  ProofState attack(AttackLevel level, float threshold);
  ProofState blockFour(AttackLevel level, float threshold);
  ProofState chooseAttack(AttackLevel level, float threshold);
  ProofState defend(AttackLevel level, float threshold, AnswersId plan);
  ProofState winAfterPass(AttackLevel level, float threshold);
  ProofState beatDefences(AttackLevel level, float threshold, const ProofState& fallback,
                          const NodeMoves& moves);

  // In simulation.cpp: these try a proof of a similar position, and search nothing else.
  ProofState simulateSiblings(AttackLevel level, const ProofState& fallback,
                              const NodeMoves& moves);
  ProofState simulateAttack(AttackLevel level, Attack model, AnswersId interrupted);
  ProofState simulateAnswers(AttackLevel level, AnswersId model);

  // In work_sharing.cpp: for threads that search the same position.
  void mark(AttackLevel level, bool isTaken);
  bool isShared(float threshold) const;
  bool isTaken(Square move, AttackLevel level) const;
  size_t freeAttack(AttackLevel level, std::span<const Candidate> moves, size_t best,
                    float most) const;
  size_t freeDefence(AttackLevel level, std::span<const Candidate> moves, size_t best) const;

  void addDefences(const ProofState& fallback);
  void probeChildren(AttackLevel level, std::span<Candidate> moves) const;
  ProofState record(const ProofState& fallback, std::span<const Candidate> defences);
  AnswersId store(Attack fallback, std::span<const Candidate> defences, int plies);
  bool mustStop() const {
    return counter_->isStopped() || counter_->count() >= lastNode_ || isFull_;
  }

  AttackBoard board_;
  PatternBoard& patterns_ = board_.patterns();
  DfpnTable table_;
  ProofStore store_;
  AbdadaMarks* marks_;
  ZoneFinder zones_{patterns_, store_};
  NodeCounter* counter_ = nullptr;
  uint64_t lastNode_ = kNoNodeLimit;
  bool isFull_ = false;

  /// The moves of every node on the path, one list after another.
  std::vector<Candidate> candidates_;

  /// The attacker's moves on the path, without the blocks that build nothing.
  std::vector<Square> attacks_;
  std::vector<Attack> draft_;
};

/// What a proved ProofState shows for the side to move.
ScoreRange scoreRangeOf(const ProofState& proof, const Position& position, Side attacker);

}  // namespace kinrow
