#include "protocol/gomocup/match_info.h"

#include <algorithm>
#include <limits>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/game/rule_numbers.h"
#include "protocol/named_options.h"

namespace kinrow::protocol {
namespace {

/// The time for a move when the manager has set no limit of any kind.
constexpr Milliseconds kDefaultTurnTime{5000};
constexpr Milliseconds kUnlimitedTime{std::numeric_limits<int32_t>::max()};

/// What the process needs besides the search's tables: the program, the engine and a full inbox.
constexpr int kBaseMegabytes = 28;
constexpr int kThreadMegabytes = 2;

}  // namespace

MatchInfo::MatchInfo(Options options, Variant variant)
    : options_(std::move(options)),
      defaultVariant_(variant),
      hashWasNamed_(options_.hashMegabytes != Options().hashMegabytes) {}

void MatchInfo::set(std::string key, std::string_view value) {
  if (key == "rule") {
    rule_ = value;
  } else if (key == "game_type") {
    mayBeTournament_ = value != "0";
  } else if (key == "thread_num") {
    setNamedOption(options_, "Threads", value == "0" ? "1" : value);
  } else if (!setLimit(key, value)) {
    std::ranges::replace(key, '_', ' ');
    if (setNamedOption(options_, key, value) && key == "hash") hashWasNamed_ = true;
  }
}

bool MatchInfo::setLimit(const std::string& key, std::string_view value) {
  const auto number = [&] {
    const std::optional<int64_t> parsed = toInteger(value);
    if (!parsed) throw Error(key + " must be a whole number, not " + quote(value));
    return std::max<int64_t>(*parsed, 0);
  };
  const auto time = [&] { return std::min(Milliseconds(number()), kUnlimitedTime); };

  if (key == "timeout_turn") {
    turnTime_ = time();
  } else if (key == "timeout_match") {
    matchTime_ = time();
    reckonedTimeLeft_.reset();
  } else if (key == "time_left") {
    noteTimeLeft(time());
  } else if (key == "time_increment") {
    increment_ = time();
  } else if (key == "max_depth") {
    maxDepth_ = number();
  } else if (key == "max_node") {
    maxNodes_ = number();
  } else if (key == "max_memory") {
    maxMemoryBytes_ = number();
  } else if (key == "hash_size") {
    setNamedOption(options_, "Hash", std::to_string(std::max<int64_t>(number() >> 10, 1)));
    hashWasNamed_ = true;
  } else if (key == "show_detail") {
    detail_ = number();
  } else {
    return false;
  }
  return true;
}

Variant MatchInfo::variant(bool forYixin) const {
  if (!rule_) return defaultVariant_;
  const int64_t rule = toInteger(*rule_).value_or(-1);
  if (forYixin && rule == 2) return Variant::kRenju;
  if (const std::optional<Variant> variant = variantOfRule(rule)) return *variant;
  const bool isContinuous = rule > 0 && rule < 2 * kCaroBit && (rule & kContinuousBit) != 0;
  throw Error((isContinuous ? "the continuous game" : "rule " + quote(*rule_)) +
              " is not supported; the rules are 0, 1, 4, 8 and 9");
}

Options MatchInfo::options() const {
  Options options = options_;
  if (!hashWasNamed_) options.hashMegabytes = usefulMegabytes();
  if (maxMemoryBytes_ == 0) return options;

  const int64_t spare = (maxMemoryBytes_ >> 20) - kBaseMegabytes;
  options.threads =
      static_cast<int>(std::clamp<int64_t>(spare / 2 / kThreadMegabytes, 1, options.threads));
  options.hashMegabytes = static_cast<int>(
      std::clamp<int64_t>(spare - kThreadMegabytes * options.threads, 1, options.hashMegabytes));
  return options;
}

/// A table larger than the game can fill would only cost page faults.
int MatchInfo::usefulMegabytes() const {
  constexpr int kUsualMoves = 20;
  constexpr int kMegabytesPerSecond = 4;
  constexpr int kMostMegabytes = 1024;
  Milliseconds thinking = kUsualMoves * turnTime_.value_or(kDefaultTurnTime);
  if (matchTime_ > Milliseconds(0)) thinking = std::min(thinking, *matchTime_);
  // Only a manager that names a limit has said that there is more memory to be had.
  const int most = maxMemoryBytes_ > 0 ? kMostMegabytes : options_.hashMegabytes;
  return static_cast<int>(std::clamp<int64_t>(thinking.count() * kMegabytesPerSecond / 1000,
                                              kMegabytesPerSecond, most));
}

void MatchInfo::noteTimeLeft(Milliseconds left) {
  if (reckonedTimeLeft_ && !reportedTimeLeft_) gains_ = {gains_[1], left - *reckonedTimeLeft_};
  reportedTimeLeft_ = left;
}

std::optional<Milliseconds> MatchInfo::timeLeft() const {
  if (matchTime_ == Milliseconds(0)) return std::nullopt;
  std::optional<Milliseconds> left = reportedTimeLeft_;
  if (!left) left = reckonedTimeLeft_ ? reckonedTimeLeft_ : matchTime_;
  return left == kUnlimitedTime ? std::nullopt : left;
}

Limits MatchInfo::limits(Side mover) const {
  Limits limits;
  limits.moveTime = turnTime_;
  limits.timeLeft[mover] = timeLeft();
  // Most managers never name their increment. One gain alone may be a take-back.
  limits.increment[mover] = std::max(increment_, std::min(gains_[0], gains_[1]));
  if (maxDepth_ > 0) limits.depth = static_cast<int>(std::min<int64_t>(maxDepth_, kMaxCells));
  if (maxNodes_ > 0) limits.nodes = maxNodes_;
  if (!limits.moveTime && !limits.timeLeft[mover] && !limits.depth && !limits.nodes) {
    limits.moveTime = kDefaultTurnTime;
  }
  return limits;
}

void MatchInfo::startGame() {
  reckonedTimeLeft_.reset();
  gains_ = {};
}

void MatchInfo::charge(Milliseconds spent) {
  if (const std::optional<Milliseconds> left = timeLeft()) {
    reckonedTimeLeft_ = *left - spent + increment_;
  }
  reportedTimeLeft_.reset();
}

}  // namespace kinrow::protocol
