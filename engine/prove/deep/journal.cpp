#include "engine/prove/deep/journal.h"

#include <utility>

#include "engine/base/assertion.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

constexpr size_t kJournalHeaderBytes = 64;
constexpr SealedFormat kJournalFormat{"KINJOURN", 1, "journal", kJournalHeaderBytes};

/// An entry is its length, four bytes that check that, its body, and the body's checksum.
constexpr size_t kEntryLengthBytes = 8;
constexpr size_t kEntryChecksumBytes = 8;

std::string headerOf(const Game& game) {
  const size_t padding = kJournalHeaderBytes - kJournalFormat.seal(game.spec()).size();
  return kJournalFormat.seal(game.spec() + std::string(padding, ' '));
}

}  // namespace

std::pair<uint64_t, std::vector<NodeId>> Journal::read(const std::string& path,
                                                       StrategyGraph& strategies,
                                                       const Learner& learn) {
  const File file(path, File::Mode::kRead);
  const std::string header = file.readAt(0, kJournalHeaderBytes);
  const std::string_view spec = trim(kJournalFormat.open(header, path));
  const Game& game = strategies.game();
  if (spec != game.spec()) {
    throw Error("the journal " + quotePath(path) + " is for " + quote(spec) + ", not " +
                game.spec());
  }
  std::vector<NodeId> ids{kEndNode};
  const uint64_t size = file.size();
  uint64_t at = kJournalHeaderBytes;
  try {
    while (at + kEntryLengthBytes <= size) {
      const std::string lengthBytes = file.readAt(at, kEntryLengthBytes);
      const uint64_t length = readLittleEndian(lengthBytes, 0, 4);
      if ((length ^ readLittleEndian(lengthBytes, 4, 4)) != UINT32_MAX)
        throw Error("a length is wrong");
      if (at + kEntryLengthBytes + length + kEntryChecksumBytes > size) break;
      const std::string entry = file.readAt(at + kEntryLengthBytes, length + kEntryChecksumBytes);
      const std::string_view body = std::string_view(entry).substr(0, length);
      if (checksumOf(body) != readLittleEndian(entry, length, kEntryChecksumBytes))
        throw Error("a checksum is wrong");
      NumberReader reader(body);
      strategies.addAll(reader, ids);
      while (!reader.isAtEnd()) learn(Finding::read(reader, game, ids));
      at += kEntryLengthBytes + entry.size();
    }
  } catch (const Error& error) {
    kJournalFormat.refuse(path, std::string(error.what()) + " at byte " + std::to_string(at));
  }
  return {at, std::move(ids)};
}

Journal::Journal(const std::string& path, bool force, StrategyGraph& strategies,
                 const Learner& learn)
    : file_(path, {"a Kinrow journal", kJournalFormat.magic}, {Reuse::kResume, force}),
      strategies_(strategies) {
  KINROW_ASSERT(strategies.size() == 0);
  if (!file_.isResumed()) {
    unwrittenHeader_ = headerOf(strategies.game());
    return;
  }
  // Learning adds strategies too, so it waits until these have the file's numbers.
  std::vector<Finding> findings;
  const auto [length, ids] =
      read(path, strategies, [&](const Finding& finding) { findings.push_back(finding); });
  lastWritten_ = strategies.size();
  if (ids.size() != lastWritten_ + 1) kJournalFormat.refuse(path, "it repeats a node");
  file_.open().truncate(length);
  for (const Finding& finding : findings) learn(finding);
}

void Journal::append(std::span<const Finding> findings, const WarningHandler& warn) {
  std::string body = strategies_.bytesAfter(lastWritten_);
  for (const Finding& finding : findings) finding.append(body, strategies_.game());
  std::string entry = unwrittenHeader_;
  appendLittleEndian(entry, body.size(), 4);
  appendLittleEndian(entry, ~body.size(), 4);
  entry += body;
  appendLittleEndian(entry, checksumOf(body), kEntryChecksumBytes);
  try {
    file_.append(entry);
  } catch (const FileError& error) {
    if (!std::exchange(isFailing_, true) && warn)
      warn(std::string(error.what()) + "; the work goes on");
    return;
  }
  isFailing_ = false;
  unwrittenHeader_.clear();
  lastWritten_ = strategies_.size();
}

}  // namespace kinrow
