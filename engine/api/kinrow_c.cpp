#include "engine/api/kinrow/kinrow_c.h"

#include <atomic>
#include <chrono>
#include <cstring>
#include <memory>

#include "engine/base/error.h"
#include "engine/json/answers.h"
#include "engine/json/dispatch.h"

struct kinrow_engine {
  explicit kinrow_engine(const kinrow::Options& options) : engine(options) {}

  kinrow::Engine engine;
  std::atomic<bool> cancel = false;
  std::atomic<bool> running = false;
};

namespace kinrow {
namespace {

constexpr Milliseconds kPollInterval{20};

json::Request requestIn(const char* text) {
  return json::Request::parse(text != nullptr ? text : "{}");
}

template <class Value>
Value* required(Value* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string("the ") + name + " is a null pointer");
  return pointer;
}

void store(const Json& value, char** text) {
  if (text == nullptr) return;
  const std::string line = jsonLine(value);
  *text = new char[line.size() + 1];
  std::memcpy(*text, line.c_str(), line.size() + 1);
}

kinrow_status failure(kinrow_status status, const char* cause, char** error) noexcept {
  try {
    store(json::errorAnswer(cause), error);
    return status;
  } catch (...) {
    return KINROW_FAILED;
  }
}

template <class Work>
kinrow_status guarded(char** text, const Work& work) noexcept {
  if (text != nullptr) *text = nullptr;
  try {
    work();
    return KINROW_OK;
  } catch (const Error& error) {
    return failure(KINROW_BAD_INPUT, error.what(), text);
  } catch (const std::bad_alloc&) {
    return failure(KINROW_FAILED, "out of memory", text);
  } catch (const std::exception& error) {
    return failure(KINROW_FAILED, error.what(), text);
  } catch (...) {
    return failure(KINROW_FAILED, "a callback threw an exception", text);
  }
}

/// Holds an engine for one run.
class Claim {
 public:
  explicit Claim(kinrow_engine& engine) : engine_(engine) {
    if (engine.running.exchange(true)) throw Error("the engine is already running a request");
    engine.cancel = false;
  }
  ~Claim() { engine_.running = false; }
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

 private:
  kinrow_engine& engine_;
};

/// The search polls from destructors too, so what the callback throws is kept until it has ended.
std::function<void()> throttled(kinrow_poll onPoll, void* context, std::atomic<bool>& cancel,
                                std::exception_ptr& thrown) {
  using Clock = std::chrono::steady_clock;
  // Shared, as each search of a review copies the function.
  const auto due = std::make_shared<Clock::time_point>(Clock::now() + kPollInterval);
  return [=, &cancel, &thrown] {
    if (cancel || Clock::now() < *due) return;
    try {
      if (onPoll(context) != 0) cancel = true;
    } catch (...) {
      thrown = std::current_exception();
      cancel = true;
    }
    *due = Clock::now() + kPollInterval;
  };
}

}  // namespace
}  // namespace kinrow

using namespace kinrow;

const char* kinrow_version() {
  return version().data();
}

kinrow_status kinrow_query(const char* operation, const char* request, const void* data,
                           size_t size, char** answer) {
  return guarded(answer, [&] {
    const char* const bytes = size > 0 ? static_cast<const char*>(required(data, "data")) : "";
    store(json::query(required(operation, "operation"), requestIn(request), {bytes, size}), answer);
  });
}

kinrow_status kinrow_open(const char* options, kinrow_engine** engine, char** error) {
  return guarded(error, [&] {
    *required(engine, "place for the engine") = nullptr;
    *engine = new kinrow_engine(json::engineOptions(requestIn(options)));
  });
}

kinrow_status kinrow_run(kinrow_engine* engine, const char* operation, const char* request,
                         kinrow_progress on_progress, kinrow_poll on_poll, void* context,
                         char** answer) {
  return guarded(answer, [&] {
    const Claim claim(*required(engine, "engine"));
    std::exception_ptr thrown;
    json::Watch watch{&engine->cancel};
    if (on_poll != nullptr) watch.onPoll = throttled(on_poll, context, engine->cancel, thrown);
    if (on_progress != nullptr) {
      watch.onProgress = [&](const Json& progress) {
        if (on_progress(context, jsonLine(progress).c_str()) != 0) engine->cancel = true;
      };
    }
    const Json result =
        json::run(engine->engine, required(operation, "operation"), requestIn(request), watch);
    if (thrown) std::rethrow_exception(thrown);
    store(result, answer);
  });
}

void kinrow_stop(kinrow_engine* engine) {
  if (engine != nullptr) engine->cancel = true;
}

void kinrow_close(kinrow_engine* engine) {
  delete engine;
}

void kinrow_free(char* text) {
  delete[] text;
}
