#include "engine/records/binary_pos.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/replay.h"

namespace kinrow::records {
namespace {

constexpr int kPosSide = 15;
constexpr char kPosPass = '\xf0';

size_t posMoveCount(std::string_view bytes) {
  return static_cast<uint8_t>(bytes.front());
}

bool isPlainText(std::string_view bytes) {
  const auto isControl = [](char c) { return static_cast<uint8_t>(c) < ' ' && !isBlank(c); };
  return isUtf8(bytes) && std::ranges::none_of(bytes, isControl);
}

}  // namespace

bool looksLikeBinaryPos(std::string_view bytes, std::string_view fileName) {
  constexpr size_t kLongest = 256;
  const bool isUtf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff") ||
                       std::ranges::count(bytes, '\0') > 2;
  if (bytes.empty() || bytes.size() > kLongest || isUtf16) return false;
  if (bytes.size() != posMoveCount(bytes) + 1) {
    return toLower(fileName).ends_with(".pos") && !isPlainText(bytes);
  }
  // A text may have that length by chance. But it repeats a letter, or names cells by number.
  const std::string_view moves = bytes.substr(1);
  std::set<char> cells(moves.begin(), moves.end());
  cells.erase(kPosPass);
  const bool repeats = cells.size() + std::ranges::count(moves, kPosPass) < moves.size();
  if (isPlainText(bytes)) return !repeats && std::ranges::none_of(moves, isDigit);
  return !repeats || posMoveCount(bytes) < '\t' || toLower(fileName).ends_with(".pos");
}

void readBinaryPos(std::string_view bytes, Reading& reading) {
  if (bytes.size() != posMoveCount(bytes) + 1) {
    throw Error(fmt::format("the pos file is damaged at byte {}: it announces {} moves and has {}",
                            std::min(bytes.size(), posMoveCount(bytes) + 1), posMoveCount(bytes),
                            bytes.size() - 1));
  }
  const bool hasPass = bytes.find(kPosPass, 1) != std::string_view::npos;
  reading.deliver([&] {
    Replay replay{GameState(reading.gameFor(
        {hasPass && !reading.settings().game ? "renju" : "", BoardSize{kPosSide, kPosSide}}))};
    for (size_t at = 1; at < bytes.size(); ++at) {
      const int place = static_cast<uint8_t>(bytes[at]);
      if (bytes[at] == kPosPass) {
        replay.play(kPass);
      } else {
        replay.playFromTop(place % kPosSide, place / kPosSide, fmt::format("byte {}", at));
      }
    }
    return replay.finish();
  });
}

std::string toBinaryPos(const GameRecord& record) {
  const Game& game = record.game();
  if (game.width() != kPosSide || game.height() != kPosSide || game.hasGravity()) {
    throw Error("pos holds only 15x15 boards without gravity; SGF holds " + game.spec());
  }
  if (record.isSetUp()) throw Error("pos cannot hold set-up stones; SGF can");
  if (record.moves.size() > UINT8_MAX) throw Error("pos holds at most 255 moves; SGF holds more");
  std::string bytes(1, static_cast<char>(record.moves.size()));
  for (const Cell move : record.moves) {
    const int place = kPosSide * (kPosSide - 1 - move.row) + move.column;
    bytes += move == kPass ? kPosPass : static_cast<char>(place);
  }
  return bytes;
}

}  // namespace kinrow::records
