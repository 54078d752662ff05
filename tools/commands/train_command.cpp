
#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/machine.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/learning/training.h"
#include "tools/platform/signals.h"

namespace kinrow {
namespace {

int runTrain(const Arguments& arguments) {
  const std::optional<std::string> out = arguments.text("out");
  if (!out) throw Error("train needs --out FILE");
  const StoredFile file(*out, {"a weight file", Weights::kMagic},
                        {Reuse::kRefuse, arguments.has("force")});
  StoredFile checkpoint(*out + ".checkpoint", kTrainingCheckpointKind, reuseFrom(arguments));
  const TrainingRun run{
      arguments.operands(),
      static_cast<int>(arguments.integer("epochs", 0, 10'000).value_or(8)),
      static_cast<double>(arguments.integer("rate", 1, 100'000).value_or(2000)) / 1e6,
      static_cast<uint64_t>(arguments.integer("seed", 0, INT64_MAX).value_or(1)),
      threadsFrom(arguments, usableProcessors()),
      checkpoint,
      printLine};
  std::optional<Weights> start;
  if (const auto path = arguments.text("weights")) start = Weights::load(*path);
  std::string architecture(start ? start->architecture() : kSmallArchitecture);
  if (arguments.has("architecture"))
    architecture = arguments.choice("architecture", architectureNames());
  if (start && !canStartFrom(*start, architecture)) {
    throw Error(quotePath(*arguments.text("weights")) + " has the architecture " +
                std::string(start->architecture()) + ", not " + architecture);
  }
  catchInterrupts();
  const std::optional<Weights> trained = train(run, architecture, start);
  if (!trained) {
    printError("interrupted; add --resume to go on");
    return kExitInterrupted;
  }
  file.replace(trained->encode());
  checkpoint.remove();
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
        "small (the default without --weights), gravity, graph2, ray16, conv16, conv32, "
        "conv48, half32 or flat32"},
       {"threads", "N", "threads, unless it is small (default: one for each processor)"},
       {"weights", "FILE", "start from these weights instead of untrained ones"},
       {"epochs", "N", "passes over the samples (default 8)"},
       {"rate", "MILLIONTHS", "the learning rate at the start (default 2000)"},
       {"seed", "N", "decides the untrained weights and the order (default 1)"},
       {"resume", "", "continue from the checkpoint"},
       kForceOption},
      runTrain};
}

}  // namespace kinrow
