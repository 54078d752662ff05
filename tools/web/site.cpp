#include "tools/web/site.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/json/answers.h"
#include "engine/json/database_operations.h"
#include "engine/json/dispatch.h"
#include "engine/json/opening_operations.h"
#include "tools/web/page_files.h"

namespace kinrow::web {
namespace {

using database::Database;

constexpr const char* kJsonType = "application/json";
constexpr int kStatusOk = 200;
constexpr int kStatusBadRequest = 400;
constexpr int kStatusForbidden = 403;
constexpr int kStatusNotFound = 404;
constexpr int kStatusFailed = 500;
constexpr int kStatusBusy = 503;

void refuse(const Exchange& exchange, int status, std::string_view cause) {
  exchange.reply(status, kJsonType, jsonLine(json::errorAnswer(cause)));
}

/// Another site can point a name of its own at 127.0.0.1, or post to it from the user's browser.
/// Host gives away the first and Origin the second. Any port will do, as a tunnel may change it.
bool comesFromOwnPage(const Exchange& exchange) {
  const std::string host = toLower(exchange.header("Host").value_or(""));
  const size_t colon = host.find(':');
  const std::string name = host.substr(0, colon);
  if (name != "127.0.0.1" && name != "localhost") return false;
  if (colon != std::string::npos && !toInteger(host.substr(colon + 1))) return false;
  const std::optional<std::string_view> origin = exchange.header("Origin");
  return !origin || toLower(*origin) == "http://" + host;
}

const char* contentTypeOf(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  return name.ends_with(".svg") ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

void sendPageFile(const Exchange& exchange) {
  const std::string_view path = exchange.path();
  const std::string_view name = path.size() <= 1 ? "index.html" : path.substr(1);
  const std::optional<std::string_view> content = pageFile(name);
  if (!content) return refuse(exchange, kStatusNotFound, "there is no page " + quote(path));
  exchange.reply(kStatusOk, contentTypeOf(name), *content);
}

/// A form sends the fields that were left blank too. Only a switch needs no value.
json::Request requestOf(Fields fields) {
  std::erase_if(fields, [](const auto& field) {
    return field.second.empty() && field.first != "zero-based" && field.first != "variations" &&
           field.first != "trees";
  });
  return json::Request(std::move(fields));
}

json::Request requestInBody(const Exchange& exchange) {
  const std::string_view body = exchange.body();
  return trim(body).starts_with('{') ? json::Request::parse(body) : requestOf(exchange.form());
}

Limits cappedLimits(const json::Request& request, const Limits& caps) {
  const auto lower = [](auto& limit, const auto& cap) {
    if (cap && (!limit || *cap < *limit)) limit = cap;
  };
  Limits limits = request.limits();
  limits.moveTime =
      Milliseconds(request.integer("movetime", 1, kLongestSearch.count()).value_or(1000));
  lower(limits.moveTime, caps.moveTime);
  lower(limits.nodes, caps.nodes);
  lower(limits.depth, caps.depth);
  return limits;
}

/// Clients of /api/search may know two of its keys by other names.
json::Task searchRouteTask(const json::Request& request, const Limits& limits) {
  return [search = json::searchTask(request, limits)](
             study::Searcher searcher, const std::atomic<bool>& cancel, const json::Emit& emit) {
    search(searcher, cancel, [&](const Json& answer) {
      Json extended = answer;
      extended["lines"] = answer.at("moves");
      extended["milliseconds"] = answer.at("time_ms");
      emit(extended);
    });
  };
}

json::Task solveTask(const json::Request& request, const Limits& capped) {
  Limits limits = capped;
  const Limits proof = request.solveLimits();
  limits.goal = proof.goal;
  limits.only = proof.only;
  return [state = request.state(), limits](
             study::Searcher searcher, const std::atomic<bool>& cancel, const json::Emit& emit) {
    json::SearchOptions().applyTo(searcher.engine());
    const auto send = [&](const Report& report) { emit(json::searchAnswer(state, report)); };
    send(searcher.search(state, json::Watch{&cancel}.over(limits), send));
  };
}

struct SearchRoute {
  std::string_view path;
  json::Task (*task)(const json::Request&, const Limits&);
};

constexpr std::array kSearchRoutes{
    SearchRoute{"/api/search", searchRouteTask},
    SearchRoute{"/api/solve", solveTask},
    SearchRoute{"/api/review", json::reviewTask},
    SearchRoute{"/api/opening-step", json::openingStepTask},
};

json::Task withDatabase(json::Task task, const std::string& path) {
  return [task = std::move(task), path](study::Searcher searcher, const std::atomic<bool>& cancel,
                                        const json::Emit& emit) {
    Database database(path, Database::Mode::kExisting);
    task({searcher.engine(), &database}, cancel, emit);
  };
}

}  // namespace

Site::Site(const Options& options, Limits caps, const std::optional<Game>& chosenGame,
           std::optional<std::string> databasePath)
    : options_(options),
      caps_(std::move(caps)),
      chosenGame_(chosenGame),
      databasePath_(std::move(databasePath)),
      server_([this](const Exchange& exchange) { handle(exchange); },
              [this] { return pumpStreams(); }) {
  idleEngines_.push_back(std::make_unique<Engine>(options));
  if (databasePath_)
    database_ = std::make_unique<Database>(*databasePath_, Database::Mode::kCreate);
}

Site::~Site() {
  for (const Stream& stream : streams_) stream.exchange.endStream();
}

void Site::handle(const Exchange& exchange) {
  try {
    if (!comesFromOwnPage(exchange)) {
      return refuse(exchange, kStatusForbidden, "only the board's own page on 127.0.0.1 may ask");
    }
    exchange.isPost() ? answerApi(exchange) : sendPageFile(exchange);
  } catch (const Error& error) {
    refuse(exchange, kStatusBadRequest, error.what());
  } catch (const std::exception& error) {
    refuse(exchange, kStatusFailed, error.what());
  }
}

void Site::answerApi(const Exchange& exchange) {
  const std::string_view path = exchange.path();
  const auto reply = [&](const Json& answer) {
    exchange.reply(kStatusOk, kJsonType, jsonLine(answer));
  };
  if (path == "/api/about") {
    reply({{"game", chosenGame_ ? Json(chosenGame_->spec()) : Json()},
           {"database", database_ != nullptr}});
  } else if (path == "/api/board") {
    const Game usualGame = chosenGame_.value_or(Game::parse("connect4"));
    reply(json::describeBoard(requestInBody(exchange), usualGame));
  } else if (path == "/api/records") {
    reply(json::listRecords(requestOf(exchange.query()), exchange.body()));
  } else if (path == "/api/write-tree") {
    reply(json::query("write-tree", requestOf(exchange.query()), exchange.body()));
  } else if (path == "/api/opening") {
    reply(json::query("opening", requestInBody(exchange), ""));
  } else if (path == "/api/export") {
    exchange.reply(kStatusOk, "text/plain; charset=utf-8",
                   json::exportRecord(requestInBody(exchange)));
  } else if (path == "/api/db") {
    if (!database_) return refuse(exchange, kStatusNotFound, "the server was started without --db");
    reply(json::explorePosition(*database_, requestInBody(exchange)));
  } else if (const auto route = std::ranges::find(kSearchRoutes, path, &SearchRoute::path);
             route != kSearchRoutes.end()) {
    const json::Request request = requestInBody(exchange);
    startStream(exchange, route->task(request, cappedLimits(request, caps_)));
  } else {
    refuse(exchange, kStatusNotFound, "there is no request " + quote(path));
  }
}

void Site::startStream(const Exchange& exchange, json::Task task) {
  pumpStreams();
  if (streams_.size() == kMaxSearches) {
    return refuse(exchange, kStatusBusy, fmt::format("{} searches are running", kMaxSearches));
  }
  if (databasePath_) task = withDatabase(std::move(task), *databasePath_);
  if (idleEngines_.empty()) idleEngines_.push_back(std::make_unique<Engine>(options_));
  std::unique_ptr<Engine> engine = std::move(idleEngines_.back());
  idleEngines_.pop_back();
  streams_.push_back({exchange, std::make_unique<SearchJob>(std::move(task), std::move(engine))});
  exchange.beginStream("application/x-ndjson");
}

bool Site::pumpStreams() {
  streams_.remove_if([&](const Stream& stream) {
    const bool ends = stream.job->isDone() || stream.exchange.isAbandoned();
    stream.exchange.send(stream.job->takeOutput());
    if (!ends) return false;
    idleEngines_.push_back(stream.job->stop());
    stream.exchange.endStream();
    return true;
  });
  return !streams_.empty();
}

}  // namespace kinrow::web
