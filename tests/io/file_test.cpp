#include "engine/platform/file.h"

#include <array>

#include <gmock/gmock.h>

#include "engine/platform/replace_file.h"
#include "tests/support/files.h"

namespace kinrow::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(File, AppendsAndIsReadInPieces) {
  const ScratchFolder folder;
  const File file(folder.write("file", "abc"), File::Mode::kReadAndAppend);
  file.write("defg");
  file.truncate(5);
  file.write("!");
  EXPECT_EQ(file.size(), 6);
  EXPECT_EQ(file.readAt(3, 100), "de!");

  const File reader(file.name(), File::Mode::kRead);
  std::array<char, 4> piece{};
  for (const std::string_view expected : {"abcd", "e!", ""}) {
    EXPECT_EQ(std::string_view(piece.data(), reader.read(piece)), expected);
  }
}

TEST(File, HasOneLockHolderUntilItIsClosed) {
  const ScratchFolder folder;
  const File second(folder.path("file"), File::Mode::kAppend);
  {
    const File first(folder.path("file"), File::Mode::kAppend);
    EXPECT_TRUE(first.tryLock());
    EXPECT_FALSE(second.tryLock());
  }
  EXPECT_TRUE(second.tryLock());
}

TEST(File, ErrorsNameTheFileAndTheCause) {
  const ScratchFolder folder;
  EXPECT_THAT([&] { return File(folder.path("missing"), File::Mode::kRead); },
              ThrowsMessage<FileError>(HasSubstr("missing': No such file")));
  EXPECT_THAT([&] { return File(folder.path(""), File::Mode::kRead); },
              ThrowsMessage<FileError>(HasSubstr("it is a folder")));
}

TEST(File, AFullDiskLeavesTheOldFileAndNoOther) {
  const ScratchFolder folder;
  const std::string path = folder.path("book");
  replaceFile(path, "old");
  const auto fillDisk = [](const File& draft) {
    draft.write("ne");
    File("/dev/full", File::Mode::kAppend).write("w");
  };
  EXPECT_THAT([&] { replaceFile(path, fillDisk); },
              ThrowsMessage<FileError>(HasSubstr("book': No space left")));
  EXPECT_EQ(readFile(path), "old");
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(folder.path(""))), 1);
}

}  // namespace
}  // namespace kinrow::test
