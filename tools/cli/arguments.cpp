#include "tools/cli/arguments.h"

#include <sstream>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

namespace po = boost::program_options;

po::options_description describe(std::string_view title, std::span<const Option> options) {
  constexpr unsigned kLineLength = 96;
  po::options_description description{std::string(title), kLineLength};
  for (const Option& option : options) {
    const std::string name(option.name);
    const std::string help(option.help);
    if (option.value.empty()) {
      description.add_options()(name.c_str(), help.c_str());
      continue;
    }
    auto* value = po::value<std::vector<std::string>>()->value_name(std::string(option.value));
    if (option.value.find_first_of(" .") != std::string_view::npos) value->multitoken();
    description.add_options()(name.c_str(), value, help.c_str());
  }
  return description;
}

}  // namespace

Arguments::Arguments(const std::vector<std::string>& words, std::span<const Option> options) {
  // No short options, so that -5 is a value; no abbreviations, which a new option could break.
  namespace style = po::command_line_style;
  constexpr int kStyle = style::allow_long | style::long_allow_adjacent | style::long_allow_next;
  const po::options_description description = describe("", options);
  try {
    const po::parsed_options parsed =
        po::command_line_parser(words).options(description).style(kStyle).run();
    for (const po::option& option : parsed.options) {
      if (option.position_key >= 0) {
        operands_.push_back(option.value.at(0));
      } else {
        given_.emplace_back(option.string_key, option.value);
      }
    }
  } catch (const po::error& error) {
    throw Error(std::string(error.what()) + "; see --help");
  }
}

std::optional<std::string> Arguments::text(std::string_view name) const {
  const auto uses = occurrences(name);
  if (uses.empty() || uses.back().empty()) return std::nullopt;
  return uses.back().front();
}

std::optional<int64_t> Arguments::integer(std::string_view name, int64_t min, int64_t max) const {
  const std::optional<std::string> value = text(name);
  if (!value) return std::nullopt;
  return parseInteger(std::string("--").append(name), *value, min, max);
}

std::string Arguments::choice(std::string_view name,
                              const std::vector<std::string_view>& choices) const {
  std::string value = toLower(text(name).value_or(std::string(choices.front())));
  std::string known;
  for (const std::string_view candidate : choices) {
    if (value == candidate) return value;
    known.append(known.empty() ? "" : ", ").append(candidate);
  }
  throw Error(std::string("--").append(name) + " must be one of " + known + ", not " +
              quote(value));
}

std::vector<std::vector<std::string>> Arguments::occurrences(std::string_view name) const {
  std::vector<std::vector<std::string>> uses;
  for (const auto& [option, words] : given_) {
    if (option == name) uses.push_back(words);
  }
  return uses;
}

std::map<std::string, std::string> Arguments::fields() const {
  std::map<std::string, std::string> fields;
  for (const auto& [option, words] : given_) fields[option] = words.empty() ? "" : words.front();
  return fields;
}

std::string describeOptions(std::string_view title, std::span<const Option> options) {
  std::ostringstream table;
  table << describe(title, options);
  return table.str();
}

}  // namespace kinrow
