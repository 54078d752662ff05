#pragma once

// Written by kinrow-odds (see docs/proofs.md); do not edit.
// With seed 1 and 20000 nodes for each proof, from:
//   141 games of freestyle seed 731 nodes 8000 hash 1 weights ce8daa5083551897
//   362 games of freestyle seed 730 nodes 8000 hash 1 weights ce8daa5083551897
//   400 games of freestyle seed 713 nodes 5000 hash 1 weights 56c9573fcbb2317c
//   400 games of renju seed 715 nodes 2500 hash 1 weights d604e94c92edd7f7

#include <array>

#include "engine/prove/vct/attack_features.h"

namespace kinrow {

/// What each feature adds to the log-odds of an attack, in hundredths.
// clang-format off
constexpr std::array<int, feature::kCount> kAttackOdds{
  -231,   -83,  -293,  -183,  -176,    58,  -128,  -263,    21,   118,   -83,   -83,
   -70,     0,   -55,   -32,   -35,   -36,   -49,   -14,    10,     3,    41,   110,
    35,   118,     0,     0,   -52,    -6,   -50,   -56,   -44,   -53,   -48,   -38,
   -44,   -14,    23,    63,    69,   162,   257,     0,   -32,     0,    19,   -32,
   124,   -66,    13,    57,   153,   -57,    69,    78,    49,   -24,  -106,    55,
    63,    28,     9,   -33,    18,     5,    -4,   -16,   -20,    24,     6,   -11,
    -3,    34,    66,    53,    26,   -36,   -82,    89,    63,    40,    39,  -150,
    65,    37,   112,    52,   -71,   -97,  -196,    30,     5,    19,     8,   -28,
   -12,   -44,   -23,   -24,    26,    27,     0,    -9,   -32,   -40,     2,    41,
    21,    77,     0,   -57,    38,    17,   171,   196,     0,    54,    42,  -348,
};
// clang-format on

}  // namespace kinrow
