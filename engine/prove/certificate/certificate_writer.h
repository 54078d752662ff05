#pragma once

#include <string>

#include "engine/prove/scheduler.h"

namespace kinrow {

/// The certificate of a proved outcome, for the side to move, of a position that is not over.
/// Throws Error if it is past a size limit or the search is stopped.
std::string writeCertificate(Scheduler& provers, const Position& position, Outcome outcome);

}  // namespace kinrow
