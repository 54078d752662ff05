#include "engine/eval/weights.h"

#include "engine/base/sealed_file.h"

namespace kinrow {

namespace embedded {
std::string_view freestyleWeights();
std::string_view renjuWeights();
std::string_view caroWeights();
}  // namespace embedded

namespace {

constexpr SealedFormat kWeightsFormat{"KINROWNN", 1, "weight file", size_t{4} << 20};

}  // namespace

Weights Weights::embeddedFor(const Game& game) {
  if (game.isRenju()) return decode(embedded::renjuWeights(), "renju.net");
  if (game.closedRunFails()) return decode(embedded::caroWeights(), "caro.net");
  return decode(embedded::freestyleWeights(), "freestyle.net");
}

Weights Weights::load(const std::string& path) {
  return decode(kWeightsFormat.read(path), path);
}

Weights Weights::decode(std::string_view bytes, std::string_view name) {
  const std::string_view body = kWeightsFormat.open(bytes, name);
  if (body.size() != 2 * kCount) kWeightsFormat.refuse(name, "it has the wrong number of weights");
  Flat flat;
  for (size_t index = 0; index < kCount; ++index) {
    flat[index] = static_cast<int16_t>(readLittleEndian(body, 2 * index, 2));
    if (std::abs(flat[index]) > kWeightLimit) kWeightsFormat.refuse(name, "a weight is too large");
  }
  return std::bit_cast<Weights>(flat);
}

std::string Weights::encode() const {
  std::string body;
  for (const int16_t weight : std::bit_cast<Flat>(*this)) appendLittleEndian(body, weight, 2);
  return kWeightsFormat.seal(body);
}

}  // namespace kinrow
