#include "engine/records/yixin_database.h"

#include <algorithm>
#include <memory>
#include <utility>

#include <fmt/core.h>
#include <lz4frame.h>

#include "engine/base/error.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "engine/game/canonical_form.h"
#include "engine/records/legacy_text.h"
#include "engine/records/text_encoding.h"

namespace kinrow::records {
namespace {

constexpr std::string_view kLz4Magic = "\x04\x22\x4d\x18";
constexpr std::string_view kUtf8Declaration = "charset=\"UTF-8\"";
constexpr std::string_view kCellLabelsMark = "@BTXT@";
constexpr std::string_view kYixinDigits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
constexpr std::string_view kYixinPass = "\xff\xff";
constexpr std::array kYixinRules{Variant::kFreestyle, Variant::kStandard, Variant::kRenju};

/// The rule, the width and the height.
constexpr size_t kYixinKeyHead = 3;

/// The mark, the score, and the depth with the bound.
constexpr size_t kYixinValueHead = 5;

std::string unpackLz4(std::string_view packed) {
  LZ4F_dctx* made = nullptr;
  if (LZ4F_isError(LZ4F_createDecompressionContext(&made, LZ4F_VERSION)) != 0)
    throw std::bad_alloc();
  const std::unique_ptr<LZ4F_dctx, decltype(&LZ4F_freeDecompressionContext)> context(
      made, LZ4F_freeDecompressionContext);
  std::string bytes;
  std::string buffer(1 << 16, '\0');
  for (size_t at = 0, wanted = 1; wanted != 0;) {
    size_t written = buffer.size();
    size_t used = packed.size() - at;
    wanted = LZ4F_decompress(made, buffer.data(), &written, packed.data() + at, &used, nullptr);
    const bool isBad = LZ4F_isError(wanted) != 0;
    if (isBad || (wanted != 0 && written + used == 0)) {
      throw Error(fmt::format("the compressed database is damaged after byte {}: {}", at,
                              isBad ? LZ4F_getErrorName(wanted) : "it is cut short"));
    }
    if (bytes.size() + written > kMaxUnpackedDatabaseBytes) {
      throw Error(fmt::format("unpacked, a database may hold at most {} MB",
                              kMaxUnpackedDatabaseBytes >> 20));
    }
    // Doubling all the way would take three times the limit.
    if (bytes.size() > kMaxUnpackedDatabaseBytes / 8) bytes.reserve(kMaxUnpackedDatabaseBytes);
    bytes.append(buffer, 0, written);
    at += used;
  }
  return bytes;
}

/// Visits each key and value. An Error of the visitor is given its place too.
void forEachYixinRecord(std::string_view bytes,
                        const std::function<void(std::string_view, std::string_view)>& visit) {
  size_t at = 0;
  const auto take = [&](size_t size) {
    if (size > bytes.size() - at) throw Error("it is cut short");
    return bytes.substr(std::exchange(at, at + size), size);
  };
  uint64_t number = 0;
  size_t start = 0;
  try {
    for (const uint64_t count = readLittleEndian(take(4), 0, 4); ++number <= count;) {
      start = at;
      const std::string_view key = take(readLittleEndian(take(2), 0, 2));
      if (!key.empty()) visit(key, take(readLittleEndian(take(2), 0, 2)));
    }
  } catch (const Error& error) {
    throw Error(fmt::format("the database is damaged in record {}, at byte {}: {}", number, start,
                            error.what()));
  }
}

bool isYixinDeclaration(std::string_view key) {
  return key.size() >= kYixinKeyHead && key[1] == 0 && key[2] == 0;
}

Position positionOfYixinKey(std::string_view key) {
  const auto byteAt = [&](size_t at) -> int { return static_cast<uint8_t>(key[at]); };
  if (key.size() < kYixinKeyHead || key.size() % 2 == 0) throw Error("a key has a wrong length");
  if (byteAt(0) >= std::ssize(kYixinRules)) throw Error(fmt::format("{} is no rule", byteAt(0)));
  Position position(Game(kYixinRules.at(byteAt(0)), byteAt(1), byteAt(2), 5));
  const size_t count = (key.size() - kYixinKeyHead) / 2;
  for (size_t index = 0; index < count; ++index) {
    const size_t at = kYixinKeyHead + 2 * index;
    if (key.substr(at, 2) == kYixinPass) {
      position.setPasses(position.game().isRenju() ? 1 : 0);
      continue;
    }
    const Cell cell{byteAt(at), byteAt(at + 1)};
    if (!position.isEmpty(cell)) throw Error("a stone is off the board, or on another");
    position.put(cell, index < (count + 1) / 2 ? Stone::kX : Stone::kO);
  }
  position.setToMove(count % 2 == 0 ? kX : kO);
  return position;
}

std::optional<Claim> claimOfYixinValue(std::string_view value) {
  const auto shortAt = [&](size_t at) {
    return static_cast<int16_t>(value.size() >= at + 2 ? readLittleEndian(value, at, 2) : 0);
  };
  Claim claim{'\0', std::max<int>(shortAt(1), -INT16_MAX), shortAt(3) >> 2,
              static_cast<Claim::Bound>(shortAt(3) & 3)};
  const int mark = value.empty() ? 0 : static_cast<uint8_t>(value[0]);
  if (mark > ' ' && mark <= '~') claim.mark = toLower(value[0]);
  return claim == Claim() ? std::nullopt : std::optional(claim);
}

/// An empty `charset` means UTF-8.
Note noteOfYixinValue(std::string_view value, const Position& position, const CanonicalForm& form,
                      const std::string& charset) {
  const auto decoded = [&](std::string_view raw) {
    raw = raw.substr(0, raw.find('\0'));
    std::string text =
        charset.empty() && isUtf8(raw) ? std::string(raw) : decodeLegacy(raw, charset);
    std::erase(text, '\r');
    return std::string(trim(printableText(text)));
  };
  Note note{claimOfYixinValue(value)};
  std::string_view text = value.substr(std::min(kYixinValueHead, value.size()));
  if (text.starts_with(kCellLabelsMark)) {
    const size_t end = std::min(text.find('\b'), text.size());
    for (const std::string_view line :
         splitWords(text.substr(0, end).substr(kCellLabelsMark.size()), "\n")) {
      if (line.size() <= 2) continue;
      const Cell cell{static_cast<int>(kYixinDigits.find(line[0])),
                      static_cast<int>(kYixinDigits.find(line[1]))};
      std::string label = decoded(line.substr(2));
      if (position.game().contains(cell) && !label.empty())
        note.labels[form.toImage(cell)] = std::move(label);
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  note.comment = decoded(text);
  return note;
}

/// Nothing if the stones and one pass do not tell the side to move.
std::optional<std::string> yixinKeyOf(const Game& game, const std::string& canonical) {
  const size_t separator = canonical.find(CanonicalForm::kSeparator);
  std::array stones{canonical.substr(0, separator),
                    canonical.substr(separator + 1, canonical.size() - separator - 2)};
  const Side toMove = canonical.back() % 2 == 0 ? kX : kO;
  const auto fits = [&] { return stones[kX].size() == stones[kO].size() + (toMove == kO ? 2 : 0); };
  if (!fits()) stones[opponent(toMove)] += kYixinPass;
  if (!fits()) return std::nullopt;
  const auto rule = std::ranges::find(kYixinRules, game.variant()) - kYixinRules.begin();
  return std::string{static_cast<char>(rule), static_cast<char>(game.width()),
                     static_cast<char>(game.height())} +
         stones[kX] + stones[kO];
}

std::string yixinValueOf(const Note& note) {
  const Claim claim = note.claim.value_or(Claim());
  std::string value(1, claim.mark == 0 ? '\xff' : claim.mark);
  appendLittleEndian(value, static_cast<uint16_t>(claim.score), 2);
  appendLittleEndian(value, static_cast<uint16_t>(4 * claim.depth + claim.bound), 2);
  std::string labels;
  for (const auto& [cell, label] : note.labels) {
    labels += labels.empty() ? kCellLabelsMark : "\n";
    labels += {kYixinDigits[cell.column], kYixinDigits[cell.row]};
    for (const char c : label) labels += c == '\n' ? ' ' : c;
  }
  const bool needsEnd = !labels.empty() || note.comment.starts_with(kCellLabelsMark);
  if (needsEnd) value += (labels.empty() ? std::string(kCellLabelsMark) : labels) + '\b';
  value += note.comment;
  if (value.size() > UINT16_MAX) throw Error("db holds at most 64 kB of text for a position");
  return value;
}

}  // namespace

bool looksLikeYixinDatabase(std::string_view bytes, std::string_view fileName) {
  constexpr size_t kFirstKey = 6;
  if (bytes.starts_with(kLz4Magic)) return true;
  if (bytes.size() >= kFirstKey + kYixinKeyHead && readLittleEndian(bytes, 4, 2) % 2 == 1) {
    const auto isAtMost = [&](size_t at, int most) {
      return readLittleEndian(bytes, at, 1) <= 1U * most;
    };
    if (isAtMost(kFirstKey, 2) && isAtMost(kFirstKey + 1, kMaxBoardSide) &&
        bytes[kFirstKey + 1] == bytes[kFirstKey + 2])
      return true;
  }
  return toLower(fileName).ends_with(".db") && bytes.size() >= 4 && bytes[3] == 0 && bytes[2] < ' ';
}

void readYixinDatabase(std::string_view bytes, const std::string& charset,
                       const NoteVisitor& visit) {
  const std::string unpacked = bytes.starts_with(kLz4Magic) ? unpackLz4(bytes) : "";
  if (bytes.starts_with(kLz4Magic)) bytes = unpacked;

  constexpr size_t kSampleBytes = 1 << 16;
  bool isDeclared = false;
  std::string legacy;
  forEachYixinRecord(bytes, [&](std::string_view key, std::string_view value) {
    const std::string_view text = value.substr(std::min(kYixinValueHead, value.size()));
    if (isYixinDeclaration(key)) {
      isDeclared = isDeclared || text.starts_with(kUtf8Declaration);
      return;
    }
    positionOfYixinKey(key);
    if (legacy.size() < kSampleBytes && !isUtf8(text)) legacy.append(text) += ' ';
  });
  const std::string used = isDeclared || legacy.empty() ? "" : legacyCharsetOf(legacy, charset);

  // What the visitor throws is not the file's fault.
  std::exception_ptr failure;
  forEachYixinRecord(bytes, [&](std::string_view key, std::string_view value) {
    if (isYixinDeclaration(key) || failure) return;
    const Position position = positionOfYixinKey(key);
    const CanonicalForm form(position);
    try {
      visit(position.game(), form.key(), noteOfYixinValue(value, position, form, used));
    } catch (const Error&) {
      failure = std::current_exception();
    }
  });
  if (failure) std::rethrow_exception(failure);
}

void requireYixinCanHold(const Game& game) {
  if (std::ranges::count(kYixinRules, game.variant()) > 0 && game.k() == 5) return;
  throw Error("db holds only freestyle, standard and renju; SGF holds " + game.spec());
}

std::string toYixinDatabase(const Notebook& notes) {
  std::string body;
  uint64_t count = 0;
  const auto append = [&](const std::string& key, const std::string& value) {
    for (const std::string* const part : {&key, &value}) {
      appendLittleEndian(body, part->size(), 2);
      body += *part;
    }
    ++count;
  };
  append(std::string(kYixinKeyHead, '\0'), std::string(kYixinValueHead, '\0') += kUtf8Declaration);
  notes.visit([&](const Game& game, const std::string& canonical, const Note& note) {
    requireYixinCanHold(game);
    if (const std::optional<std::string> key = yixinKeyOf(game, canonical)) {
      append(*key, yixinValueOf(note));
    } else if (note != Note()) {
      throw Error("db cannot hold a note on a position that one side is stones ahead in; SGF can");
    }
  });
  std::string bytes;
  appendLittleEndian(bytes, count, 4);
  return bytes + body;
}

}  // namespace kinrow::records
