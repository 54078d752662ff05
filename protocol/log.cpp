#include "protocol/log.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include <spdlog/logger.h>
#include <spdlog/sinks/basic_file_sink.h>

#include "engine/base/error.h"
#include "engine/base/text.h"

namespace kinrow {
namespace {

/// Whether a program that reads our stdout would get what is written to this file.
bool isTheOutput(const std::string& path) {
  struct stat file {};
  struct stat output {};
  return stat(path.c_str(), &file) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
         file.st_dev == output.st_dev && file.st_ino == output.st_ino && !S_ISCHR(file.st_mode);
}

std::shared_ptr<spdlog::logger> openLogger(const std::string& path) {
  const std::string failure = "cannot open the log file " + quotePath(path) + ": ";
  if (path.find('\0') != std::string::npos) throw Error(failure + "its name has a NUL byte");
  if (isTheOutput(path)) throw Error(failure + "it is the standard output");
  // spdlog would create missing folders, retry for a while, and block on an unread pipe.
  const int probe = ::open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_NONBLOCK, 0666);
  if (probe < 0) throw Error(failure + systemCause());
  close(probe);
  try {
    auto sink = std::make_shared<spdlog::sinks::basic_file_sink_st>(path);
    auto logger = std::make_shared<spdlog::logger>("kinrow", std::move(sink));
    logger->set_pattern("%Y-%m-%d %H:%M:%S.%e %v");
    logger->flush_on(spdlog::level::info);
    // A full disk must not put text on stderr, which some clients read as the engine's reply.
    logger->set_error_handler([](const std::string&) {});
    return logger;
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
