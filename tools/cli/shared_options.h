#pragma once

#include <optional>
#include <vector>

#include "engine/game/game.h"
#include "engine/json/request.h"
#include "engine/platform/stored_file.h"
#include "engine/runtime/limits.h"
#include "engine/runtime/options.h"
#include "tools/cli/arguments.h"

namespace kinrow {

/// The options that every command takes.
std::vector<Option> sharedOptions();

/// The further options of the line protocol, for GUIs that can pass only arguments.
std::vector<Option> protocolOptions();

/// The options, as the request that a web form or a JSON object would make.
json::Request requestFrom(const Arguments& arguments);

// Each of these throws Error for a bad value.
std::optional<Game> gameFrom(const Arguments& arguments);
bool wantsJson(const Arguments& arguments);

/// From --threads, --hash, --weights, --instructions and the book's options. The book is on by
/// default.
Options engineOptionsFrom(const Arguments& arguments);

/// From --movetime, --nodes and --depth. With none of them, the move time is `defaultMoveTime`.
Limits limitsFrom(const Arguments& arguments, std::optional<Milliseconds> defaultMoveTime);

constexpr Option kShardOption{"shard", "I/N", "do only slice I of N, counted from 1"};

Shard shardFrom(const Arguments& arguments);

constexpr Option kPairsOption{"pairs", "KIND",
                              "pairs such as 7,7 are offsets from the centre, or cells from 0"};

constexpr Option kZeroBasedOption{"zero-based", "", "Connect Four digits count columns from 0"};
constexpr Option kNumberOption{"number", "N", "take only game N of a file, counted from 1"};
constexpr Option kEncodingOption{"encoding", "NAME",
                                 "the charset of the files, such as GBK or windows-1251"};

constexpr Option kOpeningRuleOption{
    "opening-rule", "RULE", "pro, longpro, swap, swap2, rif, yamaguchi, soosyrv8 or taraguchi10"};

constexpr Option kDatabaseOption{"db", "FILE", "use this database, and add to it what is found"};

constexpr Option kForceOption{"force", "", "replace an output file that would be refused"};

constexpr Option kLevelOption{"level", "LEVEL",
                              "0 to 20, or beginner, easy, medium, hard or best (the default)"};
constexpr Option kLevelSeedOption{"seed", "N", "repeat the same mistakes at a level below 20"};

/// A number or a name. Throws Error.
int parseLevel(std::string_view text);

/// With --level, and with --seed or else a new one.
Options withLevelFrom(const Arguments& arguments, Options options);

/// From --resume and --force.
Reuse reuseFrom(const Arguments& arguments);

/// From --threads. It warns on a terminal if there are too few processors.
int threadsFrom(const Arguments& arguments, int usual);

}  // namespace kinrow
