#include "tools/learning/parameter_trial.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/random.h"
#include "engine/base/text.h"

namespace kinrow {

ParameterTrial::ParameterTrial(std::span<const std::string> words, const Tunables& parameters,
                               uint64_t seed) {
  constexpr int kLargestValue = 100'000;
  Random random(seed);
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
        {name, parameters.at(name), {valueOf(parts[1]), valueOf(parts[2])}, random.next(), {}});
  }
}

std::string ParameterTrial::spec() const {
  std::string text;
  for (const Factor& factor : factors_) text += " " + factor.spec();
  return text;
}

void ParameterTrial::prepare(uint32_t number, Side side) const {
  for (const Factor& factor : factors_) {
    *factor.parameter = factor.values[side == factor.sideWithSecond(number) ? 1 : 0];
  }
}

void ParameterTrial::count(const SampleGame& game) {
  for (Factor& factor : factors_) {
    factor.score.add(match::halfPointsOf(factor.sideWithSecond(game.number), game.result));
  }
}

std::vector<std::string> ParameterTrial::describe() const {
  std::vector<std::string> lines;
  for (const Factor& factor : factors_) {
    const match::Rating rating = match::rate(factor.score, {});
    lines.push_back(fmt::format("{}: +{} -{} ={}, {:+.0f} +/- {:.0f} Elo", factor.spec(),
                                factor.score.wins, factor.score.losses, factor.score.draws,
                                rating.elo, rating.error));
  }
  return lines;
}

Side ParameterTrial::Factor::sideWithSecond(uint32_t number) const {
  return Random(seed + number).below(2) == 0 ? kX : kO;
}

std::string ParameterTrial::Factor::spec() const {
  return fmt::format("{}={}:{}", name, values[0], values[1]);
}

}  // namespace kinrow
