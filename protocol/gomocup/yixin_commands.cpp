// The part of GomocupSession that carries out Yixin-Board's commands.

#include <algorithm>

#include "engine/base/text.h"
#include "protocol/gomocup/gomocup_session.h"
#include "protocol/gomocup/yixin.h"

namespace kinrow::protocol {

void GomocupSession::showInfo(std::string_view) {
  grid_.rowFirst = true;
  for (const std::string& line : yixin::describeMachine()) client_.send(line);
}

void GomocupSession::setBoard(std::string_view) {
  stones_.reset();
  const std::vector<std::string> lines = readBlock();
  stones_ = StoneList::parse(lines, grid());
}

void GomocupSession::showForbidden(std::string_view) {
  // This also comes straight after the engine's move, when it is the opponent who is to move.
  StoneList list = stones();
  if (list.lastOwner() == Owner::kEngine) list.swapOwners();
  client_.send(yixin::forbidLine(list.toState(game()).forbiddenCells(), grid()));
}

void GomocupSession::analyse(std::string_view lineCount) {
  const int64_t count = toInteger(lineCount).value_or(1);
  move(stones(), static_cast<int>(std::clamp<int64_t>(count, 1, kMaxCells)));
}

void GomocupSession::findDefences(std::string_view) {
  move(stones(), kMaxCells);
}

void GomocupSession::block(std::string_view) {
  for (const Cell cell : readCells()) {
    if (std::ranges::count(blocked_, cell) == 0) blocked_.push_back(cell);
  }
}

void GomocupSession::unblock(std::string_view) {
  for (const Cell cell : readCells()) std::erase(blocked_, cell);
}

void GomocupSession::resetBlocks(std::string_view) {
  blocked_.clear();
}

void GomocupSession::clearHash(std::string_view) {
  engine_.clear();
}

}  // namespace kinrow::protocol
