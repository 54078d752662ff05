#include "engine/json/request.h"

#include <algorithm>
#include <limits>

#include <nlohmann/json.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/charset.h"
#include "engine/records/position_reader.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"

namespace kinrow::json {

void SearchOptions::applyTo(Engine& engine) const {
  Options options = engine.options();
  // Setting options asks the system for its memory, which takes longer than a short search.
  if (options.multiPv == lines && options.skillLevel == level && options.seed == seed) return;
  options.multiPv = lines;
  options.skillLevel = level;
  options.seed = seed;
  engine.setOptions(options);
}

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

void Request::requireOnly(std::string_view keys, std::string_view reader) const {
  const std::vector<std::string_view> known = splitWords(keys);
  const bool takesPosition = std::ranges::count(known, "position") > 0;
  for (const auto& [key, value] : fields_) {
    if (std::ranges::count(known, key) > 0) continue;
    if (takesPosition && (key == "zero-based" || key == "pairs")) continue;
    throw Error("unknown key " + quote(key) + "; " + std::string(reader) + " takes " +
                (keys.empty() ? "none" : "these: " + std::string(keys)));
  }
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
  if (has("game")) return Game::parse(text("game"));
  return has("opening-rule") ? std::optional(usualGameOf(*openingRule())) : std::nullopt;
}

std::optional<OpeningRule> Request::openingRule() const {
  return has("opening-rule") ? std::optional(parseOpeningRule(text("opening-rule"))) : std::nullopt;
}

GameState Request::state(const Game& usualGame) const {
  return records::readPosition(text("position"), readSettings(), usualGame).state;
}

records::GameRecord Request::record() const {
  records::GameRecord record = records::recordOf(state());
  record.players = {records::readableName(text("x")), records::readableName(text("o"))};
  record.comment = records::readableText(text("comment"));
  for (const Result result : {Result::kXWins, Result::kOWins, Result::kDraw}) {
    const bool isRecorded = toString(result) == text("result");
    if (isRecorded && record.result == Result::kOngoing) record.result = result;
  }
  return record;
}

Options Request::options() const {
  Options options;
  options.threads =
      static_cast<int>(integer("threads", 1, Options::kMaxThreads).value_or(options.threads));
  options.hashMegabytes = static_cast<int>(
      integer("hash", 1, Options::kMaxHashMegabytes).value_or(options.hashMegabytes));
  options.ownBook = !has("no-book");
  options.bookFile = text("book-file");
  options.weightsFile = text("weights");
  if (has("instructions")) options.instructions = parseInstructionSet(text("instructions"));
  options.moveOverhead = Milliseconds(0);
  return options;
}

SearchOptions Request::searchOptions() const {
  SearchOptions options;
  options.lines = lines().value_or(options.lines);
  options.level =
      static_cast<int>(integer("level", 0, Options::kFullStrength).value_or(options.level));
  options.seed = integer("seed", 0, std::numeric_limits<int64_t>::max()).value_or(0);
  return options;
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
  if (!has("defences")) return integer("lines", 1, kMaxCells);
  if (has("lines"))
    throw Error(keyPrefix_ + "defences values every move, and takes no " + keyPrefix_ + "lines");
  return kMaxCells;
}

Limits Request::solveLimits() const {
  Limits proof = limits();
  proof.goal = has("weak") ? Goal::kOutcome : Goal::kDistance;
  proof.shortcuts = !has("no-shortcuts");
  if (!has("only")) return proof;
  if (text("only") != "vcf" && text("only") != "vct") {
    throw Error(keyPrefix_ + "only must be vcf or vct, not " + quote(text("only")));
  }
  proof.only = text("only") == "vcf" ? Threats::kVcf : Threats::kVct;
  return proof;
}

records::ReadSettings Request::readSettings() const {
  const std::string encoding(text("encoding"));
  if (has("encoding") && !isKnownCharset(encoding)) {
    throw Error(keyPrefix_ + "encoding must be a charset such as GBK or windows-1251, not " +
                quote(encoding));
  }
  records::ReadSettings settings{game(), has("zero-based"), has("variations"), encoding};
  settings.fileName = text("file-name");
  if (!has("pairs")) return settings;
  if (text("pairs") != "offsets" && text("pairs") != "cells") {
    throw Error(keyPrefix_ + "pairs must be offsets or cells, not " + quote(text("pairs")));
  }
  settings.pairs =
      text("pairs") == "cells" ? records::ReadSettings::kCells : records::ReadSettings::kOffsets;
  return settings;
}

}  // namespace kinrow::json
