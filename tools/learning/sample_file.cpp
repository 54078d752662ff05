#include "tools/learning/sample_file.h"

#include <fstream>

#include "engine/base/error.h"
#include "engine/base/path.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

constexpr SealedFormat kSampleFormat{kSampleKind.mark, 3, "sample file", UINT16_MAX};
constexpr SealedFormat kFirstSampleFormat{kSampleFormat.magic, 1, kSampleFormat.noun, UINT16_MAX};

/// The same as the latest, without sidelines.
constexpr SealedFormat kSecondSampleFormat{kSampleFormat.magic, 2, kSampleFormat.noun, UINT16_MAX};

/// A block's length is written twice, so that damage to it is not taken for a cut.
constexpr size_t kLengthBytes = 4;

std::string sampleBlock(std::string_view body) {
  const std::string sealed = kSampleFormat.seal(body);
  std::string block;
  appendLittleEndian(block, sealed.size(), 2);
  appendLittleEndian(block, ~sealed.size(), 2);
  return block + sealed;
}

std::string_view bodyOfSampleBlock(std::string_view block, std::string_view name) {
  for (const SealedFormat& earlier : {kFirstSampleFormat, kSecondSampleFormat}) {
    if (earlier.begins(block)) return earlier.open(block, name);
  }
  return kSampleFormat.open(block, name);
}

std::unique_ptr<std::istream> openSampleFile(const std::string& path) {
  auto file = std::make_unique<std::ifstream>(toPath(path), std::ios::binary);
  if (!*file) throw Error("cannot read the sample file " + quotePath(path) + ": " + systemCause());
  return file;
}

}  // namespace

std::string SampleHeader::encode() const {
  return sampleBlock(game.spec() + " " + settings);
}

std::string encodeSampleBlock(const SampleGame& game) {
  return sampleBlock(game.encode());
}

SampleReader::SampleReader(const std::string& path) : SampleReader(openSampleFile(path), path) {}

SampleReader::SampleReader(std::unique_ptr<std::istream> bytes, std::string name)
    : bytes_(std::move(bytes)), name_(std::move(name)) {
  const std::optional<std::string> block = nextBlock();
  if (!block) kSampleFormat.refuse(name_, "it has no header");
  const std::string_view text = bodyOfSampleBlock(*block, name_);
  beganAsVersion1_ = kFirstSampleFormat.begins(*block);
  const size_t blank = std::min(text.find(' '), text.size());
  header_.settings = text.substr(std::min(blank + 1, text.size()));
  try {
    header_.game = Game::parse(text.substr(0, blank));
  } catch (const Error& error) {
    kSampleFormat.refuse(name_, error.what());
  }
}

std::optional<SampleGame> SampleReader::next() {
  const std::optional<std::string> block = nextBlock();
  if (!block) return std::nullopt;
  const std::string_view body = bodyOfSampleBlock(*block, name_);
  try {
    return kFirstSampleFormat.begins(*block) ? SampleGame::decodeVersion1(body, header_.game)
                                             : SampleGame::decode(body, header_.game);
  } catch (const Error& error) {
    kSampleFormat.refuse(name_, error.what());
  }
}

void SampleReader::seek(uint64_t offset) {
  bytes_->clear();
  bytes_->seekg(static_cast<std::streamoff>(offset_ = offset));
}

std::optional<std::string> SampleReader::nextBlock() {
  const auto read = [&](size_t count) -> std::optional<std::string> {
    std::string bytes(count, '\0');
    if (bytes_->read(bytes.data(), std::ssize(bytes))) return bytes;
    if (bytes_->eof()) return std::nullopt;
    throw Error("cannot read the sample file " + quotePath(name_) + ": " + systemCause());
  };
  const std::optional<std::string> lengths = read(kLengthBytes);
  if (!lengths) return std::nullopt;
  const size_t length = readLittleEndian(*lengths, 0, 2);
  if ((length ^ readLittleEndian(*lengths, 2, 2)) != UINT16_MAX) {
    if (offset_ == 0) throw Error(quotePath(name_) + " is not a Kinrow sample file");
    kSampleFormat.refuse(name_, "a block's length is wrong");
  }
  std::optional<std::string> block = read(length);
  if (block) offset_ += kLengthBytes + length;
  return block;
}

SampleFile SampleFile::load(const std::string& path) {
  SampleReader reader(path);
  SampleFile file{reader.header(), {}};
  while (std::optional<SampleGame> game = reader.next()) file.games.push_back(std::move(*game));
  return file;
}

}  // namespace kinrow
