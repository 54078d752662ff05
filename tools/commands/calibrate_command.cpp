#include <fmt/core.h>

#include <cmath>

#include "engine/base/error.h"
#include "engine/io/json.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/learning/calibration.h"

namespace kinrow {
namespace {

int runCalibrate(const Arguments& arguments) {
  const bool json = wantsJson(arguments);
  Calibration calibration;
  for (const std::string& path : arguments.operands()) {
    const SampleFile file = SampleFile::load(path);
    for (const SampleGame& sample : file.games) calibration.add(file.game, sample);
  }
  if (calibration.unfinishedGames() > 0) {
    throw Error(
        fmt::format("{} of the games have no result, and leaving them out would hide draws; "
                    "use selfplay --turns {}",
                    calibration.unfinishedGames(), kMaxCells));
  }
  if (calibration.games() == calibration.drawnGames()) {
    throw Error("there is no won game to fit to; name files made by kinrow selfplay");
  }
  const auto [base, filled, lead] = calibration.drawWeights();
  const auto hundredths = [](double weight) { return std::round(100 * weight) / 100; };
  const int64_t points = std::llround(calibration.pointsPerLogit());
  printLine(
      json
          ? jsonLine({{"games", calibration.games()},
                      {"draws", calibration.drawnGames()},
                      {"points_per_logit", points},
                      {"draw_weights", {hundredths(base), hundredths(filled), hundredths(lead)}}})
          : fmt::format("{} games, {} drawn\npoints for each logit of a win against a loss: {}\n"
                        "logit of a draw: {:.2f} {:+.2f} x filled {:+.2f} x lead",
                        calibration.games(), calibration.drawnGames(), points, base, filled, lead));
  return kExitDone;
}

}  // namespace

Command calibrateCommand() {
  return {
      "calibrate",
      "SAMPLES...",
      "fit the chances of a win and a draw to self-play",
      "Compares the scores of whole games of kinrow selfplay with their results, and prints the\n"
      "constants that turn a score into the chances of a win, a draw and a loss.",
      {"kinrow selfplay --turns 676 --out whole.samples", "kinrow calibrate whole.samples"},
      {},
      runCalibrate};
}

}  // namespace kinrow
