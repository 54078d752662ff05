#include "engine/records/svg_writer.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/records/presentation.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"

namespace kinrow::records {
namespace {

struct SvgPalette {
  std::string_view board;
  std::string_view ink;
  std::array<std::string_view, 2> stone;
  std::array<std::string_view, 2> number;
  std::string_view winningRing;
};

// In the order of Look.
constexpr std::array<SvgPalette, 3> kSvgPalettes{{
    {"#e9edf3", "#5b6577", {"#e5484d", "#2f6fed"}, {"#5b6577", "#5b6577"}, "#1a9e6c"},
    {"#2557d6", "#dbe6ff", {"#e5484d", "#ffcb2e"}, {"#ffffff", "#3d2e00"}, "#ffffff"},
    {"#e8c283", "#5c421c", {"#1c1f26", "#fbfaf7"}, {"#ffffff", "#1c1f26"}, "#e5484d"},
}};

/// One game's picture, with its caption below. It uses attributes and no style sheet, so that every
/// viewer draws it alike.
class SvgDiagram {
 public:
  explicit SvgDiagram(const GameRecord& record)
      : record_(record),
        game_(record.game()),
        look_(lookOf(game_)),
        palette_(kSvgPalettes.at(static_cast<size_t>(look_))),
        pitch_(std::clamp(480 / std::max(game_.width(), game_.height()), 36, 96)) {}

  int width() const { return std::max(boardWidth(), kNarrowest); }
  int height() const { return boardHeight() + kCaptionHeight; }

  std::string draw() const {
    return fmt::format(R"(<rect width="{}" height="{}" rx="12" fill="{}"/>)", boardWidth(),
                       boardHeight(), palette_.board) +
           "\n" + grid() + coordinates() + stones() + caption();
  }

 private:
  static constexpr int kMargin = 28;
  static constexpr int kCaptionHeight = 56;
  static constexpr int kNarrowest = 340;

  int boardWidth() const { return game_.width() * pitch_ + 2 * kMargin; }
  int boardHeight() const { return game_.height() * pitch_ + 2 * kMargin; }
  int xOf(int column) const { return kMargin + column * pitch_ + pitch_ / 2; }
  int yOf(int row) const { return kMargin + (game_.height() - 1 - row) * pitch_ + pitch_ / 2; }

  static std::string label(int x, int y, int size, std::string_view fill, std::string_view text) {
    // Many viewers ignore dominant-baseline, so the text is centred by hand.
    return fmt::format(R"(<text x="{}" y="{}" font-size="{}" fill="{}">{}</text>)", x,
                       y + size * 36 / 100, size, fill, escapeMarkup(text)) +
           "\n";
  }

  std::string circle(Cell cell, double share, std::string_view paint) const {
    return fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{:.1f}\" {}/>\n", xOf(cell.column),
                       yOf(cell.row), share * pitch_, paint);
  }

  std::string grid() const {
    std::string svg;
    if (look_ == Look::kStones) {
      for (int column = 0; column < game_.width(); ++column) {
        svg += fmt::format("M{} {}V{}", xOf(column), yOf(0), yOf(game_.height() - 1));
      }
      for (int row = 0; row < game_.height(); ++row) {
        svg += fmt::format("M{} {}H{}", xOf(0), yOf(row), xOf(game_.width() - 1));
      }
      return fmt::format("<path d=\"{}\" stroke=\"{}\"/>\n", svg, palette_.ink);
    }
    const int side = pitch_ - 4;
    for (int index = 0; index < game_.cellCount(); ++index) {
      const Cell cell = game_.cellAt(index);
      svg += look_ == Look::kDiscs
                 ? circle(cell, 0.42, R"(fill="#fff")")
                 : fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" rx="6" {3}/>)",
                               xOf(cell.column) - side / 2, yOf(cell.row) - side / 2, side,
                               R"(fill="#fff")");
    }
    return svg;
  }

  std::string coordinates() const {
    std::string svg;
    for (int column = 0; column < game_.width(); ++column) {
      svg += label(xOf(column), boardHeight() - kMargin / 2, 13, palette_.ink,
                   std::string(1, static_cast<char>('a' + column)));
    }
    for (int row = 0; row < game_.height(); ++row) {
      svg += label(kMargin / 2, yOf(row), 13, palette_.ink, std::to_string(row + 1));
    }
    return svg;
  }

  std::string stone(Cell cell, Side side) const {
    const std::string_view colour = palette_.stone[side];
    if (look_ != Look::kMarks) {
      return circle(cell, look_ == Look::kDiscs ? 0.42 : 0.47,
                    fmt::format(R"(fill="{}" stroke="#000" stroke-opacity=".45")", colour));
    }
    const std::string pen = fmt::format(
        R"(fill="none" stroke="{}" stroke-width="{}" stroke-linecap="round")", colour, pitch_ / 11);
    if (side == kO) return circle(cell, 0.21, pen);
    const int arm = pitch_ * 18 / 100;
    return fmt::format("<path d=\"M{0} {1}l{2} {2}m0 -{2}l-{2} {2}\" {3}/>\n",
                       xOf(cell.column) - arm, yOf(cell.row) - arm, 2 * arm, pen);
  }

  /// On a stone, or in the corner of a mark's square.
  std::string number(size_t ply) const {
    const Cell cell = record_.moves[ply];
    if (cell == kPass) return "";
    const int shift = look_ == Look::kMarks ? pitch_ * 35 / 100 : 0;
    const int percent = look_ == Look::kMarks ? 19 : ply < 99 ? 42 : 35;
    return label(xOf(cell.column) + shift, yOf(cell.row) + shift, pitch_ * percent / 100,
                 palette_.number[record_.moverAt(ply)], std::to_string(ply + 1));
  }

  std::string stones() const {
    const GameState end = finalState(record_);
    std::string svg;
    for (int index = 0; index < game_.cellCount(); ++index) {
      for (const Side side : {kX, kO}) {
        if (end.position().holds(game_.cellAt(index), side))
          svg += stone(game_.cellAt(index), side);
      }
    }
    const std::string ring =
        fmt::format(R"(fill="none" stroke="{}" stroke-width="3")", palette_.winningRing);
    for (const Cell cell : end.winningLine()) {
      svg += circle(cell, look_ == Look::kMarks ? 0.31 : 0.45, ring);
    }
    for (size_t ply = 0; ply < record_.moves.size(); ++ply) svg += number(ply);
    return svg;
  }

  std::string caption() const {
    const std::string players = playerOf(kX, record_) + " – " + playerOf(kO, record_);
    const std::string about = titleOf(game_) + " · " + describeResult(record_.result, game_);
    return label(width() / 2, boardHeight() + 18, 16, "#1c1f26", players) +
           label(width() / 2, boardHeight() + 40, 13, "#5b6577", about);
  }

  const GameRecord& record_;
  Game game_;
  Look look_;
  SvgPalette palette_;
  int pitch_;
};

}  // namespace

std::string toSvg(std::span<const GameRecord> games) {
  constexpr int kGap = 12;
  std::string body;
  int width = 0;
  int height = kGap;
  for (const GameRecord& record : games) {
    const SvgDiagram diagram(record);
    body +=
        fmt::format("<g transform=\"translate({} {})\">\n{}</g>\n", kGap, height, diagram.draw());
    width = std::max(width, diagram.width() + 2 * kGap);
    height += diagram.height() + kGap;
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
      R"(font-family="sans-serif" text-anchor="middle">)"
      "\n<rect width=\"{0}\" height=\"{1}\" fill=\"#fff\"/>\n{2}</svg>\n",
      width, height, body);
}

}  // namespace kinrow::records
