#include <fmt/core.h>

#include "engine/base/error.h"
#include "tools/cli/shared_options.h"
#include "tools/cli/terminal.h"
#include "tools/commands/commands.h"
#include "tools/platform/browser.h"
#include "tools/platform/console.h"
#include "tools/web/site.h"

namespace kinrow {
namespace {

constexpr int kUsualPort = 8044;

/// The usual port keeps shared links working. If it is taken, any other will do.
int listenAsAsked(web::HttpServer& server, const Arguments& arguments) {
  if (const auto port = arguments.integer("port", 0, 65535)) return server.listen(*port);
  try {
    return server.listen(kUsualPort);
  } catch (const Error&) {
    return server.listen(0);
  }
}

int runServe(const Arguments& arguments) {
  web::Site site(engineOptionsFrom(arguments), limitsFrom(arguments, std::nullopt),
                 gameFrom(arguments), arguments.text("db"));
  const std::string url =
      fmt::format("http://127.0.0.1:{}/", listenAsAsked(site.server(), arguments));
  printLine(fmt::format("The board is at {}\nPress Ctrl-C to stop.", url));
  if (!arguments.has("no-open") && isTerminal(StandardStream::kOutput)) openBrowser(url);
  site.server().run();
  return kExitDone;
}

}  // namespace

Command serveCommand() {
  return {
      "serve",
      "",
      "play and analyse on a board in the browser",
      "Serves the board on 127.0.0.1 and opens it. The page is part of the program and makes no\n"
      "outside request. --game is the game that it starts with. Up to four searches run at once,\n"
      "each with its own --threads and --hash. --movetime, --nodes and --depth cap each search.",
      {"kinrow serve", "kinrow serve --game renju --port 9000 --threads 4"},
      {{"port", "N", "the port, or 0 for any free one (default 8044, if it is free)"},
       {"no-open", "", "only print the address"},
       kDatabaseOption},
      runServe,
  };
}

}  // namespace kinrow
