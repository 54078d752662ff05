#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/opening_names.h"
#include "engine/io/json.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/match/opening_file.h"
#include "tools/match/opening_maker.h"

namespace kinrow::match {
namespace {

/// `6` or `4-8`.
void readPlies(const Arguments& arguments, OpeningRecipe& recipe) {
  const int cells = recipe.game.cellCount();
  const std::optional<std::string> text = arguments.text("plies");
  if (!text) return;
  const std::vector<std::string_view> ends = splitFields(*text, '-');
  if (ends.size() > 2) throw Error("--plies is written as 6 or as 4-8, not " + quote(*text));
  recipe.fewestPlies = static_cast<int>(parseInteger("--plies", ends.front(), 1, cells));
  recipe.mostPlies =
      static_cast<int>(parseInteger("--plies", ends.back(), recipe.fewestPlies, cells));
}

OpeningRecipe recipeFrom(const Arguments& arguments) {
  const std::optional<Game> game = gameFrom(arguments);
  if (!game) throw Error("openings need --game");
  OpeningRecipe recipe = OpeningRecipe::usualFor(*game, requestFrom(arguments).openingRule());
  recipe.seed = arguments.integer("seed", 0, std::numeric_limits<int64_t>::max()).value_or(0);
  recipe.balance = static_cast<int>(
      arguments.integer("balance", 0, Estimate::kSlowestWin - 1).value_or(recipe.balance));
  readPlies(arguments, recipe);
  recipe.lookahead =
      static_cast<int>(arguments.integer("lookahead", 0, kMaxCells).value_or(recipe.lookahead));
  const Limits limits = limitsFrom(arguments, std::nullopt);
  if (limits.moveTime || limits.nodes || limits.depth) recipe.limits = limits;
  return recipe;
}

int printOpenings(const Arguments& arguments) {
  const int64_t count = arguments.integer("count", 1, kMaxOpenings).value_or(100);
  const bool json = wantsJson(arguments);
  const OpeningRecipe recipe = recipeFrom(arguments);
  OpeningMaker maker(recipe, engineOptionsFrom(arguments));
  ProgressLine progress;
  for (int64_t made = 0; made < count; ++made) {
    const std::optional<std::vector<Cell>> moves = maker.next();
    progress.erase();
    if (!moves) {
      printError(fmt::format("found only {} of {} openings; try more --plies, --balance or --depth",
                             made, count));
      return kExitCheckFailed;
    }
    const std::string text = moves->empty() ? "startpos" : toString(*moves);
    const std::string name = recipe.rule ? openingNameOf(recipe.game, *moves) : "";
    Json answer{{"position", text}};
    if (!name.empty()) answer["opening"] = name;
    printLine(json ? jsonLine(answer) : text + (name.empty() ? "" : "  # ") + name);
    progress.showCount("openings", made + 1, count);
  }
  return kExitDone;
}

}  // namespace

Command openingsCommand() {
  return {
      "openings",
      "",
      "make balanced openings for matches",
      "Prints openings for kinrow match, one a line. Each is a few random moves that a search\n"
      "finds balanced, and that stay so while the engine plays on. No two lead to the same board,\n"
      "even mirrored or rotated. The same seed gives the same openings, unless --movetime or\n"
      "--threads is used. Under --opening-rule, the first stones lie where the rule allows.",
      {"kinrow openings --game renju --count 500 --seed 7 > renju.txt"},
      {
          {"count", "N", "how many openings (default 100)"},
          {"plies", "N[-M]", "the moves in each (default 4-8, fewer on a small board)"},
          {"balance", "POINTS", "the largest score that counts as balanced (default 100)"},
          {"lookahead", "PLIES", "how far to play on (default 8, and 0 with gravity)"},
          kOpeningRuleOption,
          {"seed", "N", "picks the openings (default 0)"},
      },
      printOpenings,
  };
}

}  // namespace kinrow::match
