#include "protocol/gomocup/yixin.h"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include "engine/base/text.h"
#include "engine/platform/machine.h"
#include "engine/runtime/options.h"
#include "engine/study/move_value.h"

namespace kinrow::protocol::yixin {
namespace {

constexpr std::string_view kAlone =
    "yxblockpathreset yxdraw yxforbid yxprintfeature yxresign yxshowhashusage";
constexpr std::string_view kBeforeAPath = "yxhashdump yxhashload";
constexpr std::string_view kBeforeABlock = "yxblockpath yxblockpathundo";

// The bits of show_detail. The original GUI would take the second kind's lines for moves.
constexpr int kLiveMarksBit = 1;
constexpr int kWinRatesBit = 2;

void addLiveMarks(const Report& report, const Grid& grid, std::vector<std::string>& texts) {
  const auto add = [&](const std::string& mark) { texts.push_back("MESSAGE REALTIME " + mark); };
  add("REFRESH");
  for (const Line& line : report.lines) {
    const std::string cell = grid.format(line.move());
    add("POS " + cell);
    add("DONE " + cell);
    if (line.score.matePlies().value_or(0) < 0) add("LOSE " + cell);
  }
  const Line& best = report.lines.front();
  add("BEST " + grid.format(best.move()));
  add(fmt::format("VAL {}", best.score.points));
  add("PV " + toString(best.pv));
}

void addWinRates(const Report& report, const Grid& grid, std::vector<std::string>& texts) {
  for (size_t index = 0; index < report.lines.size(); ++index) {
    const Line& line = report.lines[index];
    texts.insert(
        texts.end(),
        {fmt::format("INFO PV {}", index), fmt::format("INFO NUMPV {}", report.lines.size()),
         fmt::format("INFO DEPTH {}", report.depth), "INFO EVAL " + formatScore(line.score),
         fmt::format("INFO WINRATE {:.3f}", study::winProbabilityOf(line)),
         "INFO BESTLINE " + grid.format(line.pv), "INFO PV DONE"});
  }
}

}  // namespace

std::optional<Payload> payloadOfUnsupported(std::string_view command) {
  const auto isIn = [&](std::string_view list) {
    return std::ranges::count(splitWords(list), command) > 0;
  };
  if (isIn(kAlone)) return Payload::kNothing;
  if (isIn(kBeforeAPath)) return Payload::kOneLine;
  if (isIn(kBeforeABlock)) return Payload::kBlock;
  return std::nullopt;
}

std::vector<std::string> describeMachine() {
  const int threads = std::min(usableProcessors(), Options::kMaxThreads);
  const auto kilobytes = static_cast<int64_t>(usableMemoryBytes() / 1024);
  const auto largestTable = static_cast<uint64_t>(
      std::clamp<int64_t>(kilobytes / 2, 1024, int64_t{Options::kMaxHashMegabytes} * 1024));
  return {fmt::format("MESSAGE INFO MAX_THREAD_NUM {}", threads),
          fmt::format("MESSAGE INFO MAX_HASH_SIZE {}", std::bit_width(largestTable) - 1)};
}

std::string forbidLine(const std::vector<Cell>& cells, const Grid& grid) {
  std::string text = "FORBID ";
  for (const Cell cell : cells) {
    const auto [first, second] = grid.numbersOf(cell);
    text += fmt::format("{:02}{:02}", first, second);
  }
  return text + '.';
}

std::vector<std::string> boardMarks(const Report& report, const Grid& grid, int64_t detail) {
  std::vector<std::string> texts;
  if (report.lines.empty()) return texts;
  if ((detail & kLiveMarksBit) != 0) addLiveMarks(report, grid, texts);
  if ((detail & kWinRatesBit) != 0) addWinRates(report, grid, texts);
  return texts;
}

std::string formatScore(Estimate score) {
  const std::optional<int> plies = score.matePlies();
  if (!plies) return std::to_string(score.points);
  return fmt::format("{}M{}", *plies > 0 ? '+' : '-', std::abs(*plies));
}

}  // namespace kinrow::protocol::yixin
