#include "engine/json/request.h"

#include <limits>

#include <nlohmann/json.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/charset.h"

namespace kinrow::json {

Request Request::parse(std::string_view text) {
  const auto object = nlohmann::json::parse(text, nullptr, false);
  if (!object.is_object()) throw Error("a request is one JSON object, not " + quote(text));
  Fields fields;
  for (const auto& [key, value] : object.items()) {
    if (value.is_structured()) throw Error(quote(key) + " must be a string, a number or a boolean");
    if (value.is_null() || value == false) continue;
    fields[key] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return Request(std::move(fields));
}

std::string_view Request::text(const std::string& key) const {
  const auto found = fields_.find(key);
  return found == fields_.end() ? std::string_view() : found->second;
}

std::optional<int64_t> Request::integer(const std::string& key, int64_t min, int64_t max) const {
  return has(key) ? std::optional(parseInteger(keyPrefix_ + key, text(key), min, max))
                  : std::nullopt;
}

std::optional<Game> Request::game() const {
  return has("game") ? std::optional(Game::parse(text("game"))) : std::nullopt;
}

GameState Request::state(const Game& usualGame) const {
  return GameState::parse(text("position"), game(), usualGame);
}

Limits Request::limits() const {
  Limits limits;
  if (const auto time = integer("movetime", 0, std::numeric_limits<int>::max())) {
    limits.moveTime = Milliseconds(*time);
  }
  limits.nodes = integer("nodes", 0, std::numeric_limits<int64_t>::max());
  limits.depth = integer("depth", 0, kMaxCells);
  return limits;
}

std::optional<int> Request::lines() const {
  return integer("lines", 1, kMaxCells);
}

records::ReadSettings Request::readSettings() const {
  const std::string encoding(text("encoding"));
  if (has("encoding") && !isKnownCharset(encoding)) {
    throw Error(keyPrefix_ + "encoding must be a charset such as GBK or windows-1251, not " +
                quote(encoding));
  }
  records::ReadSettings settings{game(), has("zero-based"), has("variations"), encoding};
  if (!has("pairs")) return settings;
  if (text("pairs") != "offsets" && text("pairs") != "cells") {
    throw Error(keyPrefix_ + "pairs must be offsets or cells, not " + quote(text("pairs")));
  }
  settings.pairs =
      text("pairs") == "cells" ? records::ReadSettings::kCells : records::ReadSettings::kOffsets;
  return settings;
}

}  // namespace kinrow::json
