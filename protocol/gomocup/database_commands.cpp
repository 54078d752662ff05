// The part of GomocupSession that carries out Yixin-Board's database commands.

#include <algorithm>
#include <filesystem>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/database/branches.h"
#include "engine/database/exporter.h"
#include "engine/records/text_encoding.h"
#include "protocol/gomocup/gomocup_session.h"
#include "protocol/gomocup/yixin_files.h"
#include "protocol/gomocup/yixin_marks.h"

namespace kinrow::protocol {
namespace {

using database::Database;
using database::Entry;
using records::Claim;

constexpr size_t kMaxCommentBytes = 1 << 16;

/// The fork sends it straight after a path that was picked in a dialog, with no line end between.
constexpr std::string_view kForksQuery = "yxquerydatabaseallt";

bool hasContent(const std::string& path) {
  std::error_code error;
  return std::filesystem::file_size(toPath(path), error) > 0 && !error;
}

/// Moves the comment's text up to its closing quote into `comment`. Returns what follows the quote.
std::optional<std::string> takeQuoted(std::string_view text, std::string& comment) {
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') return std::string(text.substr(at + 1));
    if (text[at] == '\\' && at + 1 < text.size()) ++at;
    if (comment.size() <= kMaxCommentBytes) comment += text[at];
  }
  return std::nullopt;
}

/// Which of the next positions `yxdeletedatabaseall FILTER` drops.
std::function<bool(const Entry&)> deletionFilter(const std::string& name, int steps) {
  if (std::ranges::count(std::array{"", "wl", "nonwl", "w", "l", "wlnostep", "wlinstep"}, name) ==
      0)
    throw Error("unknown filter " + quote(name));
  return [=](const Entry& entry) {
    const Claim claim = database::claimOf(entry).value_or(Claim());
    const bool isDecided = claim.mark == 'w' || claim.mark == 'l';
    const std::optional<int> plies = Estimate{claim.score}.matePlies();
    if (name == "w" || name == "l") return claim.mark == name[0];
    if (name == "wlnostep") return isDecided && !plies;
    if (name == "wlinstep") return isDecided && plies && std::abs(*plies) < steps;
    return name.empty() || isDecided == (name == "wl");
  };
}

}  // namespace

/// Null while the file does not exist, so that looking makes none.
Database* GomocupSession::existingDatabase() {
  if (!database_ && hasContent(databasePath_))
    database_ = std::make_unique<Database>(databasePath_, Database::Mode::kExisting);
  return database_.get();
}

Database& GomocupSession::readableDatabase() {
  if (existingDatabase() == nullptr)
    throw Error("the database " + quotePath(databasePath_) + " is empty");
  return *database_;
}

Database& GomocupSession::writableDatabase() {
  if (isDatabaseReadOnly_) throw Error("the database is set to read-only");
  if (!database_) database_ = std::make_unique<Database>(databasePath_, Database::Mode::kCreate);
  return *database_;
}

/// A database that fails, as on a full disk, is no reason to forfeit: the game goes on without it.
bool GomocupSession::tryWithDatabase(const std::function<void(Database&)>& work) {
  if (!usesDatabase_) return false;
  try {
    Database* const database = isDatabaseReadOnly_ ? existingDatabase() : &writableDatabase();
    if (database != nullptr) work(*database);
    return database != nullptr;
  } catch (const Error& error) {
    if (ended_) throw;
    client_.send(fmt::format("MESSAGE ignored: {}", error.what()));
    return usesDatabase_ = false;
  }
}

std::vector<Cell> GomocupSession::heedMarks(const GameState& state, std::vector<Cell> candidates) {
  std::vector<database::KnownMove> moves;
  if (!tryWithDatabase([&](Database& own) { moves = database::Knowledge(own, state).moves; }))
    return candidates;
  std::vector<Cell> forced;
  std::vector<Cell> allowed = candidates.empty() ? state.legalMoves() : candidates;
  const size_t before = allowed.size();
  for (const database::KnownMove& move : moves) {
    const char mark = move.entry && move.entry->note.claim ? move.entry->note.claim->mark : '\0';
    if (mark == '!' && std::ranges::count(allowed, move.line.move()) > 0)
      forced.push_back(move.line.move());
    if (mark == 'x') std::erase(allowed, move.line.move());
  }
  if (!forced.empty()) return forced;
  return allowed.empty() || allowed.size() == before ? candidates : allowed;
}

/// Nothing for a list that is no game, as while offers lie on the board.
std::optional<GameState> GomocupSession::stateOfList(const std::vector<std::string>& lines) const {
  GameState state(game());
  for (const std::string& line : lines) {
    const Cell move = grid().parseMove(line);
    if (state.isOver() || !(move == kPass ? state.game().isRenju() : state.position().isOpen(move)))
      return std::nullopt;
    state.play(move);
  }
  return state;
}

