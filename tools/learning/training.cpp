#include "tools/learning/training.h"

#include "engine/base/text.h"

namespace kinrow {

std::vector<std::string_view> architectureNames() {
  std::vector<std::string_view> names{kSmallArchitecture, kGravityArchitecture};
  for (const large::Architecture& known : large::Architecture::all()) names.push_back(known.name);
  return names;
}

void requireTrainable(std::string_view architecture, const Game& game, std::string_view path) {
  if (const std::optional<std::string> games = misfitOf(architecture, game)) {
    throw Error(quotePath(path) + " has games of " + game.spec() + ", but the architecture " +
                std::string(architecture) + " is for " + *games);
  }
}

bool canStartFrom(const Weights& start, std::string_view architecture) {
  const large::Architecture* const wanted = large::Architecture::named(architecture);
  const auto* const weights = std::get_if<large::Weights>(&start.values);
  if (wanted != nullptr && weights != nullptr) return wanted->contains(weights->architecture());
  return start.architecture() == architecture;
}

std::optional<Weights> train(const TrainingRun& run, std::string_view architecture,
                             const std::optional<Weights>& start) {
  const auto* const values = start ? &start->values : nullptr;
  const auto wrapped = [](const auto& trained) {
    return trained ? std::optional(Weights{*trained}) : std::nullopt;
  };
  if (const large::Architecture* const known = large::Architecture::named(architecture)) {
    return wrapped(large::train(run, *known, std::get_if<large::Weights>(values)));
  }
  if (architecture == kGravityArchitecture) {
    return wrapped(gravity::train(run, std::get_if<gravity::Weights>(values)));
  }
  return wrapped(small::train(run, std::get_if<small::Weights>(values)));
}

}  // namespace kinrow
