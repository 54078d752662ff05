#pragma once

#include <filesystem>
#include <optional>

#include "engine/base/path.h"
#include "engine/platform/file.h"
#include "tools/loop/loop_state.h"

namespace kinrow::loop {

/// Where the loop keeps everything; docs/training.md lists the files. The methods throw Error.
class Folder {
 public:
  /// Makes it if it is missing. Refuses one that has other files but no loop.
  explicit Folder(const std::string& path);

  /// False if another process is running the loop here.
  bool tryLock() const { return lock_.tryLock(); }

  std::optional<State> loadState() const;

  /// It also renews the files that follow from the state: the best weights and the chart.
  void save(const State& state) const;

  std::string path() const { return fromPath(path_); }
  std::string pathOf(std::string_view name) const { return fromPath(path_ / name); }

  /// A file of one generation, whose folder it makes.
  std::string pathOf(int generation, std::string_view name) const;
  std::string weightsOf(int generation) const { return pathOf(generation, "weights.net"); }

  /// Sorted, and without any that a kill has left empty.
  std::vector<std::string> sampleFilesOf(int generation) const;

 private:
  std::filesystem::path folderOf(int generation) const;

  std::filesystem::path path_;
  File lock_;
};

}  // namespace kinrow::loop
