#pragma once

#include <vector>

#include "engine/prove/score.h"
#include "engine/prove/threat/promise.h"
#include "engine/prove/threat/zone.h"

namespace kinrow {

/// Proves wins without gravity, under every rule. The attacker plays fours, threes and some quiet
/// moves. Each must threaten to win if the defender passes, and the zone of that win holds every
/// defence, counter-fours included. Giving up proves nothing.
///
/// It is a depth-first proof-number search in which a move's number is divided by the chance that
/// it is the right one. So likely attacks are followed far, and unlikely ones must look easy.
class ThreatSearch {
 public:
  /// The memory starts as zeros and holds all that later searches reuse.
  ThreatSearch(const Game& game, std::span<std::byte> memory);

  /// Searches a position that is not over, until it is proved or given up, the counter stops or the
  /// store is full. Another call goes on from there, or after a full store starts afresh. Without
  /// shortcuts, every legal defence is searched.
  Prospect search(const Position& position, Side attacker, bool shortcuts, NodeCounter& counter);

  /// The game against the longest defence, by the proof that `search` has just returned.
  std::vector<Cell> winningLine(const Prospect& proof);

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

  // These search until the position is settled or its cost reaches the ceiling.
  Prospect attack(Means means, float ceiling);
  Prospect blockFour(Means means, float ceiling);
  Prospect chooseAttack(Means means, float ceiling);
  Prospect defend(Means means, float ceiling, AnswersId plan);
  Prospect winAfterPass(Means means, float ceiling);
  Prospect beatDefences(Means means, float ceiling, const Prospect& fallback,
                        const NodeMoves& moves);

  // In imitation.cpp: these try a proof of a similar position, and search nothing else.
  Prospect imitateSiblings(Means means, const Prospect& fallback, const NodeMoves& moves);
  Prospect imitateAttack(Means means, Attack model, AnswersId interrupted);
  Prospect imitateAnswers(Means means, AnswersId model);

  void addDefences(const Prospect& fallback);
  void recall(Means means, std::span<Candidate> moves) const;
  Prospect record(const Prospect& fallback, std::span<const Candidate> defences);
  AnswersId store(Attack fallback, std::span<const Candidate> defences, int plies);
  bool mustStop() const { return counter_->isStopped() || isFull_; }

  AttackBoard board_;
  PatternBoard& patterns_ = board_.patterns();
  ProspectTable table_;
  ProofStore store_;
  ZoneFinder zones_{patterns_, store_};
  NodeCounter* counter_ = nullptr;
  bool isFull_ = false;

  /// The moves of every node on the path, one list after another.
  std::vector<Candidate> candidates_;

  /// The attacker's moves on the path, without the blocks that build nothing.
  std::vector<Square> attacks_;
  std::vector<Attack> draft_;
};

/// What a proved Prospect shows for the side to move.
ScoreRange scoreRangeOf(const Prospect& proof, const Position& position, Side attacker);

}  // namespace kinrow
