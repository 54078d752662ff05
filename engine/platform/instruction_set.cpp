#include "engine/platform/instruction_set.h"

#include <array>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {

#ifdef __x86_64__

InstructionSet bestInstructionSet() {
  __builtin_cpu_init();
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  if (!avx2) return InstructionSet::kPortable;
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  return avx512 ? InstructionSet::kAvx512 : InstructionSet::kAvx2;
}

bool hasVectorPopcount() {
  return __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bitalg") &&
         __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vnni");
}

#else

InstructionSet bestInstructionSet() {
  return InstructionSet::kPortable;
}

bool hasVectorPopcount() {
  return false;
}

#endif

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
