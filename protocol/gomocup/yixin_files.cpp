#include "protocol/gomocup/yixin_files.h"

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/database/branches.h"
#include "engine/database/exporter.h"
#include "engine/game/canonical_form.h"
#include "engine/game/notation.h"
#include "engine/io/text_file.h"
#include "engine/platform/stored_file.h"
#include "engine/records/text_encoding.h"
#include "engine/records/tree_replay.h"
#include "engine/records/yixin_database.h"

namespace kinrow::protocol::yixin {
namespace {

using database::Database;
using records::Claim;

constexpr FileKind kTableKind{"a table of Kinrow's", "game,fen,mark,score,depth,bound,comment", 4};
constexpr FileKind kVariationsKind{"a list of Kinrow's", "# Kinrow's variations of ", 4};

/// One line, which no spreadsheet takes for a formula: `\n` is a line end, and a backslash keeps
/// the next character as it is.
std::string tableField(std::string_view comment) {
  std::string field = comment.find_first_of("=+-@\t") == 0 ? "\"\\" : "\"";
  for (const char c : comment) {
    if (c == '"' || c == '\\') field += c;
    c == '\n' ? field += "\\n" : field += c;
  }
  return field + '"';
}

std::string commentOfField(std::string_view field) {
  if (field.size() >= 2 && field.starts_with('"') && field.ends_with('"'))
    field = field.substr(1, field.size() - 2);
  std::string comment;
  for (size_t at = 0; at < field.size(); ++at) {
    const bool isPair =
        at + 1 < field.size() && (field[at] == '\\' || field.substr(at, 2) == "\"\"");
    at += isPair ? 1 : 0;
    comment += isPair && field[at] == 'n' ? '\n' : field[at];
  }
  return records::readableText(comment);
}

void importTableRow(std::string_view row, database::Importer& importer) {
  constexpr size_t kCommentColumn = 6;
  if (row.starts_with(kTableKind.mark)) return;
  const std::vector<std::string_view> fields = splitFields(row, ',');
  if (fields.size() <= kCommentColumn) throw Error(fmt::format("a row is {}", kTableKind.mark));
  const Position position = parseBoard(fields[1], Game::parse(fields[0]));
  const std::string claim = fmt::format("{} {} {} {}", fields[2].empty() ? "-" : fields[2],
                                        fields[3], fields[4], fields[5]);
  importer.addNote(position.game(), CanonicalForm(position).key(),
                   {Claim::parse(claim),
                    commentOfField(row.substr(fields[kCommentColumn].data() - row.data()))});
}

}  // namespace

database::ImportCounts importFile(Database& database, const std::string& path,
                                  const std::optional<Game>& game) {
  database::Importer importer(database);
  const File file(path, File::Mode::kRead);
  if (database::isDatabaseFile(path)) {
    Database other(path, Database::Mode::kExisting);
    importer.addAll(other);
  } else if (file.readAt(0, FileKind::kHeadBytes).find(kTableKind.mark) <= kTableKind.within) {
    forEachLine(path, [&](std::string_view row) { importTableRow(row, importer); });
  } else {
    records::ReadSettings settings{game};
    settings.fileName = path;
    const auto refuse = [](const records::BadRecord& bad) {
      throw Error(fmt::format("line {}: {}", bad.line, bad.cause));
    };
    records::readRecords(records::readRecordBytes(file), settings,
                         {std::bind_front(&database::Importer::add, &importer),
                          refuse,
                          {},
                          std::bind_front(&database::Importer::addNote, &importer)});
  }
  return importer.finish();
}

void writeTable(Database& database, const std::string& path, const std::optional<Game>& game) {
  const StoredFile file(path, kTableKind, {});
  std::string table = std::string(kTableKind.mark) + '\n';
  for (const Game& own : game ? std::vector{*game} : database.games()) {
    database.visitEntries(own, [&](const std::string& key, const database::Entry& entry) {
      const std::optional<Claim> claim = database::claimOf(entry);
      const bool hasLetter = claim && (isLetter(claim->mark) || claim->mark == '!');
      const std::string value =
          !claim ? ",,,"
                 : fmt::format("{},{},{},{}", hasLetter ? std::string(1, claim->mark) : "",
                               claim->score, claim->depth, static_cast<int>(claim->bound));
      table += fmt::format("{},{},{},{}\n", own.spec(), toFen(positionOfKey(own, key)), value,
                           tableField(entry.note.comment));
    });
  }
  file.replace(table);
}

void writeVariations(Database& database, const std::string& path, const Game& game) {
  const StoredFile file(path, kVariationsKind, {});
  std::string lines = fmt::format("{}{}\n", kVariationsKind.mark, game.spec());
  database::exportRecords(database, game, "lib", [&](const records::GameRecord& record) {
    records::walkTree(*record.tree, [&](records::NodeId node, const GameState& state) {
      if ((*record.tree)[node].firstChild == records::kNoNode && !record.isSetUp())
        lines += toString(state.moves()) + '\n';
    });
  });
  file.replace(lines);
}

void writeBranch(Database& database, const std::string& path, const Position& top) {
  const StoredFile file(path, {"a database", ""}, {Reuse::kRefuse});
  records::Notebook notes;
  database::visitBranch(database, top, [&](const std::string& key, const database::Entry& entry) {
    notes.add(top.game(), key, {database::claimOf(entry), entry.note.comment, entry.note.labels});
  });
  file.replace(records::toYixinDatabase(notes));
}

}  // namespace kinrow::protocol::yixin
