#pragma once

#include <string>

#include "engine/base/error.h"
#include "engine/records/match_file.h"

namespace kinrow::match {

using records::Ending;

/// An engine's misbehaviour. The message goes on from the engine's name: "exited with status 3".
class Forfeit : public Error {
 public:
  Forfeit(Ending ending, const std::string& message) : Error(message), ending_(ending) {}

  static Forfeit illegalMove(const std::string& cause) {
    return {Ending::kIllegalMove, "played an illegal move: " + cause};
  }

  Ending ending() const { return ending_; }

 private:
  Ending ending_;
};

/// Thrown out of a wait for an engine once the match is stopping. The game is dropped.
struct Cancelled {};

}  // namespace kinrow::match
