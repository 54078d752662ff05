#include <memory>

#include <fmt/core.h>

#include <functional>
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/engine.h"
#include "engine/json/answers.h"
#include "engine/prove/score.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/display/report_text.h"
#include "tools/platform/signals.h"
#include "tools/positions/position_operand.h"
#include "tools/positions/position_stream.h"

namespace kinrow {
namespace {

/// A weak solve gives only the score's sign.
std::string ponsScoreOf(const Verdict& verdict, const GameState& state, Goal goal) {
  if (verdict.isKnown() && goal == Goal::kOutcome) {
    return std::to_string(static_cast<int>(verdict.atLeast));
  }
  const std::optional<int> score = exactScoreOf(verdict, state.position().emptyCount());
  return score ? std::to_string(*score) : "unknown";
}

/// As they were given; but blanks between columns would make the score look like one more.
std::string ponsMovesOf(std::string_view text, const Game& game) {
  std::string moves(text);
  if (game.hasGravity() && game.width() <= 9 &&
      text.find_first_not_of("0123456789, \t") == std::string_view::npos) {
    std::erase_if(moves, std::not_fn(isDigit));
  }
  return moves;
}

/// Empty unless the deep solver is at work.
std::string describeProgress(const Report& report) {
  constexpr size_t kMostRepliesNamed = 8;
  if (!report.progress || report.progress->openReplies.empty()) {
    return "";
  }
  const auto& [provedPositions, nodesLeft, move, replies] = *report.progress;
  return fmt::format("; {} positions proved, {} {} open{}{}, perhaps {} nodes to go",
                     abbreviate(static_cast<double>(provedPositions)), replies.size(),
                     replies.size() == 1 ? "reply" : "replies",
                     move ? " after " + toString(*move) : "",
                     replies.size() <= kMostRepliesNamed ? " (" + toString(replies) + ")" : "",
                     abbreviate(nodesLeft));
}

std::string describeSolution(const Report& report, const Limits& limits) {
  std::string text = describeVerdict(report.verdict);
  if (report.isExhausted.value_or(false)) {
    text += report.verdict.isWin() ? ", the shortest " : ": there is no ";
    text += limits.only == Threats::kVcf ? "VCF" : "VCT";
  }
  if (report.verdict.isKnown() && !report.lines.empty()) {
    text += "  line: " + toString(report.lines.front().pv);
  }
  return text + describeProgress(report) + "  (" + describeEffort(report) + ")";
}

std::string provedSoFar(const Report& report) {
  return describeEffort(report) + ", so far: " + describeVerdict(report.verdict) +
         describeProgress(report);
}

/// The file that an option names, or "".
std::string outputFileOf(const Arguments& arguments, const std::string& option) {
  const std::optional<std::string> path = arguments.text(option);
  if (!path) return "";
  if (arguments.operands().empty()) throw Error("--" + option + " needs a POSITION");
  if (path->empty()) throw Error("--" + option + " needs the name of a file");
  return *path;
}

Limits solveLimitsFrom(const Arguments& arguments) {
  Limits limits = requestFrom(arguments).solveLimits();
  limits.certificateFile = outputFileOf(arguments, "certificate");
  limits.checkpointFile = outputFileOf(arguments, "checkpoint");
  limits.journalFile = outputFileOf(arguments, "journal");
  if (!limits.certificateFile.empty() && limits.certificateFile == limits.checkpointFile) {
    throw Error("--certificate and --checkpoint need different files");
  }
  if (!limits.journalFile.empty() && (limits.journalFile == limits.certificateFile ||
                                      limits.journalFile == limits.checkpointFile)) {
    throw Error("--journal needs a file of its own");
  }
  for (const std::vector<std::string>& paths : arguments.occurrences("join")) {
    limits.joinedJournals.insert(limits.joinedJournals.end(), paths.begin(), paths.end());
  }
  limits.shard = shardFrom(arguments);
  if ((arguments.has("shard") || arguments.has("join")) && limits.journalFile.empty()) {
    throw Error("--shard and --join need --journal FILE");
  }
  limits.force = arguments.has("force");
  limits.onWarning = printError;
  limits.cancel = &catchInterrupts();
  return limits;
}

int runSolve(const Arguments& arguments) {
  const std::string format = arguments.choice("format", {"text", "json", "pons"});
  Limits limits = solveLimitsFrom(arguments);
  limits.valueOnly = format == "pons";
  const bool certifies = !limits.certificateFile.empty();
  bool lacksCertificate = false;
  const int status =
      answerPositions(arguments, format, [&](const WorkerSettings& worker) -> Answerer {
        return [&, searcher = std::make_shared<EngineWithProgress>(worker, provedSoFar)](
                   const GameState& state, std::string_view text) {
          if (certifies && state.isOver())
            throw Error("the game is over, so there is nothing to certify");
          const Report report = searcher->run([&](Engine&, const ReportHandler& onProgress) {
            return searcher->withDatabase().search(state, limits, onProgress);
          });
          if (certifies) lacksCertificate = !report.verdict.isKnown();
          if (format == "text") return describeSolution(report, limits);
          if (format == "json") return jsonLine(json::searchAnswer(state, report));
          return ponsMovesOf(text, state.game()) + " " +
                 ponsScoreOf(report.verdict, state, limits.goal);
        };
      });
  if (!lacksCertificate) return status;
  printError("no certificate was written, as the outcome is not proved");
  return kExitCheckFailed;
}

}  // namespace

Command solveCommand() {
  return {
      "solve",
      "[POSITION]",
      "the proved value",
      "Proves who wins, for the side to move, and how soon. It runs until it is done, unless a\n"
      "limit is given. At a limit or at Ctrl-C it prints what it has proved so far.\n"
      "On a large board the length of a win is an upper bound, unless the win is short.\n"
      "Without a POSITION, it answers each line of stdin with one line.",
      {"kinrow solve startpos", "kinrow solve --game mnk:4x3:3 --weak startpos",
       "kinrow solve --game mnk:7x7:5 --certificate draw.proof startpos",
       "kinrow solve --game renju --only vcf i9e9f8h9i8h8j8e7h7g7j7i7k7l6g6e5i6f5g5",
       "kinrow solve --format pons 226744515337"},
      withPositionOptions(
          {{"format", "FORMAT", "text (the default), json, or pons: MOVES SCORE"},
           {"weak", "", "prove only win, draw or loss, without the distance"},
           {"only", "vcf|vct", "look only for a win by fours, or by fours and threes"},
           {"certificate", "FILE", "write the proof, for `kinrow verify`"},
           {"checkpoint", "FILE", "keep the work so far in FILE, and go on from it"},
           {"journal", "FILE", "keep the deep solver's proofs in FILE, and go on from them"},
           {"shard", "I/N", "work only on slice I of N of the first replies"},
           {"join", "JOURNAL...", "take in other journals, such as the shards'"},
           kForceOption,
           kDatabaseOption,
           {"no-shortcuts", "", "use no pairing, potential, domination, zone or symmetry"}}),
      runSolve};
}

}  // namespace kinrow
