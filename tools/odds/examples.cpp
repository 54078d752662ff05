#include "tools/odds/examples.h"

#include <cmath>
#include <unordered_set>

#include "engine/base/estimate.h"
#include "engine/board/game_state.h"
#include "engine/prove/vct/attack_features.h"
#include "engine/prove/vct/dfpn_search.h"
#include "tools/cli/terminal.h"

namespace kinrow {
namespace {

static_assert(feature::kCount <= 256, "an AttackExample keeps each feature in a byte");

constexpr int kSearchMegabytes = 16;

/// A proof repeats one attack against many defences, which would drown the rest.
constexpr int kMostExamplesForOneCell = 2;

/// Turns the proofs of one game into examples.
class ProofReader {
 public:
  ProofReader(const Game& game, const ProofStore& store, std::vector<AttackExample>& examples)
      : board_(game), store_(store), examples_(examples) {}

  void read(const Position& position, const ProofState& proof) {
    board_.reset(position);
    readAttack(proof.attack(), AttackLevel::kQuietMoves);
  }

 private:
  // These two return the number of attacks that they met for the first time.
  int readAttack(Attack attack, AttackLevel level) {
    if (!attack.exists() || attack.answers == kFinish || !seen_.insert(board_.key()).second)
      return 0;
    const Side me = board_.toMove();
    const bool isForced = board_.hasAtLeast(opponent(me), Threat::kFive);
    const bool builds = !isForced || board_.threat(me, attack.move) >= Threat::kLead;
    if (builds) earlier_.push_back(attack.move);
    board_.play(attack.move);
    const int size = 1 + readAnswers(store_[attack.answers], level);
    board_.undo();
    if (builds) earlier_.pop_back();
    if (!isForced && ++uses_[attack.move] <= kMostExamplesForOneCell)
      addExample(attack.move, level, size);
    return size;
  }

  int readAnswers(const Answers& answers, AttackLevel level) {
    int size = 0;
    if (level != AttackLevel::kVcf) {
      board_.pass();
      size += readAttack(answers.fallback, narrower(level));
      board_.pass();
    }
    for (const Attack& answer : answers.listed) {
      // After these defences the proof mostly repeats itself.
      const bool changesNothing =
          answer.move == answers.fallback.move && answer.answers == answers.fallback.answers;
      const bool delays = answers.listed.size() > 1 &&
                          board_.threat(board_.toMove(), answer.defence) >= Threat::kFour;
      if (changesNothing || delays) continue;
      board_.play(answer.defence);
      size += readAttack(answer, level);
      board_.undo();
    }
    return size;
  }

  void addExample(Square played, AttackLevel level, int size) {
    std::vector<Square> squares;
    forEachAttack(board_, level, [&](Square square) { squares.push_back(square); });
    const size_t chosen = std::ranges::find(squares, played) - squares.begin();
    // A move that was copied from a similar proof need not be on the list.
    if (chosen == squares.size() || squares.size() == 1) return;
    AttackExample example{{}, chosen, std::log2(1 + size)};
    for (const Square square : squares) {
      AttackExample::Features& features = example.attacks.emplace_back();
      forEachFeature(board_, square, earlier_, [&](int index) { features.push_back(index); });
    }
    examples_.push_back(std::move(example));
  }

  PatternBoard board_;
  const ProofStore& store_;
  std::vector<AttackExample>& examples_;
  std::vector<Square> earlier_;
  std::unordered_set<uint64_t> seen_;
  std::array<int, kSquareCount> uses_{};
};

/// The winner's positions, from the last claim of a win or a loss back to the opening.
std::vector<Position> winnersPositions(const Game& game, const SampleGame& sample) {
  GameState state(game);
  for (const Square square : sample.opening) state.play(cellOf(square));
  std::vector<Position> positions;
  std::ptrdiff_t lastWon = -1;
  for (const SampleGame::Turn& turn : sample.turns) {
    if (const std::optional<int> plies = Estimate{turn.front().points}.matePlies()) {
      lastWon = std::ssize(positions) - (*plies > 0 ? 0 : 1);
    }
    positions.push_back(state.position());
    state.play(cellOf(turn.front().move));
  }
  std::vector<Position> winners;
  for (std::ptrdiff_t at = lastWon; at >= 0; at -= 2) winners.push_back(positions[at]);
  return winners;
}

}  // namespace

int addExamples(const SampleFile& samples, uint64_t nodes, std::vector<AttackExample>& examples) {
  TableMemory memory;
  memory.allocate(kSearchMegabytes);
  DfpnSearch search(samples.game, memory.bytes());
  StopControl control;
  control.start({}, {});
  ProgressLine progress;
  int proofs = 0;
  for (size_t index = 0; index < samples.games.size(); ++index) {
    progress.showCount("games", index, samples.games.size());
    ProofReader reader(samples.game, search.store(), examples);
    for (const Position& position : winnersPositions(samples.game, samples.games[index])) {
      NodeCounter counter(control, nodes);
      const ProofState proof = search.search(position, position.toMove(), true, counter);
      if (!proof.isProved()) break;
      reader.read(position, proof);
      ++proofs;
    }
  }
  return proofs;
}

}  // namespace kinrow
