#include "engine/io/text_file.h"

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/io/line_reader.h"

namespace kinrow {

void forEachLine(const std::string& path, const std::function<void(std::string_view)>& visit) {
  LineReader reader(File(path, File::Mode::kRead));
  while (const std::optional<InputLine> line = reader.next()) {
    try {
      if (line->tooLong) throw Error(LineReader::kTooLongCause);
      if (const std::string_view text = trim(line->text); !text.empty()) visit(text);
    } catch (const Error& error) {
      throw Error(path + ":" + std::to_string(line->number) + ": " + error.what());
    }
  }
}

}  // namespace kinrow
