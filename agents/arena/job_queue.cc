#include "agents/arena/job_queue.h"

#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <tuple>

namespace ortona {

class JobQueue::Thread {
 public:
  ~Thread() {
    Push({});
    thread_.join();
  }

  bool IsOfThisProcess() const { return process_ == getpid(); }

  // An empty one ends the thread.
  void Push(std::packaged_task<void()> job) {
    {
      const std::scoped_lock lock(mutex_);
      jobs_.push_back(std::move(job));
    }
    has_job_.notify_one();
  }

 private:
  void Serve() {
    while (true) {
      std::unique_lock lock(mutex_);
      has_job_.wait(lock, [&] { return !jobs_.empty(); });
      std::packaged_task<void()> job = std::move(jobs_.front());
      jobs_.pop_front();
      lock.unlock();
      if (!job.valid()) return;
      job();
    }
  }

  pid_t process_ = getpid();
  std::mutex mutex_;
  std::condition_variable has_job_;
  std::deque<std::packaged_task<void()>> jobs_;
  std::thread thread_{&Thread::Serve, this};
};

JobQueue::JobQueue() = default;

JobQueue::~JobQueue() {
  if (IsInherited()) std::ignore = thread_.release();
}

bool JobQueue::IsInherited() const { return thread_ && !thread_->IsOfThisProcess(); }

std::future<void> JobQueue::Push(std::function<void()> job) {
  if (IsInherited()) std::ignore = thread_.release();
  if (!thread_) thread_ = std::make_unique<Thread>();
  std::packaged_task<void()> task(std::move(job));
  std::future<void> done = task.get_future();
  thread_->Push(std::move(task));
  return done;
}

}  // namespace ortona
