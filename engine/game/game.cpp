#include "engine/game/game.h"

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

struct Preset {
  Variant variant;
  std::string_view name;
  std::string_view alias;
  int width;  // 0 where the spec must give the size and K
  int height;
  int k;
  bool fixedK;
};

// In the order of Variant.
constexpr std::array<Preset, 8> kPresets{{
    {Variant::kTicTacToe, "tictactoe", "", 3, 3, 3, false},
    {Variant::kMnk, "mnk", "", 0, 0, 0, false},
    {Variant::kConnect4, "connect4", "cfour", 7, 6, 4, false},
    {Variant::kFreestyle, "freestyle", "gomokufreestyle", 15, 15, 5, false},
    {Variant::kStandard, "standard", "gomoku", 15, 15, 5, false},
    {Variant::kRenju, "renju", "", 15, 15, 5, true},
    {Variant::kCaro, "caro", "", 15, 15, 5, true},
    {Variant::kCaroOverline, "caro-overline", "", 15, 15, 5, true},
}};

const Preset& presetOf(Variant variant) {
  return kPresets.at(static_cast<size_t>(variant));
}

/// As names are compared: `Connect-Four` is `connect4`.
std::string spellingOf(std::string_view name) {
  std::string spelling = toLower(name);
  std::erase_if(spelling, [](char c) { return c == '-' || c == '_' || isBlank(c); });
  return spelling == "connectfour" ? "connect4" : spelling;
}

const Preset* findPreset(std::string_view name) {
  const std::string spelling = spellingOf(name);
  for (const Preset& preset : kPresets) {
    if (spelling == spellingOf(preset.name) || (!spelling.empty() && spelling == preset.alias))
      return &preset;
  }
  return nullptr;
}

const Preset& presetNamed(std::string_view name) {
  if (const Preset* const found = findPreset(name)) return *found;
  std::string known;
  for (const Preset& preset : kPresets) known.append(known.empty() ? "" : ", ").append(preset.name);
  throw Error("unknown game " + quote(name) + "; the games are " + known);
}

int parseSide(std::string_view what, std::string_view text) {
  return static_cast<int>(parseInteger(what, text, 1, kMaxBoardSide));
}

}  // namespace

Game::Game(Variant variant, int width, int height, int k)
    : variant_(variant), width_(width), height_(height), k_(k) {
  if (width < 1 || width > kMaxBoardSide || height < 1 || height > kMaxBoardSide) {
    throw Error("each side of the board must be 1 to 26 cells, not " + shape());
  }
  if (k < kMinK || k > kMaxK) throw Error("K must be 2 to 12, not " + std::to_string(k));
  const Preset& preset = presetOf(variant);
  if (preset.fixedK && k != preset.k) {
    throw Error(std::string(preset.name) + " is played with K = 5 only");
  }
}

Game Game::parse(std::string_view spec) {
  const std::string lower = toLower(trim(spec));
  const std::vector<std::string_view> fields = splitFields(lower, ':');
  Preset game = presetNamed(fields[0]);
  if (fields.size() > 3) throw Error("a game is written NAME[:WxH[:K]], not " + quote(spec));
  if (game.width == 0 && fields.size() < 3) throw Error("mnk needs a size and K, as in mnk:7x7:5");
  if (fields.size() > 1) {
    const std::vector<std::string_view> sides = splitFields(fields[1], 'x');
    if (sides.size() != 2) throw Error("a board size is written WxH, not " + quote(fields[1]));
    game.width = parseSide("the board's width", sides[0]);
    game.height = parseSide("the board's height", sides[1]);
  }
  if (fields.size() > 2) game.k = static_cast<int>(parseInteger("K", fields[2], kMinK, kMaxK));
  return {game.variant, game.width, game.height, game.k};
}

bool Game::isName(std::string_view text) {
  return findPreset(text) != nullptr;
}

std::optional<Game> Game::forShape(int width, int height) {
  if (width == 3 && height == 3) return Game();
  if (width == 7 && height == 6) return Game(Variant::kConnect4, 7, 6, 4);
  if (width == height && (width == 15 || width == 20)) {
    return Game(Variant::kFreestyle, width, height, 5);
  }
  return std::nullopt;
}

std::vector<std::string_view> Game::names() {
  std::vector<std::string_view> names;
  for (const Preset& preset : kPresets) {
    names.push_back(preset.name);
    if (!preset.alias.empty()) names.push_back(preset.alias);
  }
  return names;
}

std::string_view Game::name() const {
  return presetOf(variant_).name;
}

std::string Game::spec() const {
  const Preset& preset = presetOf(variant_);
  std::string spec(preset.name);
  const bool usualK = k_ == preset.k;
  if (!usualK || width_ != preset.width || height_ != preset.height) spec.append(":") += shape();
  if (!usualK) spec.append(":") += std::to_string(k_);
  return spec;
}

std::string Game::shape() const {
  return std::to_string(width_) + "x" + std::to_string(height_);
}

}  // namespace kinrow
