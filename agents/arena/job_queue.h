// A thread that runs jobs one after another, while their caller goes on.

#ifndef ORTONA_AGENTS_ARENA_JOB_QUEUE_H_
#define ORTONA_AGENTS_ARENA_JOB_QUEUE_H_

#include <functional>
#include <future>
#include <memory>

namespace ortona {

// Its thread starts on first use, and again in a process that has been forked.
class JobQueue {
 public:
  JobQueue();
  ~JobQueue();  // Waits for the jobs.

  // The future holds any exception.
  std::future<void> Push(std::function<void()> job);
  // Whether its jobs are those of the process that this one was forked from. They never end here.
  bool IsInherited() const;

 private:
  class Thread;

  std::unique_ptr<Thread> thread_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_JOB_QUEUE_H_
