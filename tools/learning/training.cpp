#include "tools/learning/training.h"

namespace kinrow {

std::vector<std::string_view> architectureNames() {
  std::vector<std::string_view> names{kSmallArchitecture};
  for (const large::Architecture& known : large::Architecture::all()) names.push_back(known.name);
  return names;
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
  return wrapped(small::train(run, std::get_if<small::Weights>(values)));
}

}  // namespace kinrow
