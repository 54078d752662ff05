#include "engine/records/reading.h"

#include <algorithm>
#include "engine/base/error.h"
#include "engine/records/game_guess.h"

namespace kinrow::records {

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
  if (visitor_.onWarning) std::ranges::for_each(warnings_, visitor_.onWarning);
  warnings_.clear();
  visitor_.onGame(record);
}

void Reading::reject(const std::string& cause) {
  warnings_.clear();
  visitor_.onBadRecord({line_, cause});
}

}  // namespace kinrow::records
