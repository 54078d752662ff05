#pragma once

#include "engine/prove/scheduler.h"
#include "engine/runtime/report.h"

namespace kinrow {

/// Looks only for the win by threats that `limits.only` names. The game must have no gravity, and
/// not be over. The report has a line if there is such a win.
Report findThreatWin(Scheduler& provers, const Position& position, const Limits& limits,
                     const ReportHandler& onProgress);

}  // namespace kinrow
