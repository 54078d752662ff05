#include <filesystem>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/replace_file.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/learning/training.h"

namespace kinrow {
namespace {

int runTrain(const Arguments& arguments) {
  const std::optional<std::string> out = arguments.text("out");
  if (!out) throw Error("train needs --out FILE");
  if (std::filesystem::exists(*out)) throw Error(quotePath(*out) + " exists; name a new file");
  const TrainingRun run{
      arguments.operands(),
      static_cast<int>(arguments.integer("epochs", 0, 10'000).value_or(8)),
      static_cast<double>(arguments.integer("rate", 1, 100'000).value_or(2000)) / 1e6,
      static_cast<uint64_t>(arguments.integer("seed", 0, INT64_MAX).value_or(1)),
      static_cast<int>(
          arguments.integer("threads", 1, Options::kMaxThreads).value_or(processorCount())),
      *out + ".checkpoint",
      printLine};
  if (std::filesystem::exists(run.checkpointFile) && !arguments.has("resume")) {
    throw Error(quotePath(run.checkpointFile) + " exists; add --resume");
  }
  std::optional<Weights> start;
  if (const auto path = arguments.text("weights")) start = Weights::load(*path);
  std::string architecture(start ? start->architecture() : kSmallArchitecture);
  if (arguments.has("architecture"))
    architecture = arguments.choice("architecture", architectureNames());
  if (start && start->architecture() != architecture) {
    throw Error(quotePath(*arguments.text("weights")) + " has the architecture " +
                std::string(start->architecture()) + ", not " + architecture);
  }
  const std::optional<Weights> trained = train(run, architecture, start);
  if (!trained) return kExitInterrupted;
  replaceFile(*out, trained->encode());
  std::filesystem::remove(run.checkpointFile);
  return kExitDone;
}

}  // namespace

Command trainCommand() {
  return {
      "train",
      "SAMPLES...",
      "fit the network to samples",
      "Trains the network on files made by kinrow selfplay, and writes a weight file. It saves a\n"
      "checkpoint as it goes. Try the result with --weights FILE.",
      {"kinrow train --epochs 2 --out first.net first.samples"},
      {{"out", "FILE", "the new weight file"},
       {"architecture", "NAME",
        "small (the default without --weights), conv16, conv32, conv48, half32 or flat32"},
       {"threads", "N", "threads for the larger architectures (default: one for each processor)"},
       {"weights", "FILE", "start from these weights instead of untrained ones"},
       {"epochs", "N", "passes over the samples (default 8)"},
       {"rate", "MILLIONTHS", "the learning rate at the start (default 2000)"},
       {"seed", "N", "decides the untrained weights and the order (default 1)"},
       {"resume", "", "continue from the checkpoint"}},
      runTrain};
}

}  // namespace kinrow
