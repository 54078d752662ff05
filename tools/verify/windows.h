#pragma once

#include <string>
#include <vector>

#include "engine/game/game.h"

namespace kinrow::verify {

/// K cells in a row, by Game::indexOf.
using Window = std::vector<int>;

/// Every window of a board, and how many stones of each side it holds.
class Windows {
 public:
  explicit Windows(const Game& game) : k_(game.k()), through_(game.cellCount()) {
    for (int index = 0; index < game.cellCount(); ++index) {
      for (const Cell step : kDirections) {
        Window window;
        for (Cell cell = game.cellAt(index); game.contains(cell) && std::ssize(window) < k_;
             cell = cell + step) {
          window.push_back(game.indexOf(cell));
        }
        if (std::ssize(window) < k_) continue;
        for (const int cell : window) through_[cell].push_back(windows_.size());
        windows_.push_back(window);
      }
    }
    counts_.assign(windows_.size(), '\0');
  }

  /// Adds a stone, or with `sign` -1 takes it away.
  void add(int cell, Side side, int sign) {
    char* const counts = counts_.data();
    for (const uint16_t window : through_[cell]) counts[window] += sign * codeOf(side, 1);
  }

  /// Visits the windows that hold only `side`'s stones and this many empty cells.
  template <class Visit>
  void forEach(Side side, int gaps, Visit visit) const {
    if (gaps > k_) return;
    const char code = codeOf(side, k_ - gaps);
    for (size_t at = counts_.find(code); at != std::string::npos; at = counts_.find(code, at + 1)) {
      visit(windows_[at]);
    }
  }

 private:
  static char codeOf(Side side, int stones) { return static_cast<char>(stones << 4 * side); }

  int k_;
  std::vector<Window> windows_;
  std::vector<std::vector<uint16_t>> through_;

  /// By window, x's stones in the low four bits and o's in the high four.
  std::string counts_;
};

}  // namespace kinrow::verify
