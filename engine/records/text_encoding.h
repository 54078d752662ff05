#pragma once

#include <string>
#include <string_view>

namespace kinrow::records {

/// A file as decodeText reads it, with LF line ends. Unless `charset` is given, code pages are left
/// to `readableText`, since one file may mix them. Throws Error for what is not text.
std::string normalizeText(std::string_view bytes, const std::string& charset);

/// UTF-8 with a blank for each control character but LF and the tab.
std::string printableText(std::string_view utf8);

/// A name or comment as trimmed UTF-8, with no control character but LF. `charset` is what the file
/// declares, and counts only for text that is not UTF-8 already.
std::string readableText(std::string_view raw, std::string_view charset = "");

/// As readableText, on one line. The "?" that stands for an unknown player becomes empty.
std::string readableName(std::string_view raw, std::string_view charset = "");

/// Text that stays text inside an element or a quoted attribute of HTML or SVG.
std::string escapeMarkup(std::string_view text);

}  // namespace kinrow::records
