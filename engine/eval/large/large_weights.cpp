#include "engine/eval/large/large_weights.h"

namespace kinrow::large {

std::span<const Architecture> Architecture::all() {
  static constexpr std::array<Architecture, 7> kAll{{{"graph2", 1, 1, true, true, 2},
                                                     {"ray16", 1, 1, true, true},
                                                     {"conv16", 1, 1},
                                                     {"conv32", 2, 2},
                                                     {"conv48", 3, 3},
                                                     {"half32", 2, 1},
                                                     {"flat32", 2, 0}}};
  return kAll;
}

const Architecture* Architecture::named(std::string_view name) {
  const auto found = std::ranges::find(all(), name, &Architecture::name);
  return found != all().end() ? &*found : nullptr;
}

}  // namespace kinrow::large
