#include "engine/eval/network.h"

namespace kinrow {

std::unique_ptr<const Network> makeNetwork(const Weights& weights, InstructionSet instructions) {
  if (const auto* const values = std::get_if<small::Weights>(&weights.values)) {
    return std::make_unique<Network>(std::in_place_type<small::Network>, *values, instructions);
  }
  if (const auto* const values = std::get_if<gravity::Weights>(&weights.values)) {
    return std::make_unique<Network>(std::in_place_type<gravity::Network>, *values, instructions);
  }
  return std::make_unique<Network>(std::in_place_type<large::Network>,
                                   std::get<large::Weights>(weights.values), instructions);
}

}  // namespace kinrow
