#include "tools/web/page_files.h"

namespace kinrow::embedded {
#define KINROW_PAGE_FILE(file, symbol) std::string_view symbol();
#include "embedded/page_files.inc"
#undef KINROW_PAGE_FILE
}  // namespace kinrow::embedded

namespace kinrow::web {

std::optional<std::string_view> pageFile(std::string_view name) {
#define KINROW_PAGE_FILE(file, symbol) \
  if (name == (file)) return embedded::symbol();
#include "embedded/page_files.inc"
#undef KINROW_PAGE_FILE
  return std::nullopt;
}

}  // namespace kinrow::web
