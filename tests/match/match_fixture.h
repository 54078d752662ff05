#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "engine/base/text.h"
#include "engine/records/match_file.h"
#include "tests/support/files.h"
#include "tests/support/program.h"

namespace kinrow::test {

/// Runs `kinrow match` as a user would, in a scratch folder.
class MatchFixture : public testing::Test {
 protected:
  /// Splits at blanks. MOCK and KINROW stand for cmd=PATH, and ~ for the scratch folder.
  std::vector<std::string> commandOf(std::string_view options) const {
    std::vector<std::string> words{builtProgram("kinrow"), "match"};
    for (const std::string_view word : splitWords(options)) {
      std::string& text = words.emplace_back(word);
      if (const size_t at = text.find('~'); at != std::string::npos) {
        text.replace(at, 1, folder.path(""));
      }
      if (word == "MOCK") text = "cmd=" + builtProgram("mock_engine");
      if (word == "KINROW") text = "cmd=" + builtProgram("kinrow");
    }
    return words;
  }

  Finished run(std::string_view options) const { return Program(commandOf(options)).finish(); }

  /// Expects success, and returns stdout.
  std::string play(std::string_view options) const {
    const Finished finished = run(options);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.out;
  }

  void expectRefusal(std::string_view options, const std::string& cause) const {
    const Finished finished = run(options);
    EXPECT_EQ(finished.status, 2) << options;
    EXPECT_EQ(finished.out, "") << options;
    EXPECT_THAT(finished.err, testing::HasSubstr(cause));
  }

  std::string read(const std::string& name) const { return readFile(folder.path(name)); }

  /// By number.
  std::vector<records::MatchGame> gamesIn(const std::string& name) const {
    std::vector<records::MatchGame> games;
    records::readMatchFile(folder.path(name), [&](const auto& game) { games.push_back(game); });
    std::ranges::sort(games, {}, &records::MatchGame::number);
    return games;
  }

  /// The file's lines by number, without the times, which differ from run to run.
  std::vector<std::string> playIn(const std::string& name) const {
    std::vector<std::string> lines;
    for (records::MatchGame& game : gamesIn(name)) {
      std::ranges::fill(game.times, std::chrono::microseconds(0));
      lines.push_back(records::toMatchLine(game));
    }
    return lines;
  }

  ScratchFolder folder;
};

}  // namespace kinrow::test
