#pragma once

#include "engine/game/ruled_opening.h"
#include "engine/json/dispatch.h"

// An opening under a request's `opening-rule`, as far as its `steps` go.
namespace kinrow::json {

/// The position, and the next step: whose it is, and what it allows.
Json openingAnswer(const RuledOpening& opening);

Json queryOpening(const Request& request, std::string_view);

/// The engine takes the next step. The answer is the opening after that, with the step as `action`.
Json playOpeningStep(Engine& engine, const Request& request, const Watch& watch);

/// The same, for a server. It emits one answer.
Task openingStepTask(const Request& request, const Limits& limits);

}  // namespace kinrow::json
