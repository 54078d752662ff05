#include "tools/loop/loop_state.h"

#include <nlohmann/json.hpp>

namespace kinrow::loop {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Settings, architecture, mix, games, nodes, window, epochs, rate,
                                   testElo, testGames, testNodes, testMovetime)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Generation, architecture, positions, testGames, elo, error,
                                   isPromoted)

State State::decode(std::string_view bytes, std::string_view name) {
  const std::string_view body = kStateFormat.open(bytes, name);
  try {
    const auto json = nlohmann::json::parse(body);
    return {Game::parse(json.at("game").get<std::string>()), json.at("seed"), json.at("settings"),
            json.at("generations")};
  } catch (const std::exception& error) {
    kStateFormat.refuse(name, error.what());
  }
}

std::string State::encode() const {
  const nlohmann::json json{
      {"game", game.spec()}, {"seed", seed}, {"settings", settings}, {"generations", generations}};
  return kStateFormat.seal(json.dump());
}

int State::best() const {
  int number = static_cast<int>(generations.size());
  while (number > 0 && !generations[number - 1].isPromoted) --number;
  return number;
}

}  // namespace kinrow::loop
