#include "tools/learning/parameter_trial.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/assertion.h"
#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {

ParameterTrial::ParameterTrial(std::span<const std::string> words, const Tunables& parameters,
                               uint64_t seed)
    : seeds_(seed) {
  constexpr int kLargestValue = 100'000;
  for (const std::string& word : words) {
    if (parameters.empty()) throw Error("--try needs a build with -DKINROW_TUNING=ON");
    const std::vector<std::string_view> parts = splitWords(word, "=:");
    if (parts.size() != 3) throw Error("--try takes NAME=FIRST:SECOND, not " + quote(word));
    const std::string name(parts[0]);
    if (!parameters.contains(name)) throw Error("no parameter is named " + quote(name));
    if (std::ranges::count(factors_, name, &Factor::name) > 0) {
      throw Error("--try names " + name + " twice");
    }
    const auto valueOf = [&](std::string_view text) {
      return static_cast<int>(parseInteger(name, text, -kLargestValue, kLargestValue));
    };
    factors_.push_back(
        {name, parameters.at(name), {valueOf(parts[1]), valueOf(parts[2])}, seeds_.next()});
  }
}

void ParameterTrial::addRival(const std::string& path) {
  KINROW_ASSERT(rival_.empty() && !path.empty());
  rival_ = path;
  factors_.push_back({path, nullptr, {}, seeds_.next()});
}

std::string ParameterTrial::spec() const {
  std::string text;
  for (const Factor& factor : factors_) {
    if (factor.parameter != nullptr) text += " " + factor.spec();
  }
  return text;
}

std::optional<Side> ParameterTrial::sideOfRival(uint32_t number) const {
  if (rival_.empty()) return std::nullopt;
  return factors_.back().sideWithSecond(number);
}

void ParameterTrial::prepare(uint32_t number, Side side) const {
  for (const Factor& factor : factors_) {
    if (factor.parameter == nullptr) continue;
    *factor.parameter = factor.values[side == factor.sideWithSecond(number) ? 1 : 0];
  }
}

void ParameterTrial::count(const SampleGame& game, const std::optional<match::Sprt>& sprt) {
  for (Factor& factor : factors_) {
    factor.score.add(match::halfPointsOf(factor.sideWithSecond(game.number), game.result));
    if (sprt && !factor.isDecided) factor.updateTest(*sprt);
  }
}

std::vector<std::string> ParameterTrial::describe() const {
  std::vector<std::string> lines;
  for (const Factor& factor : factors_) {
    const match::Rating rating = match::rate(factor.score, {});
    lines.push_back(fmt::format("{}: +{} -{} ={}, {:+.0f} +/- {:.0f} Elo{}", factor.spec(),
                                factor.score.wins, factor.score.losses, factor.score.draws,
                                rating.elo, rating.error, factor.test));
  }
  return lines;
}

Side ParameterTrial::Factor::sideWithSecond(uint32_t number) const {
  return Random(seed + number).below(2) == 0 ? kX : kO;
}

std::string ParameterTrial::Factor::spec() const {
  return parameter != nullptr ? fmt::format("{}={}:{}", name, values[0], values[1]) : name;
}

void ParameterTrial::Factor::updateTest(const match::Sprt& sprt) {
  // No two games share an opening, so each counts as a pair whose games ended alike.
  KINROW_ASSERT(sprt.model == match::EloModel::kLogistic);
  const match::Pentanomial games{score.losses, 0, score.draws, 0, score.wins};
  const std::optional<std::string_view> decision = sprt.decision(games);
  isDecided = decision.has_value();
  test = decision ? fmt::format("; {} accepted after {} games", *decision, score.games())
                  : fmt::format("; LLR {:.2f}", sprt.logLikelihoodRatio(games));
}

}  // namespace kinrow
