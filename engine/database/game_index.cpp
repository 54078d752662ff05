#include "engine/database/game_index.h"

#include <algorithm>

#include "engine/base/random.h"
#include "engine/base/sealed_file.h"
#include "engine/game/symmetry.h"

namespace kinrow::database {
namespace {

/// New rows go only into the last segment, in the order of their keys. So an import writes each
/// page about once, however large the file is, at the price of one probe a segment for a look-up.
constexpr int64_t kFullSegmentRows = 500'000;

constexpr uint16_t kEndOfGame = 0;
constexpr uint16_t kPassNumber = 1;

/// A Zobrist hash of each image of a position. Stored files depend on its numbers.
class ImageHashes {
 public:
  explicit ImageHashes(const Position& position)
      : game_(position.game()), images_(symmetryCount(game_), checksumOf(game_.spec())) {
    for (int index = 0; index < game_.cellCount() && position.stoneCount() > 0; ++index) {
      const Cell cell = game_.cellAt(index);
      if (!position.isEmpty(cell)) add(cell, position.holds(cell, kX) ? kX : kO);
    }
  }

  void add(Cell cell, Side side) {
    for (int symmetry = 0; symmetry < std::ssize(images_); ++symmetry) {
      const uint64_t index = game_.indexOf(transform(game_, symmetry, cell));
      images_[symmetry] ^= mixBits((2 * index + side + 1) * kGoldenMultiplier);
    }
  }

  int64_t keyOf(Side toMove, bool followsPass) const {
    return static_cast<int64_t>(mixBits(least() + toMove + (followsPass ? 2 : 0)));
  }

  /// Twins have the same.
  uint16_t numberOf(Cell move) const {
    if (move == kPass) return kPassNumber;
    int index = kMaxCells;
    for (int symmetry = 0; symmetry < std::ssize(images_); ++symmetry) {
      if (images_[symmetry] == least())
        index = std::min(index, game_.indexOf(transform(game_, symmetry, move)));
    }
    return static_cast<uint16_t>(kPassNumber + 1 + index);
  }

 private:
  uint64_t least() const { return *std::ranges::min_element(images_); }

  Game game_;
  std::vector<uint64_t> images_;
};

int64_t openSegment(Sqlite& sqlite) {
  int64_t segment = 0;
  sqlite.run("SELECT id, size FROM segments ORDER BY id DESC LIMIT 1", {}, [&](const SqlRow& row) {
    segment = row.integer(0) + (row.integer(1) >= kFullSegmentRows ? 1 : 0);
  });
  sqlite.run("INSERT OR IGNORE INTO segments VALUES(?, 0)", {segment});
  return segment;
}

}  // namespace

void Tally::count(Result result) {
  ++games;
  if (result == Result::kDraw) ++draws;
  for (const Side side : {kX, kO}) wins[side] += result == winFor(side) ? 1 : 0;
}

Tally& Tally::operator+=(const Tally& other) {
  games += other.games;
  draws += other.draws;
  for (const Side side : {kX, kO}) wins[side] += other.wins[side];
  return *this;
}

std::vector<Visit> visitsOf(const records::GameRecord& record) {
  std::vector<Visit> visits;
  visits.reserve(record.moves.size() + 1);
  ImageHashes hashes(record.start);
  bool followsPass = record.start.passes() > 0;
  for (const Cell move : record.moves) {
    const Side mover = record.moverAt(visits.size());
    visits.push_back({hashes.keyOf(mover, followsPass), hashes.numberOf(move), record.result});
    followsPass = move == kPass;
    if (!followsPass) hashes.add(move, mover);
  }
  visits.push_back(
      {hashes.keyOf(record.moverAt(visits.size()), followsPass), kEndOfGame, record.result});
  return visits;
}

void addVisits(Database& database, std::vector<Visit>& visits) {
  if (visits.empty()) return;
  const auto keyOf = [](const Visit& visit) { return std::pair(visit.position, visit.move); };
  std::ranges::sort(visits, {}, keyOf);
  Sqlite& sqlite = database.sqlite();
  database.transact([&] {
    const int64_t segment = openSegment(sqlite);
    int64_t rows = 0;
    for (size_t at = 0; at < visits.size(); ++rows) {
      const Visit first = visits[at];
      Tally tally;
      for (; at < visits.size() && keyOf(visits[at]) == keyOf(first); ++at)
        tally.count(visits[at].result);
      sqlite.run(
          "INSERT INTO played VALUES(?, ?, ?, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE SET"
          " games = games + ?4, x_wins = x_wins + ?5, o_wins = o_wins + ?6, draws = draws + ?7",
          {segment, first.position, int64_t{first.move}, tally.games, tally.wins[kX],
           tally.wins[kO], tally.draws});
    }
    sqlite.run("UPDATE segments SET size = size + ? WHERE id = ?", {rows, segment});
  });
}

PlayedMoves playedAt(Database& database, const Position& position) {
  const ImageHashes hashes(position);
  PlayedMoves played;
  std::map<int64_t, Tally> byNumber;
  database.sqlite().run(
      "SELECT move, games, x_wins, o_wins, draws FROM played"
      " WHERE segment IN (SELECT id FROM segments) AND position = ?",
      {hashes.keyOf(position.toMove(), position.passes() > 0)}, [&](const SqlRow& row) {
        const auto countIn = [&](int column) {
          return std::clamp<int64_t>(row.integer(column), 0, INT32_MAX);
        };
        const Tally tally{countIn(1), {countIn(2), countIn(3)}, countIn(4)};
        byNumber[row.integer(0)] += tally;
        played.total += tally;
      });
  if (byNumber.empty()) return played;
  std::vector<Cell> moves = position.openCells();
  moves.push_back(kPass);
  for (const Cell move : moves) {
    const auto found = byNumber.find(hashes.numberOf(move));
    if (found != byNumber.end()) played.byMove[move] = found->second;
  }
  return played;
}

}  // namespace kinrow::database
