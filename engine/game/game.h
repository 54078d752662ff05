#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/assertion.h"
#include "engine/game/cell.h"

namespace kinrow {

constexpr int kMaxBoardSide = 26;
constexpr int kMaxCells = kMaxBoardSide * kMaxBoardSide;
constexpr int kMinK = 2;
constexpr int kMaxK = 12;

enum class Variant : uint8_t {
  kTicTacToe,
  kMnk,
  kConnect4,
  kFreestyle,
  kStandard,
  kRenju,
  kCaro,
  kCaroOverline,
};

/// The rules and the board size. Always valid; tic-tac-toe by default.
class Game {
 public:
  Game() = default;

  /// Throws Error for a size or K that the variant does not allow.
  Game(Variant variant, int width, int height, int k);

  /// Reads `NAME[:WxH[:K]]`, in any letter case, with hyphens or blanks in the name. Throws Error.
  static Game parse(std::string_view spec);

  /// Whether `parse` takes the text as a NAME.
  static bool isName(std::string_view text);

  /// The game that a board of this shape usually means, if any.
  static std::optional<Game> forShape(int width, int height);

  /// Every name and alias that `parse` knows.
  static std::vector<std::string_view> names();

  Variant variant() const { return variant_; }
  int width() const { return width_; }
  int height() const { return height_; }
  int k() const { return k_; }
  int cellCount() const { return width_ * height_; }

  bool hasGravity() const { return variant_ == Variant::kConnect4; }
  bool isRenju() const { return variant_ == Variant::kRenju; }

  /// Whether a run longer than K wins for this side.
  bool overlineWins(Side side) const {
    return variant_ != Variant::kStandard && variant_ != Variant::kCaro &&
           !(isRenju() && side == kX);
  }

  /// Caro: a run of exactly K with an enemy stone at both ends does not win.
  bool closedRunFails() const {
    return variant_ == Variant::kCaro || variant_ == Variant::kCaroOverline;
  }

  /// Whether any K in a row win, for both sides, whatever lies around them.
  bool anyRunWins() const { return overlineWins(kX) && !closedRunFails(); }

  bool contains(Cell cell) const {
    return cell.column >= 0 && cell.column < width_ && cell.row >= 0 && cell.row < height_;
  }

  /// Numbers the cells from 0 to cellCount() - 1, row by row from a1.
  int indexOf(Cell cell) const {
    KINROW_ASSERT(contains(cell));
    return cell.row * width_ + cell.column;
  }
  Cell cellAt(int index) const {
    KINROW_ASSERT(index >= 0 && index < cellCount());
    return {index % width_, index / width_};
  }

  std::string_view name() const;

  /// The shortest spec that `parse` reads back as this game.
  std::string spec() const;

  /// "7x6".
  std::string shape() const;

  friend bool operator==(const Game&, const Game&) = default;

 private:
  Variant variant_ = Variant::kTicTacToe;
  int width_ = 3;
  int height_ = 3;
  int k_ = 3;
};

}  // namespace kinrow
