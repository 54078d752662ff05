#include "protocol/uci/position_command.h"

#include <algorithm>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/study/opening_player.h"
#include "protocol/client.h"
#include "protocol/uci/go_command.h"

namespace kinrow::protocol {
namespace {

/// Letters alone may be a row of stones, a list of columns, or `moves` run together with one.
bool mayTellPosition(std::string_view word, const std::optional<Game>& game) {
  const auto isColumn = [&](char c) { return toLower(c) - 'a' < game->width(); };
  return looksLikeMove(word) || word.find_first_not_of("xo") == std::string_view::npos ||
         word.starts_with("moves") || word.starts_with("pass") ||
         (game && game->hasGravity() && std::ranges::all_of(word, isColumn));
}

/// Takes unknown words off the front of the text, if a keyword or the end follows them.
void takeUnknownWords(std::string_view& text, const std::optional<Game>& game,
                      std::string& ignored) {
  std::string words = ignored;
  for (std::string_view rest = text;;) {
    const Request next(rest);
    if (rest.empty() || next.command == "startpos" || next.command == "fen" ||
        next.command == "moves") {
      text = rest;
      ignored = words;
      return;
    }
    if (mayTellPosition(next.command, game)) return;
    words.append(words.empty() ? "" : " ") += rest.substr(0, next.command.size());
    rest = next.arguments;
  }
}

PositionCommand parseSteps(std::string_view words, const Game& game, OpeningRule rule) {
  RuledOpening opening(rule, game);
  const std::string_view moves = opening.playAll(words);
  PositionCommand command{study::stateOf(opening), ""};
  command.state.playAll(moves);
  if (!opening.isDone()) command.opening = std::move(opening);
  return command;
}

PositionCommand parsePlainPosition(std::string_view arguments, const std::optional<Game>& game) {
  std::string ignored;
  takeUnknownWords(arguments, game, ignored);
  const Request start(arguments);
  if (start.command == "fen") arguments = start.arguments;
  // An unknown word in the place of the start may be a misspelt one.
  if (arguments.empty() || (start.command == "moves" && !ignored.empty()))
    throw Error("a position is written: startpos|fen FEN [moves ...]");
  if (start.command != "startpos") return {GameState::parse(arguments, game), ignored};

  std::string_view rest = start.arguments;
  takeUnknownWords(rest, game, ignored);
  return {GameState::parse("startpos " + std::string(rest), game), ignored};
}

}  // namespace

PositionCommand parsePosition(std::string_view arguments, const std::optional<Game>& game,
                              std::optional<OpeningRule> rule) {
  if (!rule) {
    if (Request(Request(arguments).arguments).command == "steps")
      throw Error("steps need the option Opening Rule");
    return parsePlainPosition(arguments, game);
  }
  const Game played = game.value_or(usualGameOf(*rule));
  const Request start(arguments);
  const Request list(start.arguments);
  if (start.command == "startpos" && list.command == "steps")
    return parseSteps(list.arguments, played, *rule);
  PositionCommand command = parsePlainPosition(arguments, played);
  // Without a swap each step is a move, so a client that knows no steps gets the rule too.
  if (hasSwap(*rule) || command.state.start() != Position(played)) return command;
  return parseSteps(toString(command.state.moves()), played, *rule);
}

}  // namespace kinrow::protocol
