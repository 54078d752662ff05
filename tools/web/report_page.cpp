#include "tools/web/report_page.h"

#include <map>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/json/answers.h"
#include "engine/records/presentation.h"
#include "engine/records/svg_writer.h"
#include "engine/records/text_encoding.h"
#include "tools/display/review_text.h"
#include "tools/web/page_files.h"

namespace kinrow::web {
namespace {

/// The files as one text. Modules that share a script need not import from each other.
std::string joinedPageFiles(std::initializer_list<std::string_view> names) {
  std::string joined;
  for (const std::string_view name : names) {
    for (const std::string_view line : splitFields(pageFile(name).value_or(""), '\n')) {
      if (!line.starts_with("import ")) joined.append(line) += '\n';
    }
  }
  return joined;
}

/// JSON in which no name or comment can close the script element that holds it.
std::string reportData(std::span<const study::GameReview> reviews) {
  Json games = Json::array();
  for (const study::GameReview& review : reviews) {
    games.push_back({{"number", review.record.number},
                     {"board", json::boardAnswer(review.record)},
                     {"review", json::reviewAnswer(review)}});
  }
  std::string data;
  for (const char c : jsonLine(games)) {
    c == '<' || c == '>' ? data += fmt::format("\\u{:04x}", static_cast<int>(c)) : data += c;
  }
  return data;
}

std::string scriptlessReport(std::span<const study::GameReview> reviews) {
  std::string html;
  for (const study::GameReview& review : reviews) {
    html += fmt::format("{}<pre>{}</pre>\n", records::toSvg({&review.record, 1}),
                        records::escapeMarkup(reviewText(review, Painter(false))));
  }
  return html;
}

}  // namespace

std::string reportPage(std::span<const study::GameReview> reviews) {
  const records::GameRecord& first = reviews.front().record;
  const std::map<std::string_view, std::string> slots{
      {"title",
       records::escapeMarkup(records::playerOf(kX, first) + " – " + records::playerOf(kO, first))},
      {"icons", joinedPageFiles({"icons.svg"})},
      {"style", joinedPageFiles({"base.css", "panels.css", "board.css"})},
      {"script", joinedPageFiles({"dom.js", "model.js", "skins.js", "board.js", "graph.js",
                                  "panels.js", "report.js"})},
      {"data", reportData(reviews)},
      {"scriptless", scriptlessReport(reviews)},
  };
  // One pass, so that a slot's name inside a player's name is not filled in.
  std::string page;
  std::string_view rest = pageFile("report.html").value_or("");
  for (size_t open = rest.find("{{"); open != std::string_view::npos; open = rest.find("{{")) {
    const size_t close = rest.find("}}", open);
    page.append(rest.substr(0, open)) += slots.at(rest.substr(open + 2, close - open - 2));
    rest.remove_prefix(close + 2);
  }
  return page.append(rest);
}

}  // namespace kinrow::web
