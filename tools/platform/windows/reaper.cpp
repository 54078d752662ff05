#include "tools/platform/reaper.h"

#include <map>
#include <mutex>

#include "engine/platform/windows/win32.h"

namespace kinrow {

/// A job for each child. Windows ends a job's processes when its handle is closed, as by a death.
struct Reaper::State {
  std::mutex mutex;
  std::map<int, win32::Handle> jobs;
};

Reaper::Reaper() : state_(std::make_unique<State>()) {}

Reaper::~Reaper() = default;

void Reaper::watch(int pid) const {
  win32::Handle job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  // A crash must not wait for someone to answer its dialog.
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  const win32::Handle process(OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, pid),
                              CloseHandle);
  AssignProcessToJobObject(job.get(), process.get());
  const std::lock_guard lock(state_->mutex);
  state_->jobs.insert_or_assign(pid, std::move(job));
}

void Reaper::kill(int pid) const {
  const std::lock_guard lock(state_->mutex);
  state_->jobs.erase(pid);
}

// Windows has no such limit.
void reserveForChildProcesses(size_t /*count*/) {}

}  // namespace kinrow
