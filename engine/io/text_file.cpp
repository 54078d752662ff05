#include "engine/io/text_file.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/line_reader.h"

namespace kinrow {

void forEachLine(const std::string& path, const std::function<void(std::string_view)>& visit) {
  forEachNumberedLine(path, [&](std::string_view text, uint64_t) { visit(text); });
}

void forEachNumberedLine(const std::string& path,
                         const std::function<void(std::string_view, uint64_t)>& visit) {
  LineReader reader(File(path, File::Mode::kRead));
  while (const std::optional<InputLine> line = reader.next()) {
    try {
      if (line->tooLong) throw Error(LineReader::kTooLongCause);
      if (const std::string_view text = trim(line->text); !text.empty()) visit(text, line->number);
    } catch (const Error& error) {
      throw errorInLine(path, line->number, error);
    }
  }
}

Error errorInLine(const std::string& path, uint64_t number, const Error& error) {
  return Error{path + ":" + std::to_string(number) + ": " + error.what()};
}

}  // namespace kinrow
