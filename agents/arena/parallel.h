// Spreads numbered jobs over threads.

#ifndef ORTONA_AGENTS_ARENA_PARALLEL_H_
#define ORTONA_AGENTS_ARENA_PARALLEL_H_

#include <atomic>
#include <functional>

namespace ortona {

// Called on the calling thread, about ten times a second, with the number of
// jobs done. It may throw to stop the work.
using Watcher = std::function<void(int done)>;

// Runs `job(index, stop)` for each index below `jobs`. A long job should return
// early once `stop` is set. The first exception stops the rest, and is rethrown.
void RunInParallel(int jobs, int threads,
                   const std::function<void(int, const std::atomic<bool>&)>& job,
                   const Watcher& watcher = nullptr);

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_PARALLEL_H_
