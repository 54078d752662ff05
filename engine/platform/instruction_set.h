#pragma once

#include <cstdint>
#include <string_view>

namespace kinrow {

/// The vector instructions that a kernel is compiled for. All give the same answers.
enum class InstructionSet : uint8_t { kPortable, kAvx2, kAvx512 };

/// The widest set that this processor runs.
InstructionSet bestInstructionSet();

/// Whether this processor has the later extensions of AVX-512, which count bits in one step.
bool hasVectorPopcount();

/// "portable", "avx2" or "avx512".
std::string_view toString(InstructionSet set);

/// Reads such a name. Throws Error for another, or for a set that this processor lacks.
InstructionSet parseInstructionSet(std::string_view name);

}  // namespace kinrow
