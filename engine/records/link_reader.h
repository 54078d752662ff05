#pragma once

#include <string>
#include <string_view>

namespace kinrow::records {

/// What a link to a position holds.
struct LinkedGame {
  /// The game that the site plays, as a spec; or empty.
  std::string game;

  /// A position, with columns counted from 1; or a whole record.
  std::string text;
};

bool looksLikeLink(std::string_view text);

/// Nothing is fetched. Throws Error for a link that does not hold its game.
LinkedGame readLink(std::string_view link);

}  // namespace kinrow::records
