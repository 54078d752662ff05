#include "engine/prove/book.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "engine/board/gravity_bitboard.h"
#include "engine/prove/score.h"

namespace kinrow {

namespace embedded {
std::string_view connect4Book();
std::string_view freestyleBook();
}  // namespace embedded

namespace {

constexpr SealedFormat kBookFormat{Book::kMagic, 1, "book", size_t{1} << 30};

/// Width, height, K and the most stones, one byte each.
constexpr size_t kBookHeaderBytes = 4;

int keyBytes(const Game& game) {
  return (packedBits(game) + 7) / 8;
}

}  // namespace

Uint128 Book::keyOf(const Position& position) {
  const GravityBitboard<Uint128> geometry(position.game());
  const Uint128 mine = geometry.stonesOf(position, position.toMove());
  const Uint128 theirs = geometry.stonesOf(position, opponent(position.toMove()));
  return geometry.canonical(GravityBitboard<Uint128>::key(mine, mine | theirs));
}

std::string Book::encode(const Game& game, std::vector<Entry> entries, int mostStones) {
  std::ranges::sort(entries, {}, &Entry::key);
  std::string body;
  for (const int field : {game.width(), game.height(), game.k(), mostStones}) {
    body += static_cast<char>(field);
  }
  for (const Entry& entry : entries) {
    for (int byte = 0; byte < keyBytes(game); ++byte) {
      body += static_cast<char>(entry.key >> 8 * byte);
    }
    body += static_cast<char>(entry.score);
  }
  return kBookFormat.seal(body);
}

const Book* Book::embeddedFor(const Game& game) {
  if (game == Game(Variant::kFreestyle, 15, 15, 5)) {
    static const Book book(embedded::freestyleBook(), "freestyle.book");
    return &book;
  }
  if (game != Game(Variant::kConnect4, 7, 6, 4)) return nullptr;
  static const Book book(embedded::connect4Book(), "connect4.book");
  return &book;
}

Book Book::load(const std::string& path) {
  return {kBookFormat.read(path), path};
}

Book::Book(std::string_view bytes, std::string_view name) {
  if (bytes.starts_with(StrategyBook::kFormat.magic)) {
    game_ = strategy_.emplace(bytes, name).game();
    return;
  }
  const std::string_view body = kBookFormat.open(bytes, name);
  if (body.size() < kBookHeaderBytes) kBookFormat.refuse(name, "it has no header");
  const auto field = [&](int at) { return static_cast<int>(readLittleEndian(body, at, 1)); };
  try {
    game_ = Game(Variant::kConnect4, field(0), field(1), field(2));
  } catch (const Error& error) {
    kBookFormat.refuse(name, error.what());
  }
  mostStones_ = field(3);
  entries_ = body.substr(kBookHeaderBytes);
  if (packedBits(game_) > 128) kBookFormat.refuse(name, "its board is too large");
  if (entries_.size() % (keyBytes(game_) + 1) != 0) kBookFormat.refuse(name, "an entry is cut");

  Uint128 previous = 0;
  for (size_t index = 0; index < size(); ++index) {
    const Entry next = entry(index);
    if (index > 0 && next.key <= previous) kBookFormat.refuse(name, "it is not sorted");
    if (std::abs(next.score) > winScore(game_.cellCount())) {
      kBookFormat.refuse(name, "a score is out of range");
    }
    previous = next.key;
  }
}

void Book::requireGame(const Game& wanted, std::string_view name) const {
  if (game_ == wanted) return;
  throw Error("the book " + quotePath(name) + " is for " + game_.spec() + ", not " + wanted.spec());
}

size_t Book::size() const {
  return entries_.size() / (keyBytes(game_) + 1);
}

Book::Entry Book::entry(size_t index) const {
  const int size = keyBytes(game_);
  const size_t at = index * (size + 1);
  return {joinHalves(readLittleEndian(entries_, at + 8, size - 8),
                     readLittleEndian(entries_, at, std::min(size, 8))),
          static_cast<int8_t>(entries_[at + size])};
}

std::optional<int> Book::find(Uint128 key) const {
  for (size_t first = 0, last = size(); first < last;) {
    const size_t middle = (first + last) / 2;
    const Entry found = entry(middle);
    if (found.key == key) return found.score;
    if (found.key < key) {
      first = middle + 1;
    } else {
      last = middle;
    }
  }
  return std::nullopt;
}

}  // namespace kinrow
