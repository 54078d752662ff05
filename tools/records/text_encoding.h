#pragma once

#include <string>
#include <string_view>

namespace kinrow::records {

bool isUtf8(std::string_view text);

/// A file's bytes with LF line ends and no byte-order mark; UTF-16 becomes UTF-8. Other encodings
/// are left to `readableText`, since one file may mix them. Throws Error for what is not text.
std::string normalizeText(std::string_view bytes);

/// A name or comment as trimmed UTF-8, with no control character but LF. Text that is not UTF-8
/// already is in `charset`, or else in the likeliest of GB18030, Windows-1251 and Windows-1252.
std::string readableText(std::string_view raw, std::string_view charset = "");

/// As readableText, on one line. The "?" that stands for an unknown player becomes empty.
std::string readableName(std::string_view raw, std::string_view charset = "");

/// Text that stays text inside an element or a quoted attribute of HTML or SVG.
std::string escapeMarkup(std::string_view text);

}  // namespace kinrow::records
