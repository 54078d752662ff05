
#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/engine.h"
#include "tools/book/book_maker.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/platform/signals.h"
#include "tools/verify/certificate.h"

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

int cutFromCertificate(const Arguments& arguments, const std::string& path) {
  if (!arguments.operands().empty() || arguments.has("stones") || arguments.has("resume") ||
      arguments.has("shard")) {
    throw Error("a book from a certificate takes no BOOK, --stones, --resume or --shard");
  }
  const std::string source = *arguments.text("certificate");
  const int64_t kilobytes =
      arguments.integer("size", 1, StrategyBook::kFormat.maxBytes / 1000).value_or(2000);
  const StoredFile file(path, {"a Kinrow book", StrategyBook::kFormat.magic},
                        {Reuse::kReplace, arguments.has("force")});
  const std::string bytes =
      StrategyBook::fromCertificate(verify::kFormat.read(source), source, kilobytes * 1000);
  if (const std::optional<Game> game = gameFrom(arguments))
    Book(bytes, source).requireGame(*game, source);
  file.replace(bytes);
  printLine(fmt::format("{} bytes in {}", bytes.size(), path));
  return kExitDone;
}

int runBook(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("out");
  if (!path) throw Error("book needs --out FILE");
  if (arguments.has("certificate")) return cutFromCertificate(arguments, *path);
  if (arguments.has("size")) throw Error("--size needs --certificate FILE");
  const Game game = gameFrom(arguments).value_or(Game::parse("connect4"));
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
      "compute an opening book",
      "Under gravity, solves every position of N stones, and works out the earlier ones from\n"
      "them. It starts from the entries of any BOOKs, which is how shards are joined. It saves\n"
      "twice a minute. A large --hash makes it much faster.\n"
      "Without gravity, it takes the hardest moves from the certificate of a first player's win.\n"
      "Use the result with --book-file FILE.",
      {"kinrow book --game connect4:5x4 --stones 4 --out small.book"},
      {{"out", "FILE", "the book file"},
       {"stones", "N", "cover positions of up to N stones (default 8)"},
       {"resume", "", "continue the file"},
       {"certificate", "FILE", "make it from this certificate"},
       {"size", "KB", "the most that such a book may take (default 2000)"},
       kForceOption,
       kShardOption},
      runBook};
}

}  // namespace kinrow
