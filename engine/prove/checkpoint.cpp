#include "engine/prove/checkpoint.h"

#include <algorithm>
#include <fstream>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"
#include "engine/game/notation.h"

namespace kinrow {
namespace {

// The file is a sealed header, and then for each block of the table its checksum and its bytes. A
// block of zeros is only a checksum of zero. Working by blocks needs no second copy in memory.
constexpr size_t kCheckpointHeaderBytes = 1024;
constexpr size_t kCheckpointBlockBytes = 1 << 18;
constexpr SealedFormat kCheckpointFormat{"KINSOLVE", 1, "checkpoint", kCheckpointHeaderBytes};

/// The release is named only for people: it is the format's version that fixes the tables' layout.
constexpr std::string_view kCheckpointByline = " by Kinrow ";

bool isAllZeros(std::string_view block) {
  return block.find_first_not_of('\0') == std::string_view::npos;
}

}  // namespace

Checkpoint::Checkpoint(const Limits& limits, const Position& position, const Resources& resources)
    : file_(limits.checkpointFile, {"a Kinrow checkpoint", kCheckpointFormat.magic},
            {Reuse::kResume, limits.force}),
      warn_(limits.onWarning),
      force_(limits.force),
      resources_(resources),
      description_(position.game().spec() + " at " + toFen(position) + " with --hash " +
                   std::to_string(resources.table.size() >> 20) + " --threads " +
                   std::to_string(resources.pool.size())) {}

bool Checkpoint::restore() const {
  if (!file_.isResumed()) return false;
  std::ifstream file(toPath(file_.path()), std::ios::binary);

  if (!file) throw Error("cannot read " + quotePath(file_.path()) + ": " + systemCause());
  try {
    requireUsable(file);
  } catch (const Error& refusal) {
    if (!force_) throw;
    if (warn_) warn_(std::string(refusal.what()) + "; it is replaced");
    return false;
  }
  file.seekg(kCheckpointHeaderBytes);
  readBlocks(file, true);
  return true;
}

void Checkpoint::requireUsable(std::istream& file) const {
  std::string header(kCheckpointHeaderBytes, '\0');
  file.read(header.data(), std::ssize(header));
  const std::string_view saved = trim(kCheckpointFormat.open(header, file_.path()));
  if (saved.substr(0, saved.rfind(kCheckpointByline)) != description_) {
    throw Error("the checkpoint " + quotePath(file_.path()) +
                " is of another solve: " + std::string(saved));
  }
  readBlocks(file, false);
}

void Checkpoint::readBlocks(std::istream& file, bool intoTable) const {
  std::string checksum(8, '\0');
  std::string block;
  for (size_t at = 0; at < resources_.table.size(); at += kCheckpointBlockBytes) {
    file.read(checksum.data(), 8);
    const uint64_t expected = readLittleEndian(checksum, 0, 8);
    block.assign(kCheckpointBlockBytes, '\0');
    if (expected != 0) file.read(block.data(), std::ssize(block));
    if (!file) kCheckpointFormat.refuse(file_.path(), "it is cut short");
    if (expected != 0 && expected != (checksumOf(block) | 1)) {
      kCheckpointFormat.refuse(file_.path(), "a checksum is wrong");
    }
    // Writing zeros over zeros would take memory that the solve may never need.
    char* const target = reinterpret_cast<char*>(&resources_.table[at]);
    if (intoTable && block != std::string_view(target, block.size()))
      std::ranges::copy(block, target);
  }
}

void Checkpoint::write(const File& file) const {
  const std::string header = description_ + std::string(kCheckpointByline) + KINROW_VERSION;
  const size_t padding = kCheckpointHeaderBytes - kCheckpointFormat.seal(header).size();
  file.write(kCheckpointFormat.seal(header + std::string(padding, ' ')));
  for (size_t at = 0; at < resources_.table.size(); at += kCheckpointBlockBytes) {
    const std::string_view block(reinterpret_cast<const char*>(&resources_.table[at]),
                                 kCheckpointBlockBytes);
    const bool isBlank = isAllZeros(block);
    std::string checksum;
    appendLittleEndian(checksum, isBlank ? 0 : checksumOf(block) | 1, 8);
    file.write(checksum);
    if (!isBlank) file.write(block);
  }
}

void Checkpoint::saveIfDue() {
  const Microseconds began = resources_.control.elapsed();
  if (began < nextSave_) return;
  file_.tryReplace([&](const File& file) { write(file); }, warn_);
  const Microseconds now = resources_.control.elapsed();
  nextSave_ =
      now + std::max(std::min<Microseconds>(now, std::chrono::minutes(1)), 10 * (now - began));
}

void Checkpoint::saveAtLast() {
  try {
    replaceFile(file_.path(), [&](const File& file) { write(file); });
  } catch (const FileError& error) {
    if (warn_) warn_(std::string(error.what()) + "; the work since the last save is not kept");
  }
}

}  // namespace kinrow
