#include "tools/files/text_file.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/line_reader.h"
#include "tools/files/descriptor.h"

namespace kinrow {

void forEachLine(const std::string& path, const std::function<void(std::string_view)>& visit) {
  const Descriptor file(path, O_RDONLY);
  struct stat status {};
  if (fstat(file.get(), &status) == 0 && S_ISDIR(status.st_mode)) {
    throw Error(path + " is a folder, not a file");
  }
  LineReader reader(file.get());
  while (const std::optional<InputLine> line = reader.next()) {
    try {
      if (line->tooLong) throw Error(LineReader::kTooLongCause);
      if (const std::string_view text = trim(line->text); !text.empty()) visit(text);
    } catch (const Error& error) {
      throw Error(fmt::format("{}:{}: {}", path, line->number, error.what()));
    }
  }
}

void writeTextFile(const std::string& path, std::string_view text) {
  Descriptor(path, O_WRONLY | O_CREAT | O_TRUNC).writeAll(text, path);
}

}  // namespace kinrow
