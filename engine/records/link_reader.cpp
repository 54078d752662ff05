#include "engine/records/link_reader.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow::records {
namespace {

std::optional<int> hexPairAt(std::string_view text, size_t at) {
  if (at + 2 > text.size()) return std::nullopt;
  uint8_t value = 0;
  const char* const end = text.data() + at + 2;
  if (std::from_chars(text.data() + at, end, value, 16).ptr != end) return std::nullopt;
  return value;
}

std::string percentDecoded(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::optional<int> byte = text[at] == '%' ? hexPairAt(text, at + 1) : std::nullopt;
    decoded += byte ? static_cast<char>(*byte) : text[at] == '+' ? ' ' : text[at];
    at += byte ? 2 : 0;
  }
  return decoded;
}

/// In either alphabet. A blank is a plus sign that the link did not escape.
std::string base64Decoded(std::string_view text) {
  constexpr std::string_view kDigits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string decoded;
  uint32_t bits = 0;
  int held = 0;
  for (const char c : text.substr(0, text.find('='))) {
    const size_t digit = kDigits.find(c == '-' || c == ' ' ? '+' : c == '_' ? '/' : c);
    if (digit == std::string_view::npos) throw Error("the game in the link is damaged");
    bits = bits << 6 | digit;
    held += 6;
    if (held < 8) continue;
    held -= 8;
    decoded += static_cast<char>(bits >> held);
  }
  return decoded;
}

std::optional<std::string> linkField(std::string_view link, std::string_view key) {
  for (const std::string_view field : splitWords(link, "?&#")) {
    if (field.starts_with(key) && field.substr(key.size()).starts_with('='))
      return percentDecoded(field.substr(key.size() + 1));
  }
  return std::nullopt;
}

LinkedGame readGameSolverLink(std::string_view link) {
  return {"connect4", linkField(link, "pos").value_or("")};
}

/// The link gives neither the size nor the rule.
LinkedGame readGomocalcLink(std::string_view link) {
  const size_t start = link.find("#/");
  return {"", start == std::string_view::npos ? "" : percentDecoded(link.substr(start + 2))};
}

/// A move is two hex digits: the column and the row, from 0 at the top left.
LinkedGame readRenjuPortalLink(std::string_view link) {
  const std::string hex = linkField(link, "mvs").value_or(linkField(link, "mv").value_or(""));
  LinkedGame linked{"renju", ""};
  for (size_t at = 0; at < hex.size(); at += 2) {
    const std::optional<int> move = hexPairAt(hex, at);
    if (!move) throw Error(quote(hex.substr(at, 2)) + " in the link is not a move");
    linked.text += fmt::format("{}{} ", static_cast<char>('a' + *move / 16), 15 - *move % 16);
  }
  return linked;
}

LinkedGame readPlayOkLink(std::string_view link) {
  const std::string game = linkField(link, "g").value_or("");
  if (game.starts_with("gm ") || game.starts_with("gm+")) return {"standard", game.substr(3)};
  if (game.starts_with("gm.")) return {"", base64Decoded(std::string_view(game).substr(3))};
  throw Error(
      "this PlayOK link holds no moves of Gomoku; save the game's text, and name that file");
}

struct LinkingSite {
  std::string_view host;
  LinkedGame (*read)(std::string_view link);
};

constexpr std::array kLinkingSites{LinkingSite{"connect4.gamesolver.org", readGameSolverLink},
                                   LinkingSite{"gomocalc.com", readGomocalcLink},
                                   LinkingSite{"renjuportal.com", readRenjuPortalLink},
                                   LinkingSite{"playok.com", readPlayOkLink}};

const LinkingSite* siteOfLink(std::string_view link) {
  if (const size_t scheme = link.find("://"); scheme < link.find_first_of("?#"))
    link.remove_prefix(scheme + 3);
  const std::string host = "." + toLower(link.substr(0, link.find_first_of("/?#")));
  const auto site = std::ranges::find_if(kLinkingSites, [&](const LinkingSite& known) {
    return host.ends_with("." + std::string(known.host));
  });
  return site == kLinkingSites.end() ? nullptr : &*site;
}

}  // namespace

bool looksLikeLink(std::string_view text) {
  return startsWithIgnoringCase(text, "http://") || startsWithIgnoringCase(text, "https://") ||
         siteOfLink(text) != nullptr;
}

LinkedGame readLink(std::string_view link) {
  if (const LinkingSite* const site = siteOfLink(link)) return site->read(link);
  // Kinrow's own page may be on any host.
  const std::string_view fragment = link.substr(std::min(link.find('#'), link.size()));
  if (const std::optional<std::string> game = linkField(fragment, "game"))
    return {*game, linkField(fragment, "position").value_or("")};
  std::string hosts;
  for (const LinkingSite& site : kLinkingSites) hosts.append(site.host) += ", ";
  throw Error("Kinrow fetches nothing, and reads only the links of " + hosts + "and its own page");
}

}  // namespace kinrow::records
