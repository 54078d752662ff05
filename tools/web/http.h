#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct event;
struct event_base;
struct evhttp;
struct evhttp_request;

// A thin cover over libevent's HTTP server. It all runs on one thread.
namespace kinrow::web {

/// The page must be able to send back, as JSON, any tree that it has opened.
constexpr size_t kMaxRequestBytes = 32 << 20;
constexpr size_t kMaxHeaderBytes = 32 << 10;

/// The fields of a query or a form, by name.
using Fields = std::map<std::string, std::string>;

/// One request. It is valid until `reply` or `endStream`, and one of them must be called.
class Exchange {
 public:
  explicit Exchange(evhttp_request* request) : request_(request) {}

  bool isPost() const;
  std::string_view path() const;
  std::optional<std::string_view> header(const char* name) const;
  std::string_view body() const;

  /// These two throw Error for text that is not NAME=VALUE pairs.
  Fields query() const;
  Fields form() const;

  void reply(int status, const char* type, std::string_view text) const;

  void beginStream(const char* type) const;
  void send(std::string_view text) const;
  void endStream() const;

  /// Whether the other end of a stream has gone away.
  bool isAbandoned() const;

 private:
  void addHeaders(const char* type) const;

  evhttp_request* request_;
};

class HttpServer {
 public:
  /// `onTick` is called often while it returns true, and again after each request.
  HttpServer(std::function<void(const Exchange&)> onRequest, std::function<bool()> onTick);

  /// Listens on 127.0.0.1 and returns the port; 0 asks for any free one. Throws Error.
  int listen(int port);

  /// Serves until Ctrl-C or SIGTERM.
  void run();

 private:
  template <class Handle>
  using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

  void scheduleTick();

  std::function<void(const Exchange&)> onRequest_;
  std::function<bool()> onTick_;
  Owned<event_base> loop_;
  Owned<evhttp> http_;
  Owned<event> tick_;
  std::vector<Owned<event>> signals_;
};

}  // namespace kinrow::web
