#include <fmt/core.h>

#include "engine/engine.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"

namespace kinrow {
namespace {

/// Lines of text that roff shows as they are.
std::string roffText(std::string_view text) {
  std::string roff = "\\&";
  for (const char c : text) {
    switch (c) {
      case '\\': roff += "\\e"; break;
      case '-': roff += "\\-"; break;
      case '\'': roff += "\\(aq"; break;
      case '\n': roff += "\n\\&"; break;
      default: roff += c;
    }
  }
  return roff + "\n";
}

std::string roffOptions(const std::vector<Option>& options) {
  std::string roff;
  for (const Option& option : options) {
    roff += ".TP\n.B\n" + roffText(fmt::format("--{} {}", option.name, option.value)) +
            roffText(option.help);
  }
  return roff;
}

std::string manPage() {
  std::string page = fmt::format(".TH KINROW 1 \"\" \"Kinrow {}\"\n", version());
  page +=
      ".SH NAME\nkinrow \\- an engine for every k-in-a-row game\n"
      ".SH SYNOPSIS\n.B kinrow\n[\\fICOMMAND\\fR] [\\fIoptions\\fR] [\\fIPOSITION\\fR]\n"
      ".SH DESCRIPTION\nKinrow plays, solves and analyses tic-tac-toe, m,n,k games, Connect Four, "
      "Gomoku, Renju and Caro.\nWithout a command, and as \\fBpbrain\\-kinrow\\fR, it speaks UCI, "
      "UGI or Gomocup on stdin and stdout.\n.PP\nA POSITION is \\fBstartpos\\fR, moves such as "
      "\\fBh8 i9\\fR or \\fB4453\\fR, a FEN, or a picture such as \\fBx../.o./...\\fR\n";
  page += ".SH SHARED OPTIONS\n" + roffOptions(sharedOptions());
  page += ".SH OPTIONS WITHOUT A COMMAND\n" + roffOptions(protocolOptions()) + ".SH COMMANDS\n";
  for (const Command& command : allCommands()) {
    page += fmt::format(".SS {} {}\n.nf\n", command.name, command.operands);
    page += roffText(command.description) + ".fi\n" + roffOptions(command.options) + ".PP\n.EX\n";
    for (const std::string_view example : command.examples) page += roffText(example);
    page += ".EE\n";
  }
  return page + ".SH EXIT STATUS\n0 if done, 1 if a check failed, 2 for bad usage or input.";
}

std::string optionWords(const std::vector<Option>& options) {
  std::string words;
  for (const Option& option : options) words += fmt::format(" --{}", option.name);
  return words;
}

std::string bashCompletion() {
  std::string names;
  std::string cases;
  for (const Command& command : allCommands()) {
    names += fmt::format(" {}", command.name);
    cases +=
        fmt::format("    {}{}{}) words='{}' ;;\n", command.name, command.alias.empty() ? "" : "|",
                    command.alias, optionWords(command.options));
  }
  std::string games;
  for (const std::string_view game : Game::names()) games += fmt::format(" {}", game);
  return fmt::format(R"(_kinrow() {{
  local words
  case ${{COMP_WORDS[1]}} in
{}    *) words='{}' ;;
  esac
  words+='{}'
  if [[ $3 == --game ]]; then
    words='{}'
  elif [[ $2 != -* ]]; then
    ((COMP_CWORD == 1)) || return 0
    words='{}'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _kinrow kinrow)",
                     cases, optionWords(protocolOptions()), optionWords(sharedOptions()), games,
                     names);
}

int runManual(const Arguments& arguments) {
  printLine(arguments.choice("format", {"man", "bash"}) == "man" ? manPage() : bashCompletion());
  return kExitDone;
}

}  // namespace

Command manualCommand() {
  return {"manual",
          "",
          "the man page, or bash completion",
          "Prints the source of the man page, or a script that makes bash complete commands.",
          {"kinrow manual | man -l -", "source <(kinrow manual --format bash)"},
          {{"format", "FORMAT", "man (the default) or bash"}},
          runManual};
}

}  // namespace kinrow
