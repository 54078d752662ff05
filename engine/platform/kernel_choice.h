#pragma once

#include <array>

#include "engine/platform/instruction_set.h"

namespace kinrow {

/// The widest build of a kernel that exists and that `set` allows.
template <class Function>
Function chooseKernel(InstructionSet set, const std::array<Function, 4>& builds) {
  auto index = static_cast<size_t>(set);
  if (set == InstructionSet::kAvx512 && hasVectorPopcount()) ++index;
  while (builds[index] == nullptr) --index;
  return builds[index];
}

}  // namespace kinrow

/// Picks among the builds of a function that Highway has compiled for each instruction set.
/// Highway's own dispatch is one setting for the whole process; this is one for each engine.
#define KINROW_CHOOSE_KERNEL(set, name)                                               \
  chooseKernel<decltype(&HWY_STATIC_DISPATCH(name))>(                                 \
      set, {&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name), \
            HWY_CHOOSE_AVX3_DL(name)})
