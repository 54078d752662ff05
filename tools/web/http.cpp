#include "tools/web/http.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/event.h>
#include <event2/http.h>
#include <event2/keyvalq_struct.h>
#include <fmt/core.h>

#include "engine/base/error.h"
#include "engine/platform/file.h"
#include "tools/platform/signals.h"
#include "tools/platform/socket.h"

namespace kinrow::web {
namespace {

constexpr timeval kTickInterval{0, 10'000};
constexpr timeval kStalledPeerTimeout{30, 0};

/// The page may load and ask only what this server has, and no other page may frame it.
constexpr const char* kContentPolicy =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

Fields parseFields(const std::string& text) {
  evkeyvalq pairs{};
  if (evhttp_parse_query_str(text.c_str(), &pairs) != 0) {
    throw Error("the request's fields are not NAME=VALUE pairs");
  }
  Fields fields;
  for (const evkeyval* pair = pairs.tqh_first; pair != nullptr; pair = pair->next.tqe_next) {
    fields[pair->key] = pair->value;
  }
  evhttp_clear_headers(&pairs);
  return fields;
}

event_base* newLoop() {
  startSockets();
  return event_base_new();
}

std::string_view textOrEmpty(const char* text) {
  return text == nullptr ? "" : text;
}

}  // namespace

bool Exchange::isPost() const {
  return evhttp_request_get_command(request_) == EVHTTP_REQ_POST;
}

std::string_view Exchange::path() const {
  return textOrEmpty(evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request_)));
}

std::optional<std::string_view> Exchange::header(const char* name) const {
  const char* value = evhttp_find_header(evhttp_request_get_input_headers(request_), name);
  return value == nullptr ? std::nullopt : std::optional<std::string_view>(value);
}

std::string_view Exchange::body() const {
  evbuffer* input = evhttp_request_get_input_buffer(request_);
  const size_t length = evbuffer_get_length(input);
  if (length == 0) return "";
  return {reinterpret_cast<const char*>(evbuffer_pullup(input, -1)), length};
}

Fields Exchange::query() const {
  const char* text = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request_));
  return parseFields(std::string(textOrEmpty(text)));
}

Fields Exchange::form() const {
  return parseFields(std::string(body()));
}

void Exchange::reply(int status, const char* type, std::string_view text) const {
  addHeaders(type);
  if (evhttp_request_get_command(request_) != EVHTTP_REQ_HEAD) {
    evbuffer_add(evhttp_request_get_output_buffer(request_), text.data(), text.size());
  }
  evhttp_send_reply(request_, status, nullptr, nullptr);
}

void Exchange::beginStream(const char* type) const {
  addHeaders(type);
  evhttp_add_header(evhttp_request_get_output_headers(request_), "Connection", "close");
  evhttp_send_reply_start(request_, HTTP_OK, nullptr);
  // libevent stops reading while it replies, and would miss a close until it next had to write.
  bufferevent* socket = evhttp_connection_get_bufferevent(evhttp_request_get_connection(request_));
  bufferevent_set_timeouts(socket, nullptr, &kStalledPeerTimeout);
  bufferevent_setwatermark(socket, EV_READ, 0, kMaxHeaderBytes);
  bufferevent_enable(socket, EV_READ);
}

void Exchange::send(std::string_view text) const {
  const std::unique_ptr<evbuffer, void (*)(evbuffer*)> chunk(evbuffer_new(), evbuffer_free);
  evbuffer_add(chunk.get(), text.data(), text.size());
  evhttp_send_reply_chunk(request_, chunk.get());
}

void Exchange::endStream() const {
  evhttp_send_reply_end(request_);
}

bool Exchange::isAbandoned() const {
  return evhttp_request_get_connection(request_) == nullptr;
}

void Exchange::addHeaders(const char* type) const {
  evkeyvalq* headers = evhttp_request_get_output_headers(request_);
  evhttp_add_header(headers, "Content-Type", type);
  evhttp_add_header(headers, "Content-Security-Policy", kContentPolicy);
  evhttp_add_header(headers, "X-Content-Type-Options", "nosniff");
  evhttp_add_header(headers, "Cache-Control", "no-store");
}

HttpServer::HttpServer(std::function<void(const Exchange&)> onRequest, std::function<bool()> onTick)
    : onRequest_(std::move(onRequest)),
      onTick_(std::move(onTick)),
      loop_(newLoop(), event_base_free),
      http_(loop_ ? evhttp_new(loop_.get()) : nullptr, evhttp_free),
      tick_(nullptr, event_free) {
  if (!http_) throw Error("cannot start the server: " + socketCause());
  // The library's warnings would repeat what our own errors say.
  event_set_log_callback([](int /*severity*/, const char* /*message*/) {});
  evhttp_set_allowed_methods(http_.get(), EVHTTP_REQ_GET | EVHTTP_REQ_HEAD | EVHTTP_REQ_POST);
  evhttp_set_max_body_size(http_.get(), kMaxRequestBytes);
  evhttp_set_max_headers_size(http_.get(), kMaxHeaderBytes);
  evhttp_set_timeout_tv(http_.get(), &kStalledPeerTimeout);

  const auto request = [](evhttp_request* received, void* self) {
    static_cast<HttpServer*>(self)->onRequest_(Exchange(received));
    static_cast<HttpServer*>(self)->scheduleTick();
  };
  evhttp_set_gencb(http_.get(), request, this);
  const auto tick = [](evutil_socket_t /*socket*/, short /*what*/, void* self) {
    if (static_cast<HttpServer*>(self)->onTick_()) static_cast<HttpServer*>(self)->scheduleTick();
  };
  tick_.reset(evtimer_new(loop_.get(), tick, this));

  const auto quit = [](evutil_socket_t /*signal*/, short /*what*/, void* loop) {
    event_base_loopbreak(static_cast<event_base*>(loop));
  };
  for (const int number : interruptSignals()) {
    signals_.emplace_back(evsignal_new(loop_.get(), number, quit, loop_.get()), event_free);
    evsignal_add(signals_.back().get(), nullptr);
  }
  ignoreBrokenPipes();
}

int HttpServer::listen(int port) {
  evhttp_bound_socket* bound = evhttp_bind_socket_with_handle(http_.get(), "127.0.0.1", port);
  if (bound == nullptr) {
    throw Error(fmt::format("cannot listen on port {}: {}; choose another with --port", port,
                            socketCause()));
  }
  // A short report must not be held back for a fuller packet.
  setNoDelay(evhttp_bound_socket_get_fd(bound));
  return localPortOf(evhttp_bound_socket_get_fd(bound));
}

void HttpServer::run() {
  event_base_dispatch(loop_.get());
}

void HttpServer::scheduleTick() {
  if (evtimer_pending(tick_.get(), nullptr) == 0) evtimer_add(tick_.get(), &kTickInterval);
}

}  // namespace kinrow::web
