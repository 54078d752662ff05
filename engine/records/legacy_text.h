#pragma once

#include <string>
#include <string_view>

// Names and comments that old programs saved in their machine's code page.
namespace kinrow::records {

/// UTF-8 from text that is not. It is in the declared charset if that can hold it, and otherwise in
/// the likeliest of GB18030, Windows-1251 and Windows-1252.
std::string decodeLegacy(std::string_view raw, std::string_view declared);

/// The charset that decodeLegacy would choose.
std::string legacyCharsetOf(std::string_view raw, std::string_view declared);

}  // namespace kinrow::records
