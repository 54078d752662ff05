#pragma once

// Written by kinrow-odds (see docs/proofs.md); do not edit.
// With seed 1 and 20000 nodes for each proof, from:
//   400 games of freestyle seed 2 nodes 1500 hash 1 weights d5742c2ab45fe15e
//   400 games of freestyle seed 3 nodes 2500 hash 1 weights 468b60a455833ea4

#include <array>

#include "engine/prove/vct/attack_features.h"

namespace kinrow {

/// What each feature adds to the log-odds of an attack, in hundredths.
// clang-format off
constexpr std::array<int, feature::kCount> kAttackOdds{
  -245,  -120,  -307,  -153,  -266,    40,  -138,  -333,    -6,    82,  -120,  -120,
   -76,     0,   -68,   -44,   -50,   -49,   -49,   -10,    14,     5,    38,   131,
    21,   128,     0,     0,   -48,     0,   -47,   -42,   -50,   -58,   -39,   -34,
   -36,   -12,    24,    56,    75,   156,   295,     0,   -34,    -5,    19,   -17,
   133,   -67,     0,    45,   176,   -88,    68,    83,    51,   -24,   -92,    58,
    77,    39,    20,     0,    15,     2,   -13,   -27,   -32,    18,     4,   -13,
   -20,    36,    92,    75,    47,   -33,   -58,    77,    47,    34,    33,  -114,
    56,    15,   104,    22,   -77,  -100,  -174,    11,   -19,    22,    15,   -37,
   -20,   -36,   -48,   -17,    34,    41,    -9,   -14,   -28,   -11,    14,    43,
    -2,   107,     0,    27,    30,    47,   149,   191,     0,    29,    21,  -306,
};
// clang-format on

}  // namespace kinrow
