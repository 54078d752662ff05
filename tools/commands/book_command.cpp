
#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/engine.h"
#include "tools/book/book_maker.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/platform/signals.h"

namespace kinrow {
namespace {

/// Solves the shard's positions that the book lacks, saving as it goes. Returns how many are left.
size_t solveMissing(BookMaker& book, int stones, const Arguments& arguments, StoredFile& file) {
  constexpr std::chrono::seconds kTimeBetweenSaves{30};
  const Shard shard = shardFrom(arguments);
  Options options = engineOptionsFrom(arguments);
  options.ownBook = !options.bookFile.empty();
  Engine engine(options);
  Limits limits = limitsFrom(arguments, std::nullopt);
  limits.cancel = &catchInterrupts();
  ProgressLine progress;
  auto saved = std::chrono::steady_clock::now();
  const std::vector<std::string> missing =
      book.missingWith(stones, [&](size_t run) { return shard.includes(run); });
  return book.solve(missing, engine, limits, [&](size_t done) {
    progress.showCount("positions", done, missing.size());
    if (std::chrono::steady_clock::now() - saved < kTimeBetweenSaves) return;
    file.tryReplace(book.encode(), printError);
    saved = std::chrono::steady_clock::now();
  });
}

int runBook(const Arguments& arguments) {
  const Game game = gameFrom(arguments).value_or(Game::parse("connect4"));
  const std::optional<std::string> path = arguments.text("out");
  if (!path) throw Error("book needs --out FILE");
  const auto stones =
      static_cast<int>(arguments.integer("stones", 0, game.cellCount()).value_or(8));

  BookMaker book(game);
  book.requireWithinLimit(stones);
  StoredFile file(*path, {"a Kinrow book", Book::kMagic}, reuseFrom(arguments));
  if (file.isResumed()) book.merge(Book::load(*path), *path);
  for (const std::string& other : arguments.operands()) book.merge(Book::load(other), other);
  // A file that cannot be written should be found out before the work, not after.
  file.replace(book.encode());

  const size_t left = solveMissing(book, stones, arguments, file);
  book.deriveBelow(stones);
  file.replace(book.encode());
  printLine(fmt::format("{} positions in {}{}", book.size(), *path,
                        left > 0 ? fmt::format("; {} are left for --resume", left) : ""));
  return kExitDone;
}

}  // namespace

Command bookCommand() {
  return {
      "book",
      "[BOOK...]",
      "compute a Connect Four opening book",
      "Solves every position of N stones, and works out the earlier ones from them. It starts\n"
      "from the entries of any BOOKs, which is how shards are joined. It saves twice a minute.\n"
      "A large --hash makes it much faster. Use the result with --book-file FILE.",
      {"kinrow book --game connect4:5x4 --stones 4 --out small.book"},
      {{"out", "FILE", "the book file"},
       {"stones", "N", "cover positions of up to N stones (default 8)"},
       {"resume", "", "continue the file"},
       kForceOption,
       kShardOption},
      runBook};
}

}  // namespace kinrow
