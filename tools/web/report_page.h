#pragma once

#include <span>
#include <string>

#include "engine/platform/stored_file.h"
#include "engine/study/review.h"

namespace kinrow::web {

constexpr FileKind kReportKind{"a review's report", " · Kinrow review</title>",
                               FileKind::kHeadBytes};

/// One HTML file that needs no other: the page's own board and graph, and the reviews as data.
/// There must be at least one review.
std::string reportPage(std::span<const study::GameReview> reviews);

}  // namespace kinrow::web
