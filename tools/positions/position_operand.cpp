#include "tools/positions/position_operand.h"

#include <algorithm>
#include <filesystem>
#include <limits>

#include "engine/base/path.h"
#include "engine/base/text.h"
#include "engine/records/link_reader.h"
#include "tools/cli/shared_options.h"

namespace kinrow {
namespace {

records::TypedPosition positionInFile(const std::string& path, records::ReadSettings settings,
                                      const Arguments& arguments) {
  const auto number = arguments.integer("number", 1, std::numeric_limits<int>::max());
  const File file = path == "-" ? File::standardInput() : File(path, File::Mode::kRead);
  const std::string bytes = records::readRecordBytes(file);
  settings.fileName = path;
  try {
    return records::readPositionFile(bytes, settings, number);
  } catch (const Error& error) {
    throw Error((path == "-" ? "stdin" : path) + ": " + error.what());
  }
}

}  // namespace

std::vector<Option> withPositionOptions(std::vector<Option> options) {
  options.insert(options.end(), {kZeroBasedOption, kPairsOption, kNumberOption, kEncodingOption});
  return options;
}

bool namesFile(const std::string& word) {
  if (records::looksLikeLink(word) || !isUtf8(word)) return false;
  std::error_code ignored;
  if (std::filesystem::exists(toPath(word), ignored)) return true;
  const std::string extension = fromPath(toPath(word).extension());
  return extension.size() > 2 && std::all_of(extension.begin() + 1, extension.end(), isLetter) &&
         toLower(extension).find_first_not_of(".xory") != std::string::npos;
}

std::string positionTextOf(std::span<const std::string> words) {
  std::string text;
  for (const std::string& word : words) text.append(word) += ' ';
  return text;
}

records::TypedPosition positionFrom(std::span<const std::string> words, const Arguments& arguments,
                                    const Game& usualGame) {
  const records::ReadSettings settings = requestFrom(arguments).readSettings();
  // A dash alone would read as no moves.
  if (words.size() == 1 && words[0] == "-") return positionInFile("-", settings, arguments);
  try {
    return records::readPosition(positionTextOf(words), settings, usualGame);
  } catch (const Error&) {
    if (words.size() != 1 || !namesFile(words[0])) throw;
  }
  return positionInFile(words[0], settings, arguments);
}

}  // namespace kinrow