std::optional<Entry> GomocupSession::entryOf(const std::optional<GameState>& state) {
  if (!state || existingDatabase() == nullptr) return std::nullopt;
  return database_->find(state->game(), CanonicalForm(state->position()).key());
}

void GomocupSession::editNote(const std::optional<GameState>& state,
                              const std::function<void(records::Note&)>& change) {
  if (!state) return;
  // The fork sends the comment back whenever its box changes, which must not make a file.
  const records::Note before = entryOf(state).value_or(Entry()).note;
  records::Note after = before;
  change(after);
  if (after == before) return;
  Database& database = writableDatabase();
  database.transact([&] {
    database::storePath(database, *state);
    database.update(state->game(), CanonicalForm(state->position()).key(),
                    [&](Entry& entry) { change(entry.note); });
  });
}

void GomocupSession::tellDatabase(std::string_view text) {
  client_.sendLines(fmt::format("MESSAGE DATABASE {}", text));
}

void GomocupSession::showMarks(const std::optional<GameState>& state) {
  database::Exploration found;
  if (state && existingDatabase() != nullptr) found = database::explore(*database_, *state);
  tellDatabase("REFRESH");
  for (const std::string& line : yixin::cellLines(found, grid(), isFork())) tellDatabase(line);
  tellDatabase("DONE");
}

void GomocupSession::showComment(const std::optional<GameState>& state) {
  tellDatabase(yixin::commentLines(entryOf(state).value_or(Entry()).note.comment));
}

void GomocupSession::queryMarks(std::string_view) {
  showMarks(stateOfList(readBlock()));
}

void GomocupSession::queryMarksAndComment(std::string_view) {
  hasSeenFork_ = true;
  const std::optional<GameState> state = stateOfList(readBlock());
  showMarks(state);
  showComment(state);
}

void GomocupSession::queryRecord(std::string_view) {
  tellDatabase(yixin::recordLine(entryOf(stateOfList(readBlock()))));
}

void GomocupSession::queryComment(std::string_view) {
  showComment(stateOfList(readBlock()));
}

/// What a person sets is a claim, so a proof stays as it is.
void GomocupSession::editRecord(std::string_view arguments) {
  const std::optional<GameState> state = stateOfList(readBlock());
  const std::vector<std::string_view> words = splitWords(arguments);
  if (words.size() != 4) throw Error("a record is edited by: mask tag value depth");
  const int64_t mask = parseInteger("the mask", words[0], 0, 7);
  const int64_t tag = parseInteger("the tag", words[1], -1, '~');
  const auto value = static_cast<int>(parseInteger("the value", words[2], -INT16_MAX, INT16_MAX));
  const auto depth = static_cast<int>(parseInteger("the depth", words[3], -kMaxCells, kMaxCells));
  editNote(state, [&](records::Note& note) {
    Claim claim = note.claim.value_or(Claim());
    if ((mask & 1) != 0)
      claim.mark = tag > ' ' && tag != '-' ? toLower(static_cast<char>(tag)) : '\0';
    if ((mask & 2) != 0) claim = {claim.mark, value, claim.depth, Claim::kExact};
    if ((mask & 4) != 0) claim.depth = depth;
    note.claim = claim == Claim() ? std::nullopt : std::optional(claim);
  });
  tellDatabase(yixin::recordLine(entryOf(state)));
}

void GomocupSession::markBestMove(std::string_view) {
  editNote(stateOfList(readBlock()), [](records::Note& note) {
    note.claim.emplace(note.claim.value_or(Claim())).mark = '!';
  });
}

void GomocupSession::unmarkBestMove(std::string_view) {
  editNote(stateOfList(readBlock()), [](records::Note& note) {
    if (note.claim && note.claim->mark == '!') note.claim->mark = '\0';
  });
}

/// The list begins straight after the closing quote.
void GomocupSession::editComment(std::string_view) {
  std::string comment;
  const size_t open = currentText_.find('"');
  std::optional<std::string> rest =
      open == std::string::npos ? "" : takeQuoted(currentText_.substr(open + 1), comment);
  while (!rest) {
    const uint64_t previous = client_.currentLine();
    const std::optional<InputLine> line = client_.receive();
    ended_ = !line;
    if (ended_) throw Error("the comment has no closing quote");
    // Blank lines are not delivered, but they are counted.
    if (comment.size() <= kMaxCommentBytes)
      comment.append(std::min<uint64_t>(line->number - previous, kMaxCommentBytes), '\n');
    rest = takeQuoted(line->text, comment);
  }
  std::vector<std::string> lines;
  if (!equalsIgnoringCase(trim(*rest), "done")) {
    lines = readBlock();
    if (!trim(*rest).empty()) lines.insert(lines.begin(), *rest);
  }
  if (comment.size() > kMaxCommentBytes) throw Error("a comment may hold at most 64 kB");
  editNote(stateOfList(lines),
           [&](records::Note& note) { note.comment = records::readableText(comment); });
}

