#include "tools/loop/loop_folder.h"

#include <algorithm>

#include <fmt/core.h>

#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/eval/weights.h"
#include "engine/platform/replace_file.h"
#include "tools/loop/elo_chart.h"

namespace kinrow::loop {
namespace {

namespace fs = std::filesystem;

void makeFolder(const fs::path& path) {
  std::error_code failure;
  fs::create_directories(path, failure);
  if (failure) throw FileError("make the folder", fromPath(path), failure.message());
}

/// The lock is the first file that a loop makes, so it also marks the folder as a loop's.
File openLock(const fs::path& folder) {
  makeFolder(folder);
  if (!fs::is_empty(folder) && !fs::exists(folder / "lock") && !fs::exists(folder / "state")) {
    throw Error(quotePath(fromPath(folder)) + " has other files in it; name a new folder");
  }
  return {fromPath(folder / "lock"), File::Mode::kAppend};
}

}  // namespace

Folder::Folder(const std::string& path) : path_(toPath(path)), lock_(openLock(path_)) {}

std::optional<State> Folder::loadState() const {
  const std::string path = pathOf("state");
  if (!fs::exists(toPath(path))) return std::nullopt;
  return State::decode(kStateFormat.read(path), path);
}

void Folder::save(const State& state) const {
  replaceFile(pathOf("state"), state.encode());
  replaceFile(pathOf("best.net"), Weights::load(weightsOf(state.best())).encode());
  replaceFile(pathOf("elo.svg"), drawEloChart(state));
}

std::string Folder::pathOf(int generation, std::string_view name) const {
  makeFolder(folderOf(generation));
  return fromPath(folderOf(generation) / name);
}

std::vector<std::string> Folder::sampleFilesOf(int generation) const {
  std::vector<std::string> paths;
  if (!fs::exists(folderOf(generation))) return paths;
  for (const fs::directory_entry& entry : fs::directory_iterator(folderOf(generation))) {
    if (entry.path().extension() == ".samples" && entry.file_size() > 0) {
      paths.push_back(fromPath(entry.path()));
    }
  }
  std::ranges::sort(paths);
  return paths;
}

fs::path Folder::folderOf(int generation) const {
  return path_ / fmt::format("{:04}", generation);
}

}  // namespace kinrow::loop
