#include "engine/eval/weights.h"

#include "engine/base/error.h"
#include "engine/base/sealed_file.h"
#include "engine/base/text.h"

namespace kinrow {

namespace embedded {
std::string_view smallWeights();
std::string_view freestyleWeights();
std::string_view renjuWeights();
std::string_view caroWeights();
std::string_view connect4Weights();
std::string_view connect5Weights();
}  // namespace embedded

namespace {

constexpr SealedFormat kSmallFormat{Weights::kMagic, 1, "weight file", size_t{4} << 20};
constexpr SealedFormat kNamedFormat{kSmallFormat.magic, 2, kSmallFormat.noun,
                                    kSmallFormat.maxBytes};

void readValues(std::string_view bytes, int limit, std::string_view name,
                std::span<int16_t> values) {
  if (bytes.size() != 2 * values.size())
    kNamedFormat.refuse(name, "it has the wrong number of weights");
  for (size_t index = 0; index < values.size(); ++index) {
    values[index] = static_cast<int16_t>(readLittleEndian(bytes, 2 * index, 2));
    if (std::abs(values[index]) > limit) kNamedFormat.refuse(name, "a weight is too large");
  }
}

std::string bytesOf(std::span<const int16_t> values) {
  std::string bytes;
  for (const int16_t value : values) appendLittleEndian(bytes, value, 2);
  return bytes;
}

constexpr std::string_view kGravityLine = "gravity 1\n";

template <class Kind>
Kind decodeFlat(std::string_view bytes, int limit, std::string_view name) {
  typename Kind::Flat flat;
  readValues(bytes, limit, name, flat);
  return std::bit_cast<Kind>(flat);
}

/// The body begins with a line of text: the architecture, and how many sets of a side's weights.
large::Weights decodeLarge(std::string_view body, std::string_view name) {
  const std::string_view line = body.substr(0, body.find('\n'));
  const std::vector<std::string_view> words = splitFields(line, ' ');
  if (line == body || words.size() != 2 || (words[1] != "1" && words[1] != "2")) {
    kNamedFormat.refuse(name, "it names no architecture");
  }
  const large::Architecture* const architecture = large::Architecture::named(words[0]);
  if (architecture == nullptr) {
    throw Error(quotePath(name) + " has the architecture " + quote(words[0]) +
                ", which this Kinrow does not know");
  }
  large::Weights weights(*architecture, words[1] == "2");
  readValues(body.substr(line.size() + 1), large::kWeightLimit, name, weights.values());
  return weights;
}

}  // namespace

std::optional<std::string> misfitOf(std::string_view architecture, const Game& game) {
  if (architecture == kGravityArchitecture) {
    return game.hasGravity() ? std::nullopt : std::optional("games with gravity");
  }
  if (game.hasGravity()) return "games without gravity";
  if (architecture != kSmallArchitecture && game.k() != large::kLargeK) return "five in a row";
  return std::nullopt;
}

Weights Weights::embeddedFor(const Game& game) {
  if (game.hasGravity()) {
    return game.k() <= 4 ? decode(embedded::connect4Weights(), "connect4.net")
                         : decode(embedded::connect5Weights(), "connect5.net");
  }
  if (game.k() != large::kLargeK) return decode(embedded::smallWeights(), "small.net");
  if (game.isRenju()) return decode(embedded::renjuWeights(), "renju.net");
  if (game.closedRunFails()) return decode(embedded::caroWeights(), "caro.net");
  return decode(embedded::freestyleWeights(), "freestyle.net");
}

Weights Weights::load(const std::string& path) {
  return decode(kNamedFormat.read(path), path);
}

Weights Weights::decode(std::string_view bytes, std::string_view name) {
  if (kSmallFormat.begins(bytes)) {
    return {decodeFlat<small::Weights>(kSmallFormat.open(bytes, name), small::kWeightLimit, name)};
  }
  const std::string_view body = kNamedFormat.open(bytes, name);
  if (!body.starts_with(kGravityLine)) return {decodeLarge(body, name)};
  return {
      decodeFlat<gravity::Weights>(body.substr(kGravityLine.size()), gravity::kWeightLimit, name)};
}

std::string Weights::encode() const {
  if (const auto* const weights = std::get_if<small::Weights>(&values)) {
    return kSmallFormat.seal(bytesOf(std::bit_cast<small::Weights::Flat>(*weights)));
  }
  if (const auto* const weights = std::get_if<gravity::Weights>(&values)) {
    return kNamedFormat.seal(std::string(kGravityLine) +
                             bytesOf(std::bit_cast<gravity::Weights::Flat>(*weights)));
  }
  const auto& weights = std::get<large::Weights>(values);
  return kNamedFormat.seal(std::string(architecture()) + (weights.sidesDiffer() ? " 2\n" : " 1\n") +
                           bytesOf(weights.values()));
}

std::string_view Weights::architecture() const {
  if (std::holds_alternative<gravity::Weights>(values)) return kGravityArchitecture;
  const auto* const weights = std::get_if<large::Weights>(&values);
  return weights != nullptr ? weights->architecture().name : kSmallArchitecture;
}

void Weights::requireFits(const Game& game, std::string_view name) const {
  if (const std::optional<std::string> games = misfitOf(architecture(), game)) {
    throw Error("the weights in " + quotePath(name) + " are for " + *games + ", not for " +
                game.spec());
  }
}

}  // namespace kinrow