void GomocupSession::editLabel(std::string_view arguments) {
  const std::optional<GameState> state = stateOfList(readBlock());
  const std::string_view place = arguments.substr(0, arguments.find_first_of(kBlanks));
  const Cell cell = grid().parse(place);
  const std::string text = records::readableText(arguments.substr(place.size()));
  editNote(state, [&](records::Note& note) {
    const Cell image = CanonicalForm(state->position()).toImage(cell);
    text.empty() ? void(note.labels.erase(image)) : void(note.labels[image] = text);
  });
}

void GomocupSession::deleteRecord(std::string_view) {
  const std::optional<GameState> state = stateOfList(readBlock());
  if (entryOf(state))
    writableDatabase().erase(state->game(), CanonicalForm(state->position()).key());
}

void GomocupSession::deleteBranches(std::string_view arguments) {
  constexpr std::string_view kDeeper = "recursive";
  const std::optional<GameState> state = stateOfList(readBlock());
  std::string name;
  int steps = 0;
  for (const std::string_view word : splitWords(arguments)) {
    isDigit(word[0])
        ? void(steps = static_cast<int>(parseInteger("the steps", word, 0, Estimate::kWin)))
        : void(name += toLower(word));
  }
  const bool looksDeeper = name.ends_with(kDeeper);
  const auto filter =
      deletionFilter(name.substr(0, name.size() - (looksDeeper ? kDeeper.size() : 0)), steps);
  if (state && existingDatabase() != nullptr)
    database::eraseBranches(writableDatabase(), state->position(), filter, looksDeeper);
  showMarks(state);
}

/// Carries out a command whose path is on the next line.
void GomocupSession::withPath(const std::function<void(const std::string&)>& work) {
  const std::optional<InputLine> line = client_.receive();
  if (!line) return;
  std::string path(trim(line->text));
  const bool isJoined = path.ends_with(kForksQuery);
  if (isJoined) path.resize(path.size() - kForksQuery.size());
  try {
    work(path);
  } catch (const Error& error) {
    client_.send(fmt::format("ERROR {}", error.what()));
  }
  if (isJoined) queryMarksAndComment({});
}

/// Another program's file is never written to. What it holds goes into one of ours beside it.
void GomocupSession::openDatabase(std::string_view) {
  withPath([&](const std::string& path) {
    const bool isForeign = hasContent(path) && !database::isDatabaseFile(path);
    const std::string own = isForeign ? path + ".kdb" : path;
    const bool isNew = !hasContent(own);
    auto database = std::make_unique<Database>(own, Database::Mode::kCreate);
    if (isForeign && (isNew || database->games().empty()))
      yixin::importFile(*database, path, std::nullopt);
    if (isForeign)
      client_.send(fmt::format("MESSAGE {} stays as it is; the work is kept in {}", quotePath(path),
                               quotePath(own)));
    database_ = std::move(database);
    databasePath_ = own;
    if (!isFork()) return;
    tellDatabase("LOAD START " + databasePath_);
    tellDatabase("LOAD DONE");
  });
}

/// Each change is in the file already.
void GomocupSession::saveDatabase(std::string_view) {
  if (existingDatabase() == nullptr) return;
  tellDatabase("SAVE START " + databasePath_);
  tellDatabase("SAVE DONE");
}

void GomocupSession::importIntoDatabase(std::string_view) {
  withPath([&](const std::string& path) {
    const database::ImportCounts counts = yixin::importFile(writableDatabase(), path, game());
    client_.send(
        fmt::format("MESSAGE imported {} games and {} positions", counts.games, counts.positions));
  });
}

void GomocupSession::exportTable(std::string_view) {
  withPath([&](const std::string& path) { yixin::writeTable(readableDatabase(), path, game()); });
}

void GomocupSession::exportWholeTable(std::string_view) {
  withPath(
      [&](const std::string& path) { yixin::writeTable(readableDatabase(), path, std::nullopt); });
}

void GomocupSession::exportVariations(std::string_view) {
  withPath(
      [&](const std::string& path) { yixin::writeVariations(readableDatabase(), path, game()); });
}

void GomocupSession::exportBranch(std::string_view) {
  withPath([&](const std::string& path) {
    yixin::writeBranch(readableDatabase(), path, stones().toState(game()).position());
  });
}

void GomocupSession::checkDatabase(std::string_view) {
  const std::vector<std::string> faults =
      existingDatabase() != nullptr ? database_->faults() : std::vector<std::string>();
  client_.send(faults.empty()
                   ? "MESSAGE the database is sound"
                   : "MESSAGE the database is damaged; open a new one and merge it in: " +
                         faults.front());
}

}  // namespace kinrow::protocol
