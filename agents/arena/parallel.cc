#include "agents/arena/parallel.h"

#include <algorithm>
#include <chrono>
#include <future>
#include <vector>

namespace ortona {

void RunInParallel(int jobs, int threads,
                   const std::function<void(int, const std::atomic<bool>&)>& job,
                   const Watcher& watcher) {
  std::atomic<int> next = 0;
  std::atomic<int> done = 0;
  std::atomic<bool> stop = false;
  const auto work = [&] {
    try {
      for (int index = next++; index < jobs && !stop; index = next++) {
        job(index, stop);
        ++done;
      }
    } catch (...) {
      stop = true;
      throw;
    }
  };
  // A future's destructor waits for its thread.
  std::vector<std::future<void>> workers;
  try {
    while (std::ssize(workers) < std::min(jobs, threads))
      workers.push_back(std::async(std::launch::async, work));
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(std::chrono::milliseconds(100)) != std::future_status::ready) {
        if (watcher) watcher(done);
      }
      worker.get();
    }
  } catch (...) {
    stop = true;
    throw;
  }
  if (watcher) watcher(done);
}

}  // namespace ortona
