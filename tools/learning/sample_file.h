#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/platform/stored_file.h"
#include "tools/learning/sample_game.h"

// docs/training.md gives the format.

namespace kinrow {

constexpr FileKind kSampleKind{"a Kinrow sample file", "KINROWSP", 4};

/// The first block of a sample file.
struct SampleHeader {
  std::string encode() const;

  Game game;

  /// What decides the games, so that a run is resumed only with the same.
  std::string settings;
};

/// A further block.
std::string encodeSampleBlock(const SampleGame& game);

/// Reads a sample file of any size and version, one game at a time. It throws Error, naming the
/// file, for any damage. A last game that was cut short by a kill is left out.
class SampleReader {
 public:
  explicit SampleReader(const std::string& path);
  SampleReader(std::unique_ptr<std::istream> bytes, std::string name);

  const SampleHeader& header() const { return header_; }
  bool beganAsVersion1() const { return beganAsVersion1_; }

  std::optional<SampleGame> next();

  /// The bytes of the header and of the games so far.
  uint64_t offset() const { return offset_; }

  /// Goes to an earlier reader's offset.
  void seek(uint64_t offset);

 private:
  /// Nothing if the bytes end first.
  std::optional<std::string> nextBlock();

  std::unique_ptr<std::istream> bytes_;
  std::string name_;
  uint64_t offset_ = 0;
  SampleHeader header_;
  bool beganAsVersion1_ = false;
};

/// A whole sample file in memory.
struct SampleFile : SampleHeader {
  static SampleFile load(const std::string& path);

  std::vector<SampleGame> games;
};

}  // namespace kinrow
