// The XML of the Renju International Federation's database: tables of players, tournaments and
// rules, and games that refer to them by id.

#include <algorithm>
#include <map>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/records/formats.h"
#include "engine/records/opening_tags.h"
#include "engine/records/replay.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tree_replay.h"

namespace kinrow::records {
namespace {

constexpr size_t kMaxXmlElements = 4'000'000;

class RifDatabase {
 public:
  explicit RifDatabase(pugi::xml_node root) {
    for (const pugi::xml_node table : root.children()) {
      if (std::string_view(table.name()) == "games") continue;
      for (const pugi::xml_node row : table.children()) {
        rows_[{row.name(), row.attribute("id").value()}] = row;
      }
    }
  }

  GameRecord read(pugi::xml_node game, const Reading& reading) const {
    const std::string rule = readableText(rowOf(game, "rule", "rule").attribute("name").value());
    const bool isGomoku = toLower(rule).find("gomoku") != std::string::npos;
    const char* const spec = isGomoku                                  ? "standard"
                             : rule.empty() && reading.settings().game ? ""
                                                                       : "renju";
    Replay replay{GameState(reading.gameFor({.rule = spec}))};
    for (const std::string_view word : splitWords(game.child_value("move"))) {
      replay.playWord(word, false);
    }
    const std::string_view score = trim(game.attribute("bresult").value());
    GameRecord record = replay.finish(score == "1"     ? Result::kXWins
                                      : score == "0"   ? Result::kOWins
                                      : score == "0.5" ? Result::kDraw
                                                       : Result::kOngoing);
    record.players = {playerOf(game, "black"), playerOf(game, "white")};
    record.comment = readableText(game.child_value("info"));

    GameTree tree = *treeOf(record);
    tree[kRoot].add(kOpeningRuleTag, rule);
    addAttributes(game, tree);
    record.tree = std::make_shared<const GameTree>(std::move(tree));
    return record;
  }

 private:
  pugi::xml_node rowOf(pugi::xml_node game, const char* attribute, std::string_view table) const {
    const auto found = rows_.find({table, game.attribute(attribute).value()});
    return found == rows_.end() ? pugi::xml_node() : found->second;
  }

  std::string playerOf(pugi::xml_node game, const char* colour) const {
    const pugi::xml_node player = rowOf(game, colour, "player");
    return readableName(fmt::format("{} {}", player.attribute("name").value(),
                                    player.attribute("surname").value()));
  }

  void addAttributes(pugi::xml_node game, GameTree& tree) const {
    const pugi::xml_node tournament = rowOf(game, "tournament", "tournament");
    tree[kRoot].add("EV", readableText(tournament.attribute("name").value()));
    tree[kRoot].add("DT", readableText(tournament.attribute("start").value()));
    tree[kRoot].add("RO", readableText(game.attribute("round").value()));
    tree[kRoot].add("ON",
                    readableText(rowOf(game, "opening", "opening").attribute("name").value()));
    for (const char* const name : {"id", "btime", "wtime"}) {
      const std::string value = readableText(game.attribute(name).value());
      if (!value.empty()) tree[kRoot].add(kForeignTag, fmt::format("{}:{}", name, value));
    }
    markSwaps(tree, game.attribute("swap").value());
    std::vector<Cell> offers;
    for (const std::string_view word : splitWords(game.attribute("alt").value(), " ,;")) {
      const std::optional<Cell> cell = parsePoint(word, tree.game());
      if (cell && isDigit(word[1]) && tree.game().contains(*cell)) offers.push_back(*cell);
    }
    markOffers(tree, offers);
  }

  /// By the element's name and its id.
  std::map<std::pair<std::string_view, std::string_view>, pugi::xml_node> rows_;
};

}  // namespace

void readRif(std::string_view text, Reading& reading) {
  if (static_cast<size_t>(std::ranges::count(text, '<')) > kMaxXmlElements) {
    throw Error(fmt::format("an XML file may have at most {} tags", kMaxXmlElements));
  }
  size_t line = 1;
  size_t counted = 0;
  const auto lineAt = [&](ptrdiff_t offset) {
    const size_t end = std::clamp<size_t>(std::max<ptrdiff_t>(offset, 0), counted, text.size());
    line += std::ranges::count(text.substr(counted, end - counted), '\n');
    counted = end;
    return line;
  };
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  const pugi::xml_node root = document.document_element();
  const pugi::xml_node games = root.child("games") ? root.child("games") : document.child("games");
  if (!games && (parsed || std::string_view(root.name()) != "database")) {
    throw Error("this is XML or HTML, but no RIF database; save the games as SGF");
  }
  if (!parsed) {
    throw Error(fmt::format("the XML is damaged in line {}: {}", lineAt(parsed.offset),
                            toLower(parsed.description())));
  }
  const RifDatabase database(root);
  for (const pugi::xml_node game : games.children("game")) {
    reading.at(lineAt(game.offset_debug()));
    reading.deliver([&] { return database.read(game, reading); });
  }
}

}  // namespace kinrow::records
