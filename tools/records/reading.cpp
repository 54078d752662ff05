#include "tools/records/reading.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"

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

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kGomocupRules{{
    {"0", "freestyle"},
    {"1", "standard"},
    {"4", "renju"},
    {"8", "caro-overline"},
    {"9", "caro"},
}};

std::string_view leadingDigits(std::string_view text) {
  return text.substr(0, text.find_first_not_of("0123456789"));
}

}  // namespace

void TextLines::advance() {
  line_ = {};
  while (line_.empty() && !rest_.empty()) {
    const size_t end = std::min(rest_.find('\n'), rest_.size() - 1);
    line_ = trim(rest_.substr(0, end + 1));
    rest_.remove_prefix(end + 1);
    ++number_;
  }
}

Game Reading::gameFor(const GameClues& clues) const {
  const std::optional<Game>& given = settings_.game;
  std::optional<Game> rule = gameOfRule(clues.rule);
  // A bare name leaves the size and K open.
  const bool isBareName = clues.rule.find(':') == std::string_view::npos;
  if (given && (!rule || (isBareName && rule->variant() == given->variant()))) rule = given;

  const BoardSize size =
      clues.size.value_or(rule ? BoardSize{rule->width(), rule->height()} : clues.usualSize);
  if (!rule) rule = Game::forShape(size.width, size.height).value_or(Game::parse("freestyle"));
  return {rule->variant(), size.width, size.height, rule->k()};
}

void Reading::deliver(const std::function<GameRecord()>& read) {
  GameRecord record;
  try {
    record = read();
  } catch (const Error& error) {
    return reject(error.what());
  }
  visitor_.onGame(record);
}

void Replay::play(Cell cell) {
  if (state_.isOver()) {
    fail(fmt::format("{} comes after the end of the game by the rules of {}", toString(cell),
                     game().spec()));
  }
  try {
    state_.play(cell);
  } catch (const Error& error) {
    fail(error.what());
  }
  ++played_;
}

void Replay::playFromTop(int64_t column, int64_t row, std::string_view asWritten) {
  if (column < 0 || column >= game().width() || row < 0 || row >= game().height()) {
    fail(fmt::format("{} is off the {} board", quote(asWritten), game().shape()));
  }
  play({static_cast<int>(column), game().height() - 1 - static_cast<int>(row)});
}

void Replay::playWord(std::string_view word, bool zeroBased) {
  const auto numbered = [&](const auto& step) {
    try {
      return step();
    } catch (const Error& error) {
      fail(error.what());
    }
  };
  // Under gravity any letter reads as a column, which would make a riddle of a line of prose.
  const auto isNoColumn = [&](char c) { return toLower(c) - 'a' >= game().width(); };
  if (word.size() > 1 && std::ranges::all_of(word, isLetter) &&
      std::ranges::any_of(word, isNoColumn)) {
    fail(quote(word) + " is not a move");
  }
  for (const std::string_view move : numbered([&] { return splitMoves(word, game()); })) {
    const std::optional<int64_t> column = toInteger(move);
    if (column == 0 && !zeroBased) {
      fail("there is no column 0; if the file counts columns from 0, add --zero-based");
    }
    const bool shifts = column && zeroBased;
    if (shifts && *column >= game().width()) {
      fail(fmt::format("with --zero-based, column {} is off the {} board", move, game().shape()));
    }
    const std::string text =
        shifts ? std::string(1, static_cast<char>('a' + *column)) : std::string(move);
    play(numbered([&] { return parseMove(text, state_.position()); }));
  }
}

void Replay::fail(std::string_view cause) const {
  throw Error(fmt::format("move {}: {}", played_ + 1, cause));
}

GameRecord Replay::finish(Result recorded) const {
  GameRecord record;
  record.start = state_.start();
  record.moves = state_.moves();
  record.result = state_.isOver() ? state_.result() : recorded;
  return record;
}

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
  for (const auto& [number, name] : kGomocupRules) {
    if (text == number) return Game::parse(name);
  }
  for (const auto& [word, name] : kRuleWords) {
    if (text.find(word) != std::string::npos) return Game::parse(name);
  }
  return std::nullopt;
}

std::optional<Result> resultOfToken(std::string_view token) {
  if (token == "1-0") return Result::kXWins;
  if (token == "0-1") return Result::kOWins;
  if (token == "1/2-1/2" || token == "½-½") return Result::kDraw;
  return token == "*" ? std::optional(Result::kOngoing) : std::nullopt;
}

std::optional<int64_t> takeMoveNumber(std::string_view& word) {
  const std::string_view digits = leadingDigits(word);
  const size_t end = std::min(word.find_first_not_of(".):", digits.size()), word.size());
  if (digits.empty() || end == digits.size()) return std::nullopt;
  word.remove_prefix(end);
  return toInteger(digits);
}

std::vector<int64_t> integersOf(std::string_view line, std::string_view separators) {
  std::vector<int64_t> numbers;
  for (const std::string_view word : splitWords(line, separators)) {
    // Callers do arithmetic on these, so the extremes are no numbers to them.
    const std::optional<int64_t> number = word.size() <= 15 ? toInteger(word) : std::nullopt;
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

bool startsWithIgnoringCase(std::string_view text, std::string_view prefix) {
  return equalsIgnoringCase(text.substr(0, prefix.size()), prefix);
}

}  // namespace kinrow::records
