#include "tests/support/program.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>

namespace kinrow::test {
namespace {

void closeOnce(int& descriptor) {
  if (descriptor >= 0) close(descriptor);
  descriptor = -1;
}

void collect(int& descriptor, std::string& text) {
  std::array<char, 65536> buffer{};
  const ssize_t count = read(descriptor, buffer.data(), buffer.size());
  if (count > 0) {
    text.append(buffer.data(), count);
  } else {
    closeOnce(descriptor);
  }
}

}  // namespace

std::string builtProgram(const std::string& name) {
  return KINROW_BINARY_DIR "/" + name;
}

Program::Program(const std::vector<std::string>& command) {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<std::array<int, 2>, 3> pipes{};
  for (auto& ends : pipes) {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe");
  }
  std::vector<char*> words(command.size() + 1);
  for (size_t i = 0; i < command.size(); ++i) words[i] = const_cast<char*>(command[i].c_str());

  pid_ = fork();
  if (pid_ == 0) {
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGINT, SIG_DFL);
    for (int stream = 0; stream < 3; ++stream) dup2(pipes[stream][stream == 0 ? 0 : 1], stream);
    execvp(words[0], words.data());
    _exit(127);
  }
  for (int stream = 0; stream < 3; ++stream) close(pipes[stream][stream == 0 ? 0 : 1]);
  in_ = pipes[0][1];
  out_ = pipes[1][0];
  err_ = pipes[2][0];
  fcntl(in_, F_SETFL, O_NONBLOCK);
}

Program::~Program() {
  for (int* descriptor : {&in_, &out_, &err_}) closeOnce(*descriptor);
  if (pid_ > 0) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
}

void Program::exchange(std::string_view& input) {
  std::array<pollfd, 3> watched{
      {{input.empty() ? -1 : in_, POLLOUT, 0}, {out_, POLLIN, 0}, {err_, POLLIN, 0}}};
  if (poll(watched.data(), watched.size(), 60'000) == 0) {
    throw std::runtime_error("the program was silent for a minute after:\n" + collected_.out);
  }
  if (watched[0].revents != 0) {
    const ssize_t count = ::write(in_, input.data(), input.size());
    input.remove_prefix(count >= 0 ? count : input.size());
  }
  if (watched[1].revents != 0) collect(out_, collected_.out);
  if (watched[2].revents != 0) collect(err_, collected_.err);
}

void Program::write(std::string_view bytes) {
  while (!bytes.empty()) exchange(bytes);
}

std::optional<std::string> Program::readLine() {
  std::string_view nothing;
  while (collected_.out.find('\n') == std::string::npos) {
    if (out_ < 0) return std::nullopt;
    exchange(nothing);
  }
  const size_t end = collected_.out.find('\n');
  std::string line = collected_.out.substr(0, end);
  collected_.out.erase(0, end + 1);
  return line;
}

std::string Program::readUntil(std::string_view prefix) {
  while (const std::optional<std::string> line = readLine()) {
    if (line->starts_with(prefix)) return *line;
  }
  throw std::runtime_error("no line starts with " + std::string(prefix) + "\n" + collected_.err);
}

void Program::closeOutput() {
  closeOnce(out_);
}

Finished Program::finish() {
  closeOnce(in_);
  std::string_view nothing;
  while (out_ >= 0 || err_ >= 0) exchange(nothing);
  int status = 0;
  rusage usage{};
  wait4(pid_, &status, 0, &usage);
  pid_ = -1;
  collected_.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  collected_.peakKilobytes = usage.ru_maxrss;
  return collected_;
}

Finished runKinrow(std::vector<std::string> arguments, std::string_view input) {
  arguments.insert(arguments.begin(), builtProgram("kinrow"));
  Program program(arguments);
  program.write(input);
  return program.finish();
}

}  // namespace kinrow::test
