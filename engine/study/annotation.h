#pragma once

#include "engine/study/review.h"

namespace kinrow::study {

/// Is in the root of every annotated game, as its annotator.
constexpr std::string_view kAnnotator = "Kinrow review";

/// The game with all that its file held, each move's value and label as a comment, and the better
/// line as a variation wherever a move was worse than good.
records::GameRecord annotated(const GameReview& review);

}  // namespace kinrow::study
