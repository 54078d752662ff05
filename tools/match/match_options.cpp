#include "tools/match/match_options.h"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "tools/match/gomocup_openings.h"
#include "tools/match/player.h"

namespace kinrow::match {
namespace {

/// How far a test goes that is given no --games.
constexpr uint64_t kLongestSprt = 1'000'000;

/// The options that stand for a setting of every engine, and then the words of --each.
std::vector<std::string> sharedSettingsFrom(const Arguments& arguments) {
  std::vector<std::string> words;
  for (const char* key :
       {"movetime", "nodes", "depth", "tc", "margin", "timeout", "threads", "hash"}) {
    if (const auto value = arguments.text(key)) words.push_back(fmt::format("{}={}", key, *value));
  }
  for (const char* option : {"book-file", "weights", "instructions"}) {
    if (!arguments.has(option)) continue;
    throw Error(
        fmt::format("--{0} is for an engine, not the match; give it arg=--{0}=VALUE", option));
  }
  if (arguments.has("no-book")) words.emplace_back("book=off");
  for (const std::vector<std::string>& each : arguments.occurrences("each")) {
    words.insert(words.end(), each.begin(), each.end());
  }
  return words;
}

std::vector<Opening> openingsFrom(const Arguments& arguments, const Plan& plan) {
  const bool anyGomocup =
      std::ranges::count(plan.engines, Protocol::kGomocup, &EngineSpec::protocol) > 0;
  const auto vet = [&](const Opening& opening) {
    if (anyGomocup) requireGomocupCanPlay(opening.start(plan.game));
    if (plan.openingRule) opening.under(*plan.openingRule, plan.game);
  };
  if (anyGomocup && plan.openingRule) {
    requireGomocupKnows(*plan.openingRule);
    if (arguments.has("openings"))
      throw Error("a Gomocup engine takes --openings or --opening-rule, not both");
  }
  std::vector<Opening> openings(1);
  vet(openings.front());
  const Pairs pairs = requestFrom(arguments).readSettings().pairs;
  if (const auto path = arguments.text("openings"))
    openings = readOpenings(*path, plan.game, pairs, vet);
  if (const auto seed = arguments.integer("seed", 0, std::numeric_limits<int64_t>::max())) {
    Random(*seed).shuffle(openings);
  }
  return openings;
}

}  // namespace

std::vector<Option> matchOptions() {
  return {
      {"engine", "KEY=VALUE...", "an engine and its settings; give two or more"},
      {"each", "KEY=VALUE...", "settings for every engine"},
      {"games", "N", "games between each two opponents (default: two for each opening)"},
      {"gauntlet", "", "the first engine meets the others, who do not meet each other"},
      {"tc", "SECONDS+INCREMENT", "a clock for each side, such as 10+0.1"},
      {"margin", "MS", "by how much a move may overstep its time (default 50)"},
      {"timeout", "MS", "the wait for a move that has no time limit (default 60000)"},
      {"openings", "FILE", "an opening a line: moves, a FEN or Piskvork offsets"},
      kOpeningRuleOption,
      kPairsOption,
      {"seed", "N", "shuffle the openings with this seed"},
      {"concurrency", "N", "games at a time (default 1)"},
      {"sprt", "ELO0 ELO1", "stop once the first engine is shown to gain ELO1 or only ELO0"},
      {"sprt-model", "NAME", "their Elo: logistic (the default), or normalized as in fishtest"},
      {"alpha", "P", "the test's chance of accepting ELO1 wrongly (default 0.05)"},
      {"beta", "P", "the test's chance of accepting ELO0 wrongly (default 0.05)"},
      {"every", "N", "print the standings after every N games"},
      {"out", "FILE", "append each finished game to this file, as JSON Lines"},
      {"resume", "", "play only the games that the --out file lacks"},
      {"sgf", "FILE", "also write the games as SGF"},
      {"pgn", "FILE", "also write the games as PGN"},
      kForceOption,
      kShardOption,
      {"report", "FILE...", "play nothing: merge these --out files and give their standings"},
  };
}

Plan planFrom(const Arguments& arguments) {
  const std::optional<Game> game = gameFrom(arguments);
  if (!game) throw Error("a match needs --game");
  const auto engines = arguments.occurrences("engine");
  if (engines.size() < 2 || engines.size() > records::kMaxMatchEngines) {
    throw Error(fmt::format("a match needs from 2 to {} engines, each given by --engine cmd=PATH",
                            records::kMaxMatchEngines));
  }
  Plan plan;
  plan.game = *game;
  plan.openingRule = requestFrom(arguments).openingRule();
  plan.engines = parseEngines(engines, sharedSettingsFrom(arguments));
  plan.pairings = pairEngines(engines.size(), arguments.has("gauntlet"));
  plan.shard = shardFrom(arguments);
  plan.openings = openingsFrom(arguments, plan);
  plan.gamesPerPairing =
      arguments.integer("games", 1, records::kMaxMatchGames)
          .value_or(arguments.has("sprt") ? kLongestSprt : 2 * plan.openings.size());
  if (plan.lastNumber() > records::kMaxMatchGames) {
    throw Error(fmt::format("a match may have at most {} games", records::kMaxMatchGames));
  }
  return plan;
}

std::optional<Sprt> sprtFrom(const Arguments& arguments) {
  constexpr double kWidestElo = 1000;
  if (!arguments.has("sprt")) return std::nullopt;
  const std::vector<std::string> bounds = arguments.occurrences("sprt").back();
  if (bounds.size() != 2) throw Error("--sprt takes two numbers, as in --sprt 0 5");
  Sprt sprt{parseDecimal("ELO0", bounds[0], -kWidestElo, kWidestElo),
            parseDecimal("ELO1", bounds[1], -kWidestElo, kWidestElo)};
  if (sprt.elo0 >= sprt.elo1) throw Error("in --sprt ELO0 ELO1, ELO0 must be the smaller");
  const auto chance = [&](const std::string& option, double usual) {
    const std::optional<std::string> text = arguments.text(option);
    return text ? parseDecimal("--" + option, *text, 1e-6, 0.4) : usual;
  };
  if (arguments.choice("sprt-model", {"logistic", "normalized", "normalised"}) != "logistic") {
    constexpr double kWidestNormalizedElo = 200;
    if (std::max(-sprt.elo0, sprt.elo1) > kWidestNormalizedElo) {
      throw Error(fmt::format("normalized bounds must lie within {} of 0", kWidestNormalizedElo));
    }
    sprt.model = EloModel::kNormalized;
  }
  sprt.alpha = chance("alpha", sprt.alpha);
  sprt.beta = chance("beta", sprt.beta);
  return sprt;
}

}  // namespace kinrow::match
