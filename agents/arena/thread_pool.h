// Threads that stay ready, even for work that comes every few hundred microseconds.

#ifndef ORTONA_AGENTS_ARENA_THREAD_POOL_H_
#define ORTONA_AGENTS_ARENA_THREAD_POOL_H_

#include <functional>
#include <memory>

namespace ortona {

// Its threads start on first use, and again in a process that has been forked.
class ThreadPool {
 public:
  explicit ThreadPool(int threads);
  ~ThreadPool();

  int size() const { return size_; }

  // Runs `work(member)` once for each member, the caller being number 0, and
  // waits for them all. The first exception is then rethrown.
  void Run(const std::function<void(int)>& work);

 private:
  class Threads;

  void ForgetIfForked();

  int size_;
  std::unique_ptr<Threads> threads_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_THREAD_POOL_H_
