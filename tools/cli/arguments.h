#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kinrow {

struct Option {
  std::string_view name;

  /// The value's name in the help, or empty for a switch. A name with a blank or "..." in it, such
  /// as "ELO0 ELO1" or "FILE...", takes every word up to the next option.
  std::string_view value;
  std::string_view help;
};

/// A parsed command line. Where an option is repeated, the last one counts.
class Arguments {
 public:
  /// Throws Error for an unknown option or a missing value.
  Arguments(const std::vector<std::string>& words, std::span<const Option> options);

  bool has(std::string_view name) const { return !occurrences(name).empty(); }
  std::optional<std::string> text(std::string_view name) const;

  /// Throws Error, naming the option, unless the value is a whole number in [min, max].
  std::optional<int64_t> integer(std::string_view name, int64_t min, int64_t max) const;

  /// One of the choices, in any letter case; the first by default. Throws Error for another.
  std::string choice(std::string_view name, const std::vector<std::string_view>& choices) const;

  /// The words after each use of the option.
  std::vector<std::vector<std::string>> occurrences(std::string_view name) const;

  /// Each option that was given, with its first word if it has one.
  std::map<std::string, std::string> fields() const;

  /// The words that belong to no option.
  const std::vector<std::string>& operands() const { return operands_; }

 private:
  std::vector<std::pair<std::string, std::vector<std::string>>> given_;
  std::vector<std::string> operands_;
};

/// The options as a table for the help.
std::string describeOptions(std::string_view title, std::span<const Option> options);

}  // namespace kinrow
