#include "tools/match/summary.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/io/json.h"

namespace kinrow::match {
namespace {

std::string describeScore(const Score& score) {
  return fmt::format("+{} -{} ={}", score.wins, score.losses, score.draws);
}

std::string describeElo(const Rating& rating) {
  if (std::isinf(rating.error)) return fmt::format("{:+.1f}", rating.elo);
  return fmt::format("{:+.1f} +/- {:.1f}", rating.elo, rating.error);
}

std::vector<const Standing*> bestFirst(const Standings& standings) {
  std::vector<const Standing*> ranking;
  for (const Standing& standing : standings.engines()) ranking.push_back(&standing);
  std::ranges::stable_sort(ranking, std::greater(),
                           [](const Standing* standing) { return standing->score.share(); });
  return ranking;
}

/// The first column is flush left, and the others flush right.
std::string alignColumns(const std::vector<std::vector<std::string>>& rows) {
  std::vector<size_t> widths(rows.front().size());
  for (const auto& row : rows) {
    for (size_t at = 0; at < row.size(); ++at) widths[at] = std::max(widths[at], row[at].size());
  }
  std::string text;
  for (const auto& row : rows) {
    text += fmt::format("{}{:<{}}", text.empty() ? "" : "\n", row[0], widths[0]);
    for (size_t at = 1; at < row.size(); ++at) text += fmt::format("  {:>{}}", row[at], widths[at]);
  }
  return text;
}

std::string standingsTable(const Standings& standings) {
  std::vector<std::vector<std::string>> rows{
      {"Engine", "Games", "Score", "Elo", "Forfeits", "Played out", "ms/move", "max ms"}};
  for (const Standing* engine : bestFirst(standings)) {
    rows.push_back({engine->name, describeScore(engine->score),
                    fmt::format("{:.1f}%", 100 * engine->score.share()),
                    describeElo(engine->rating()), std::to_string(engine->forfeitCount()),
                    describeScore(engine->playedOut),
                    fmt::format("{:.1f}", engine->meanMilliseconds()),
                    fmt::format("{:.1f}", engine->longestTime.count())});
  }
  return alignColumns(rows);
}

std::string describeForfeits(const Standing& engine) {
  std::string causes;
  for (const auto& [ending, count] : engine.forfeits) {
    causes += fmt::format("{}{} {}", causes.empty() ? "" : ", ", nameOf(ending), count);
  }
  return fmt::format("\nForfeits by {}: {}", engine.name, causes);
}

std::string describeHeadToHead(const Standing& first, const Standing& second) {
  const Rating rating = first.rating();
  const Pentanomial& pairs = first.pairs;
  std::string text = fmt::format(
      "\n{} against {}: {} in {} games, Elo {}, LOS {:.1f}%"
      "\nPairs with 0, 0.5, 1, 1.5 and 2 points: {}, {}, {}, {}, {}",
      first.name, second.name, describeScore(first.score), first.score.games(), describeElo(rating),
      100 * rating.superiority, pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
  if (first.playedOut.games() < first.score.games()) {
    text += fmt::format("\nWithout forfeited games: {}", describeScore(first.playedOut));
    if (first.playedOut.games() > 0) text += ", Elo " + describeElo(rate(first.playedOut, {}));
  }
  return text;
}

std::string describeSprt(const Sprt& sprt, const Pentanomial& pairs) {
  const std::optional<std::string_view> decision = sprt.decision(pairs);
  return fmt::format(
      "\nThe test's bounds are in {} Elo\nSPRT [{}, {}]: LLR {:.2f} ({:.2f}, {:.2f}), {}",
      nameOf(sprt.model), sprt.elo0, sprt.elo1, sprt.logLikelihoodRatio(pairs), sprt.lowerBound(),
      sprt.upperBound(), decision ? fmt::format("{} accepted", *decision) : "undecided");
}

/// Infinity is written as null.
double toThousandths(double value) {
  return std::round(value * 1000) / 1000;
}

Json scoreJson(const Score& score, const Pentanomial& pairs) {
  const Rating rating = rate(score, pairs);
  Json json;
  json["games"] = score.games();
  json["wins"] = score.wins;
  json["losses"] = score.losses;
  json["draws"] = score.draws;
  json["elo"] = toThousandths(rating.elo);
  json["elo_error"] = toThousandths(rating.error);
  json["los"] = toThousandths(rating.superiority);
  return json;
}

Json resultsJson(const Standing& engine) {
  Json json = scoreJson(engine.score, engine.pairs);
  json["pentanomial"] = engine.pairs;
  json["without_forfeits"] =
      scoreJson(engine.playedOut,
                engine.playedOut.games() == engine.score.games() ? engine.pairs : Pentanomial());
  return json;
}

Json engineJson(const Standing& engine) {
  Json json;
  json["name"] = engine.name;
  json.update(resultsJson(engine));
  json["forfeits"] = engine.forfeitCount();
  Json& causes = json["forfeit_causes"] = Json::object();
  for (const auto& [ending, count] : engine.forfeits) causes[std::string(nameOf(ending))] = count;
  json["moves"] = engine.moves;
  json["mean_ms"] = toThousandths(engine.meanMilliseconds());
  json["max_ms"] = toThousandths(engine.longestTime.count());
  return json;
}

Json sprtJson(const Sprt& sprt, const Pentanomial& pairs) {
  const std::optional<std::string_view> decision = sprt.decision(pairs);
  Json json;
  json["elo0"] = sprt.elo0;
  json["elo1"] = sprt.elo1;
  json["model"] = nameOf(sprt.model);
  json["llr"] = toThousandths(sprt.logLikelihoodRatio(pairs));
  json["lower"] = toThousandths(sprt.lowerBound());
  json["upper"] = toThousandths(sprt.upperBound());
  json["accepted"] = decision ? Json(*decision) : Json();
  return json;
}

}  // namespace

std::string summaryText(const Standings& standings, const std::optional<Sprt>& sprt) {
  const std::vector<Standing>& engines = standings.engines();
  std::string notes;
  for (const Standing& engine : engines) {
    if (!engine.forfeits.empty()) notes += describeForfeits(engine);
  }
  if (engines.size() == 2) notes += describeHeadToHead(engines[0], engines[1]);
  if (sprt) notes += describeSprt(*sprt, engines[0].pairs);
  return standingsTable(standings) + (notes.empty() ? "" : "\n") + notes;
}

std::string summaryJson(const Standings& standings, const std::optional<Sprt>& sprt) {
  const Standing& first = standings.engines().front();
  Json json = resultsJson(first);
  json["games"] = standings.games();
  json["forfeits"] = standings.forfeits();
  if (sprt) json["sprt"] = sprtJson(*sprt, first.pairs);
  for (const Standing& engine : standings.engines()) json["engines"].push_back(engineJson(engine));
  return jsonLine(json);
}

std::string summaryLine(const Standings& standings, const std::optional<Sprt>& sprt) {
  const Standing& first = standings.engines().front();
  std::string line;
  if (standings.engines().size() == 2) {
    line = fmt::format("{}, Elo {}", describeScore(first.score), describeElo(first.rating()));
  } else {
    for (const Standing* engine : bestFirst(standings)) {
      line += fmt::format("{}{} {:.0f}%", line.empty() ? "" : ", ", engine->name,
                          100 * engine->score.share());
    }
  }
  if (sprt) line += fmt::format(", LLR {:.2f}", sprt->logLikelihoodRatio(first.pairs));
  if (standings.forfeits() > 0) line += fmt::format(", {} forfeited", standings.forfeits());
  return line;
}

}  // namespace kinrow::match
