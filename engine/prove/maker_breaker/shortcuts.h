#pragma once

namespace kinrow {

/// The arguments by which the provers skip work. Turning one off changes no verdict.
struct Shortcuts {
  bool pairing = true;
  bool potential = true;
  bool domination = true;
  bool zones = true;
  bool symmetry = true;

  static constexpr Shortcuts none() { return {false, false, false, false, false}; }
};

}  // namespace kinrow
