#include "tools/positions/position_stream.h"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"
#include "engine/json/answers.h"
#include "engine/runtime/thread_pool.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/platform/signals.h"
#include "tools/positions/board_gatherer.h"
#include "tools/positions/position_operand.h"

namespace kinrow {
namespace {

/// How the text of a position is read and answered.
struct PositionFormat {
  std::string answerLine(const Answerer& answerer, const InputLine& line) const {
    const std::string_view text =
        isPons ? withoutScore(line.text, line.number == 1) : trim(line.text);
    const records::TypedPosition typed = records::readPosition(text, settings, usualGame());
    return answer(answerer, typed, text, typed.isGuessed && !typed.isPlain);
  }

  std::string answerOperands(const Answerer& answerer, const Arguments& arguments) const {
    const std::string whole = positionTextOf(arguments.operands());
    const std::vector<std::string> words =
        isPons ? std::vector{std::string(withoutScore(whole, false))} : arguments.operands();
    const records::TypedPosition typed = positionFrom(words, arguments, usualGame());
    const bool isDefault = typed.isPlain && typed.state.game() == Game();
    return answer(answerer, typed, trim(positionTextOf(words)), typed.isGuessed && !isDefault);
  }

  std::string answer(const Answerer& answerer, const records::TypedPosition& typed,
                     std::string_view text, bool namesGame) const {
    // Pons's format gives the position back, and must stay one line.
    const bool isBroken = isPons && text.find('\n') != std::string_view::npos;
    std::string reply = answerer(typed.state, isBroken ? toFen(typed.state.position()) : text);
    if (!namesGame || !isText) return reply;
    const std::string note = "game: " + typed.state.game().spec() + " (guessed)";
    return reply.find('\n') == std::string::npos ? reply + "  " + note : note + "\n" + reply;
  }

  Game usualGame() const { return isPons ? ponsGame() : Game(); }

  static const Game& ponsGame() {
    static const Game connectFour = Game::parse("connect4");
    return connectFour;
  }

  /// The usual board scores 1. Another's score is not at hand, but columns are never taken for it,
  /// except for the 1 of a weak solve.
  bool mayScoreEmptyBoard(std::string_view score) const {
    if (score == "unknown" || score == "1") return true;
    const std::optional<Game>& game = settings.game;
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

  records::ReadSettings settings;
  bool isText;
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
    while (const std::optional<InputItem> item = take(ticket)) {
      deliver(ticket, replyTo(*item, answerer));
    }
  }

  /// Makes the other threads give up, once one has failed.
  void abandon() {
    const std::scoped_lock lock(outputMutex_);
    failed_ = true;
    caughtUp_.notify_all();
  }

  int exitStatus() const { return lastComplaint_.empty() ? kExitDone : kExitBadInput; }

 private:
  /// How far the threads may run ahead of one slow position.
  static constexpr uint64_t kMostWaiting = 4096;

  struct Reply {
    std::string text;
    std::string complaint;
  };

  std::optional<InputItem> take(uint64_t& ticket) {
    const std::scoped_lock lock(inputMutex_);
    while (!failed_ && !wasInterrupted()) {
      std::optional<InputItem> item = input_.next();
      if (!item) break;
      const InputLine& line = item->line;
      // To Pons's solver a blank line is the empty board. Further down a file it is only a gap.
      const bool isGap = trim(line.text).empty() && !line.tooLong;
      if (isGap && !(format_.isPons && line.number == 1)) continue;
      ticket = tickets_++;
      return item;
    }
    return std::nullopt;
  }

  Reply replyTo(const InputItem& item, const Answerer& answerer) const {
    const InputLine& line = item.line;
    try {
      if (line.tooLong) throw Error(LineReader::kTooLongCause);
      return {format_.answerLine(answerer, line), {}};
    } catch (const Error& error) {
      const bool isOfBoard = !item.boardFault.empty();
      const std::string cause = isOfBoard ? item.boardFault : error.what();
      const std::string place = isOfBoard ? item.boardLines : "line " + std::to_string(line.number);
      return {format_.isJson ? jsonLine(json::errorAnswer(cause)) : "error", place + ": " + cause};
    }
  }

  void deliver(uint64_t ticket, Reply reply) {
    std::unique_lock lock(outputMutex_);
    caughtUp_.wait(lock, [&] { return ticket < printed_ + kMostWaiting || failed_; });
    waiting_.emplace(ticket, std::move(reply));
    for (; !waiting_.empty() && waiting_.begin()->first == printed_; ++printed_) {
      const Reply& next = waiting_.begin()->second;
      printLine(next.text);
      if (!next.complaint.empty() && next.complaint != lastComplaint_) {
        lastComplaint_ = next.complaint;
        printError(lastComplaint_);
      }
      waiting_.erase(waiting_.begin());
    }
    caughtUp_.notify_all();
  }

  const PositionFormat& format_;
  std::mutex inputMutex_;
  BoardGatherer input_{File::standardInput(), format_.settings};
  uint64_t tickets_ = 0;

  std::mutex outputMutex_;
  std::condition_variable caughtUp_;
  std::map<uint64_t, Reply> waiting_;
  uint64_t printed_ = 0;
  std::string lastComplaint_;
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
  const PositionFormat positionFormat{requestFrom(arguments).readSettings(), format == "text",
                                      format == "pons", format == "json"};
  Options options = engineOptionsFrom(arguments);
  if (!arguments.operands().empty()) {
    printLine(positionFormat.answerOperands(
        makeAnswerer({options, false, true, arguments.text("db")}), arguments));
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
