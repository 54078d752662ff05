#include "tools/records/text_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "protocol/line_reader.h"

namespace kinrow::records {

Descriptor::Descriptor(const std::string& path, int flags)
    : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (!isOpen()) throw Error(fmt::format("cannot open {}: {}", path, systemCause()));
}

void Descriptor::reset(int number) {
  if (isOpen()) close(number_);
  number_ = number;
}

std::string systemCause() {
  return std::generic_category().message(errno);
}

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

}  // namespace kinrow::records
