#pragma once

#include <string>
#include <string_view>

#include "engine/records/position_notes.h"

// The .db of Yixin and Rapfi: positions rather than games, perhaps in an LZ4 frame.
namespace kinrow::records {

constexpr size_t kMaxUnpackedDatabaseBytes = 256 << 20;

/// The name matters only to a file that is empty or damaged.
bool looksLikeYixinDatabase(std::string_view bytes, std::string_view fileName);

/// `charset` is for a file that declares none, and may be empty. Throws Error, which names the
/// record and the byte, for a damaged file; nothing is visited then.
void readYixinDatabase(std::string_view bytes, const std::string& charset,
                       const NoteVisitor& visit);

/// Throws Error for a game that the format has no number for.
void requireYixinCanHold(const Game& game);

/// Uncompressed, which both programs read. Throws Error as above.
std::string toYixinDatabase(const Notebook& notes);

}  // namespace kinrow::records
