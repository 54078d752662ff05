#pragma once

#include <deque>
#include <string>
#include <vector>

#include "tools/learning/targets.h"

namespace kinrow {

/// Some games, and their targets in random order.
struct ShuffleBuffer {
  struct Entry {
    Target target;

    /// An index into SampleStream::rules.
    int rules;
  };

  std::deque<SampleGame> games;
  std::vector<Entry> entries;
};

/// Sample files of any size, in random order and bounded memory. It cuts them into chunks of a few
/// games. Each epoch deals the chunks out anew, into buffers that are read one at a time.
class SampleStream {
 public:
  static constexpr size_t kChunksPerBuffer = 128;

  /// Reads the files, and checks that they suit the architecture. Games that are added to them
  /// later are left out.
  SampleStream(std::vector<std::string> paths, std::string_view architecture);

  /// Each game that the files are of, once.
  const std::vector<Game>& rules() const { return rules_; }

  /// Of the training games.
  size_t positionCount() const { return positionCount_; }
  size_t bufferCount() const { return (chunks_.size() + kChunksPerBuffer - 1) / kChunksPerBuffer; }

  enum class Part : uint8_t { kTraining, kHeldOut };

  /// The seed decides how the chunks are dealt.
  ShuffleBuffer read(Part part, uint64_t seed, size_t buffer) const;

 private:
  struct Chunk {
    size_t file;
    int rules;
    uint64_t offset;
    int games;
  };

  std::vector<std::string> paths_;
  std::vector<Game> rules_;
  std::vector<Chunk> chunks_;
  size_t positionCount_ = 0;
};

}  // namespace kinrow
