#include "engine/base/instruction_set.h"

#include <array>

#include <hwy/targets.h>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {

InstructionSet bestInstructionSet() {
  // Asking the processor traps into the hypervisor on a virtual machine, so ask once.
  static const int64_t supported = hwy::SupportedTargets() & HWY_TARGETS;
  if ((supported & HWY_AVX3_DL) != 0) return InstructionSet::kAvx512;
  return (supported & HWY_AVX2) != 0 ? InstructionSet::kAvx2 : InstructionSet::kPortable;
}

std::string_view toString(InstructionSet set) {
  constexpr std::array<std::string_view, 3> kNames{"portable", "avx2", "avx512"};
  return kNames[static_cast<size_t>(set)];
}

InstructionSet parseInstructionSet(std::string_view name) {
  for (const auto set :
       {InstructionSet::kPortable, InstructionSet::kAvx2, InstructionSet::kAvx512}) {
    if (!equalsIgnoringCase(name, toString(set))) continue;
    if (set > bestInstructionSet()) throw Error("this processor cannot run " + quote(name));
    return set;
  }
  throw Error("the instruction set must be portable, avx2 or avx512, not " + quote(name));
}

}  // namespace kinrow
