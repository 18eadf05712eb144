#include "agents/arena/parallel.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "absl/cleanup/cleanup.h"
#include "agents/arena/thread_pool.h"

namespace ortona {

void RunInParallel(int jobs, int threads,
                   const std::function<void(int, const std::atomic<bool>&)>& job,
                   const Watcher& watcher) {
  const int workers = std::max(0, std::min(jobs, threads));
  std::atomic<int> next = 0;
  std::atomic<int> done = 0;
  std::atomic<bool> stop = false;
  std::mutex mutex;
  std::condition_variable has_ended;
  int working = workers;
  const auto watch = [&] {
    while (true) {
      std::unique_lock lock(mutex);
      if (has_ended.wait_for(lock, std::chrono::milliseconds(100), [&] { return working == 0; }))
        return;
      lock.unlock();
      if (watcher) watcher(done);
    }
  };
  const auto work = [&] {
    const absl::Cleanup leave = [&] {
      const std::scoped_lock lock(mutex);
      if (--working == 0) has_ended.notify_one();
    };
    for (int index = next++; index < jobs && !stop; index = next++) {
      job(index, stop);
      ++done;
    }
  };
  ThreadPool(1 + workers).Run([&](int member) {
    try {
      member == 0 ? watch() : work();
    } catch (...) {
      stop = true;
      throw;
    }
  });
  if (watcher) watcher(done);
}

}  // namespace ortona
