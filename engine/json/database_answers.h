#pragma once

#include "engine/database/explorer.h"
#include "engine/database/importer.h"
#include "engine/io/json.h"
#include "engine/study/deepening.h"

namespace kinrow::json {

Json explorationAnswer(const GameState& state, const database::Exploration& found);
Json importAnswer(const database::ImportCounts& counts);
Json deepeningAnswer(const study::DeepeningStep& step);

}  // namespace kinrow::json
