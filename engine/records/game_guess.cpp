#include "engine/records/game_guess.h"

#include <algorithm>

#include <functional>
#include "engine/base/text.h"
#include "engine/game/rule_numbers.h"
#include "engine/records/tokens.h"

namespace kinrow::records {
namespace {

/// The first that a rule's text contains decides, so "standard caro" is caro.
constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kRuleWords{{
    {"renju", "renju"},
    {"rif", "renju"},
    {"caro", "caro"},
    {"standard", "standard"},
    {"free", "freestyle"},
    {"fastgame", "freestyle"},
}};

}  // namespace

void GameGuess::see(std::string_view moves) {
  constexpr int kLargestUsualSide = 20;
  for (size_t at = 0; at < moves.size(); ++at) {
    if (!isLetter(moves[at]) || (at > 0 && isLetter(moves[at - 1]))) continue;
    const int column = toLower(moves[at]) - 'a';
    const int64_t number = toInteger(leadingDigits(moves.substr(at + 1))).value_or(0);
    if (column >= kLargestUsualSide || number < 1 || number > kLargestUsualSide) continue;
    const Cell cell{column, static_cast<int>(number - 1)};
    first_ = first_.value_or(cell);
    farthest_ = {std::max(farthest_.column, cell.column), std::max(farthest_.row, cell.row)};
  }
}

Game GameGuess::game() const {
  const Game connect4 = Game::parse("connect4");
  if (!first_) return connect4;
  if (Game().contains(farthest_)) return {};
  if (connect4.contains(farthest_) && first_->row == 0) return connect4;
  const Game gomoku = Game::parse("freestyle");
  return gomoku.contains(farthest_) ? gomoku : Game::parse("freestyle:20x20");
}

std::optional<Game> gameOfRule(std::string_view rule) {
  const std::string text = toLower(trim(rule));
  if (std::ranges::count(Game::names(), text.substr(0, text.find(':'))) > 0) {
    return Game::parse(text);
  }
  if (const std::optional<Variant> variant = variantOfRule(toInteger(text).value_or(-1))) {
    return Game(*variant, 15, 15, 5);
  }
  for (const auto& [word, name] : kRuleWords) {
    if (text.find(word) != std::string::npos) return Game::parse(name);
  }
  return namesRenjuOpeningRule(text) ? std::optional(Game::parse("renju")) : std::nullopt;
}

bool namesRenjuOpeningRule(std::string_view text) {
  static const std::vector<std::string_view> kRules =
      splitWords("rif jonsson sakata soosorv soosyrv taraguchi tarannikov taranikov yamaguchi");
  std::string letters = toLower(text);
  std::ranges::replace_if(letters, std::not_fn(isLetter), ' ');
  return std::ranges::any_of(splitWords(letters), [](std::string_view word) {
    return std::ranges::count(kRules, word) > 0;
  });
}

}  // namespace kinrow::records
