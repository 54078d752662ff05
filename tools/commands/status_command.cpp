#include "engine/json/answers.h"
#include "protocol/board_picture.h"
#include "tools/commands/commands.h"
#include "tools/positions/position_operand.h"
#include "tools/positions/position_stream.h"

namespace kinrow {
namespace {

std::string statusAsKata(const GameState& state) {
  constexpr std::array<const char*, 4> kByResult{"-1", "1", "2", "0"};
  return kByResult[static_cast<size_t>(state.result())];
}

std::string statusAsJson(const GameState& state) {
  return jsonLine(json::statusAnswer(state));
}

std::string statusAsPicture(const GameState& state) {
  std::string picture;
  for (const std::string& row : drawBoard(state)) picture.append(row) += '\n';
  return picture + describeStatus(state);
}

int runStatus(const Arguments& arguments) {
  const std::string format = arguments.choice("format", {"text", "json", "kata"});
  return answerPositions(arguments, format, [&](const WorkerSettings& worker) -> Answerer {
    auto* describe = worker.isStream ? describeStatus : statusAsPicture;
    if (format != "text") describe = format == "json" ? statusAsJson : statusAsKata;
    return [describe](const GameState& state, std::string_view) { return describe(state); };
  });
}

}  // namespace

Command statusCommand() {
  return {
      "status",
      "[POSITION]",
      "who has won",
      "Draws the board, marks the winning line, and says who has won or who is to move.\n"
      "Without a POSITION, it answers each line of stdin with one line.",
      {"kinrow status a1 b1 b2 c1 c3", "kinrow status --game connect4 4453",
       "kinrow status --format kata '[[0,0,1],[0,1,2],[2,1,0]]'"},
      withPositionOptions({{"format", "FORMAT",
                            "text (the default), json, or kata: -1 ongoing, 1 x, 2 o, 0 draw"}}),
      runStatus};
}

}  // namespace kinrow
