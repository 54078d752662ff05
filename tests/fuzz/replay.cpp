// Gives each kept case in a folder to the fuzz target that the folder is named after.

#include <iostream>

#include "tests/fuzz/targets.h"
#include "tests/support/files.h"

int main(int count, char** arguments) {
  if (count != 2) return 2;
  const std::filesystem::path folder = arguments[1];
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::cerr << entry.path() << "\n";
    kinrow::fuzz::run(folder.filename().string(), kinrow::test::readFile(entry.path()));
  }
  return std::filesystem::is_empty(folder) ? 1 : 0;
}
