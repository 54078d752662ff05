#include "tools/positions/position_stream.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/line_reader.h"
#include "engine/json/answers.h"
#include "engine/runtime/thread_pool.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/platform/signals.h"

namespace kinrow {
namespace {

/// How the text of a position is read and answered.
struct PositionFormat {
  std::string answer(const Answerer& answerer, std::string_view text, bool isFirst = false) const {
    text = isPons ? withoutScore(text, isFirst) : trim(text);
    const std::string_view position = text.empty() ? "startpos" : text;
    return answerer(GameState::parse(position, game, isPons ? ponsGame() : Game()), text);
  }

  static const Game& ponsGame() {
    static const Game connectFour = Game::parse("connect4");
    return connectFour;
  }

  /// The usual board scores 1. Another's score is not at hand, but columns are never taken for it,
  /// except for the 1 of a weak solve.
  bool mayScoreEmptyBoard(std::string_view score) const {
    if (score == "unknown" || score == "1") return true;
    if (!game || game == ponsGame()) return false;
    const auto isColumn = [&](char c) { return c >= '1' && c - '0' <= game->width(); };
    const bool isWideColumn = toInteger(score) > 0 && toInteger(score) <= game->width();
    return !game->hasGravity() || !(isWideColumn || std::ranges::all_of(score, isColumn));
  }

  /// Pons's test sets give the score after the moves, and so do our answers. That of the empty
  /// board, which only a first line can ask for, is one blank and the score.
  std::string_view withoutScore(std::string_view line, bool isFirst) const {
    const auto isScore = [](std::string_view word) {
      return word == "unknown" || (word.size() <= 4 && toInteger(word));
    };
    const std::string_view text = trim(line);
    const size_t blank = text.find_last_of(kBlanks);
    if (blank == std::string_view::npos) {
      const bool isLoneScore =
          isFirst && line.find_first_not_of(' ') == 1 && isScore(text) && mayScoreEmptyBoard(text);
      return isLoneScore ? "" : text;
    }
    const std::string_view moves = trim(text.substr(0, blank));
    // Among columns with blanks between them a number is one more, and a chess FEN ends in one.
    const bool mayEndInNumber = std::ranges::any_of(moves, isLetter)
                                    ? moves.ends_with("- 0")
                                    : !std::ranges::all_of(moves, isDigit);
    const std::string_view last = text.substr(blank + 1);
    return isScore(last) && !(mayEndInNumber && isDigit(last[0])) ? moves : text;
  }

  std::optional<Game> game;
  bool isPons;
  bool isJson;
};

/// Hands the lines of stdin to the threads, and prints their answers in the order of the lines.
class OrderedStream {
 public:
  explicit OrderedStream(const PositionFormat& positionFormat) : format_(positionFormat) {}

  /// One thread's work, to the end of the input.
  void serve(const Answerer& answerer) {
    uint64_t ticket = 0;
    while (const std::optional<InputLine> line = take(ticket)) {
      deliver(ticket, replyTo(*line, answerer));
    }
  }

  /// Makes the other threads give up, once one has failed.
  void abandon() {
    const std::scoped_lock lock(outputMutex_);
    failed_ = true;
    caughtUp_.notify_all();
  }

  int exitStatus() const { return sawBadLine_ ? kExitBadInput : kExitDone; }

 private:
  /// How far the threads may run ahead of one slow position.
  static constexpr uint64_t kMostWaiting = 4096;

  struct Reply {
    std::string text;
    std::string complaint;
  };

  std::optional<InputLine> take(uint64_t& ticket) {
    const std::scoped_lock lock(inputMutex_);
    while (!failed_ && !wasInterrupted()) {
      std::optional<InputLine> line = input_.next();
      if (!line) break;
      // To Pons's solver a blank line is the empty board. Further down a file it is only a gap.
      const bool isGap = trim(line->text).empty() && !line->tooLong;
      if (isGap && !(format_.isPons && line->number == 1)) continue;
      ticket = tickets_++;
      return line;
    }
    return std::nullopt;
  }

  Reply replyTo(const InputLine& line, const Answerer& answerer) const {
    try {
      if (line.tooLong) throw Error(LineReader::kTooLongCause);
      return {format_.answer(answerer, line.text, line.number == 1), {}};
    } catch (const Error& error) {
      return {format_.isJson ? jsonLine(json::errorAnswer(error.what())) : "error",
              "line " + std::to_string(line.number) + ": " + error.what()};
    }
  }

  void deliver(uint64_t ticket, Reply reply) {
    std::unique_lock lock(outputMutex_);
    caughtUp_.wait(lock, [&] { return ticket < printed_ + kMostWaiting || failed_; });
    waiting_.emplace(ticket, std::move(reply));
    for (; !waiting_.empty() && waiting_.begin()->first == printed_; ++printed_) {
      const Reply& next = waiting_.begin()->second;
      printLine(next.text);
      if (!next.complaint.empty()) printError(next.complaint);
      sawBadLine_ = sawBadLine_ || !next.complaint.empty();
      waiting_.erase(waiting_.begin());
    }
    caughtUp_.notify_all();
  }

  const PositionFormat& format_;
  std::mutex inputMutex_;
  LineReader input_{File::standardInput()};
  uint64_t tickets_ = 0;

  std::mutex outputMutex_;
  std::condition_variable caughtUp_;
  std::map<uint64_t, Reply> waiting_;
  uint64_t printed_ = 0;
  bool sawBadLine_ = false;
  std::atomic<bool> failed_ = false;
};

}  // namespace

EngineWithProgress::EngineWithProgress(const WorkerSettings& worker, Describe describeProgress)
    : engine_(worker.options),
      describeProgress_(worker.isAlone && ProgressLine::isSeen() ? describeProgress : nullptr) {
  using database::Database;
  if (worker.databasePath)
    database_ = std::make_unique<Database>(*worker.databasePath, Database::Mode::kCreate);
}

Report EngineWithProgress::run(const Search& search) {
  if (describeProgress_ == nullptr) return search(engine_, {});
  ProgressLine progress;
  return search(engine_, [&](const Report& report) {
    if (progress.isDue()) progress.show(describeProgress_(report));
  });
}

int answerPositions(const Arguments& arguments, std::string_view format,
                    const std::function<Answerer(const WorkerSettings&)>& makeAnswerer) {
  const PositionFormat positionFormat{gameFrom(arguments), format == "pons", format == "json"};
  Options options = engineOptionsFrom(arguments);
  if (!arguments.operands().empty()) {
    std::string text;
    for (const std::string& word : arguments.operands()) text.append(word) += ' ';
    printLine(
        positionFormat.answer(makeAnswerer({options, false, true, arguments.text("db")}), text));
    return kExitDone;
  }

  OrderedStream stream(positionFormat);
  // Positions side by side use the threads better than all the threads on each position.
  ThreadPool pool(std::min(options.threads, options.hashMegabytes), [&] { stream.abandon(); });
  options.hashMegabytes /= pool.size();
  options.threads = 1;
  std::vector<Answerer> answerers(pool.size());
  for (Answerer& answerer : answerers)
    answerer = makeAnswerer({options, true, pool.size() == 1, arguments.text("db")});
  pool.run([&](int worker) { stream.serve(answerers[worker]); });
  return stream.exitStatus();
}

}  // namespace kinrow
