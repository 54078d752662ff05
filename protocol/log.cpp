#include "protocol/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>

#include "engine/base/error.h"
#include "engine/base/text.h"
#include "engine/platform/file.h"

namespace kinrow {
namespace {

std::shared_ptr<spdlog::logger> openLogger(const std::string& path) {
  const std::string failure = "cannot open the log file " + quotePath(path) + ": ";
  try {
    // spdlog would create missing folders, retry for a while, and block on an unread pipe.
    if (File(path, File::Mode::kAppendAtOnce).sharesReaderWith(File::standardOutput())) {
      throw Error(failure + "it is the standard output");
    }
    auto sink = std::make_shared<spdlog::sinks::basic_file_sink_st>(path);
    auto logger = std::make_shared<spdlog::logger>("kinrow", std::move(sink));
    logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %v");
    logger->flush_on(spdlog::level::info);
    // A full disk must not put text on stderr, which some clients read as the engine's reply.
    logger->set_error_handler([](const std::string&) {});
    return logger;
  } catch (const FileError& error) {
    throw Error(failure + error.cause());
  } catch (const spdlog::spdlog_ex& error) {
    throw Error(failure + error.what());
  }
}

}  // namespace

void Log::open(const std::string& path) {
  std::shared_ptr<spdlog::logger> logger = path.empty() ? nullptr : openLogger(path);
  const std::scoped_lock lock(mutex_);
  logger_ = std::move(logger);
}

void Log::write(std::string_view prefix, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (logger_) logger_->log(spdlog::level::info, std::string(prefix).append(text));
}

}  // namespace kinrow
