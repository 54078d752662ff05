#include "tools/learning/sample_file.h"

#include "engine/base/error.h"
#include "engine/base/sealed_file.h"
#include "engine/game/position.h"

namespace kinrow {
namespace {

constexpr SealedFormat kSampleFormat{"KINROWSP", 1, "sample file", size_t{1} << 30};

/// A block's length is written twice, so that damage to it is not taken for a cut.
constexpr size_t kLengthBytes = 4;
constexpr size_t kTurnBytes = 10;

std::string sampleBlock(std::string_view body) {
  const std::string sealed = kSampleFormat.seal(body);
  std::string block;
  appendLittleEndian(block, sealed.size(), 2);
  appendLittleEndian(block, ~sealed.size(), 2);
  return block + sealed;
}

/// The body of the block at `at`, which then moves past it. Nothing if the bytes end first.
std::optional<std::string_view> takeBlock(std::string_view bytes, size_t& at,
                                          std::string_view name) {
  if (bytes.size() - at < kLengthBytes) return std::nullopt;
  const size_t length = readLittleEndian(bytes, at, 2);
  if ((length ^ readLittleEndian(bytes, at + 2, 2)) != 0xffff) {
    kSampleFormat.refuse(name, "a block's length is wrong");
  }
  if (bytes.size() - at - kLengthBytes < length) return std::nullopt;
  at += kLengthBytes + length;
  return kSampleFormat.open(bytes.substr(at - length, length), name);
}

/// Throws Error unless every move is on an open cell.
SampleGame decodeGame(std::string_view body, const Game& rules) {
  size_t at = 0;
  const auto next = [&] {
    if (body.size() - at < 2) throw Error("a game is cut");
    at += 2;
    return static_cast<int16_t>(readLittleEndian(body, at - 2, 2));
  };
  Position position(rules);
  const auto played = [&](Square square) {
    position.place(cellOf(square & 1023));
    return square & 1023;
  };

  SampleGame game;
  game.number = static_cast<uint16_t>(next());
  game.number |= uint32_t{static_cast<uint16_t>(next())} << 16;
  for (int left = next(); left > 0; --left) game.opening.push_back(played(next()));
  game.turns.reserve((body.size() - at) / kTurnBytes);
  while (at < body.size()) {
    SampleGame::Turn turn{{next(), next()}, next(), {next(), next()}};
    if (turn.detour != kNoSquare) {
      turn.detour = played(turn.detour);
      position.takeBack(cellOf(turn.detour));
    }
    turn.opinion.best = played(turn.opinion.best);
    game.turns.push_back(turn);
  }
  return game;
}

}  // namespace

SampleFile SampleFile::load(const std::string& path) {
  return decode(kSampleFormat.read(path), path);
}

SampleFile SampleFile::decode(std::string_view bytes, std::string_view name) {
  SampleFile file;
  const std::optional<std::string_view> header = takeBlock(bytes, file.wholeBytes, name);
  if (!header) kSampleFormat.refuse(name, "it has no header");
  std::vector<std::string_view> bodies;
  while (const auto body = takeBlock(bytes, file.wholeBytes, name)) bodies.push_back(*body);
  try {
    const size_t blank = std::min(header->find(' '), header->size());
    file.game = Game::parse(header->substr(0, blank));
    if (file.game.hasGravity()) throw Error("its game has gravity");
    file.settings = header->substr(std::min(blank + 1, header->size()));
    for (const std::string_view body : bodies) file.games.push_back(decodeGame(body, file.game));
  } catch (const Error& error) {
    kSampleFormat.refuse(name, error.what());
  }
  return file;
}

std::string SampleFile::encodeHeader() const {
  return sampleBlock(game.spec() + " " + settings);
}

std::string SampleFile::encodeGame(const SampleGame& game) {
  std::string body;
  appendLittleEndian(body, game.number, 4);
  appendLittleEndian(body, game.opening.size(), 2);
  for (const Square square : game.opening) appendLittleEndian(body, square, 2);
  for (const SampleGame::Turn& turn : game.turns) {
    for (const int field : {turn.opinion.best, turn.opinion.points, turn.detour,
                            turn.afterDetour.best, turn.afterDetour.points}) {
      appendLittleEndian(body, field, 2);
    }
  }
  return sampleBlock(body);
}

}  // namespace kinrow
