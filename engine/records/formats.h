#pragma once

#include <string_view>

#include "engine/records/reading.h"

namespace kinrow::records {

/// A line after a psq game's rule. Without times, the winner 0 alone is also an unfinished game's.
constexpr std::string_view kPsqDrawLine = "1/2-1/2";

// Each format's test and reader. The text has been through normalizeText. A new format is declared
// here, tried in readRecords, and, if it can be written, added to record_writer.
bool looksLikeSgf(std::string_view text);
void readSgf(std::string_view text, Reading& reading);
bool looksLikePgn(std::string_view text);
void readPgn(std::string_view text, Reading& reading);
bool looksLikeBdt(std::string_view text);
void readBdt(std::string_view text, Reading& reading);
bool looksLikeEpisode(std::string_view text);
void readEpisode(std::string_view text, Reading& reading);
void readRif(std::string_view text, Reading& reading);
bool looksLikePsq(std::string_view text);
void readPsq(std::string_view text, Reading& reading);
bool looksLikeRec(std::string_view text);
void readRec(std::string_view text, Reading& reading);
bool looksLikeYixinSave(std::string_view text);
void readYixinSave(std::string_view text, Reading& reading);
bool looksLikePairs(std::string_view text);
void readPairs(std::string_view text, Reading& reading);
void readMoveLists(std::string_view text, Reading& reading);

}  // namespace kinrow::records
