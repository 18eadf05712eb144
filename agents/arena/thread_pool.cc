#include "agents/arena/thread_pool.h"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <exception>
#include <thread>
#include <tuple>
#include <vector>

namespace ortona {
namespace {

// Waking a thread takes about as long as a batch does, so it first watches for this long.
constexpr std::chrono::microseconds kSpinTime{200};

template <typename Done>
void Await(const std::atomic<int>& counter, Done done) {
  const auto start = std::chrono::steady_clock::now();
  for (int value = counter; !done(value); value = counter) {
    if (std::chrono::steady_clock::now() - start > kSpinTime) counter.wait(value);
  }
}

}  // namespace

class ThreadPool::Threads {
 public:
  explicit Threads(int size) : errors_(size) {}

  ~Threads() {
    work_ = nullptr;
    Signal();
    for (std::thread& thread : threads_) thread.join();
  }

  bool IsOfThisProcess() const { return process_ == getpid(); }

  void Run(const std::function<void(int)>& work) {
    while (threads_.size() + 1 < errors_.size())
      threads_.emplace_back(&Threads::Serve, this, threads_.size() + 1, round_.load());
    work_ = &work;
    busy_ = static_cast<int>(threads_.size());
    Signal();
    Do(0);
    Await(busy_, [](int busy) { return busy == 0; });
    std::exception_ptr first;
    for (std::exception_ptr& error : errors_) {
      if (!first) first = error;
      error = nullptr;
    }
    if (first) std::rethrow_exception(first);
  }

 private:
  void Signal() {
    ++round_;
    round_.notify_all();
  }

  void Do(size_t member) {
    try {
      (*work_)(static_cast<int>(member));
    } catch (...) {
      errors_[member] = std::current_exception();
    }
  }

  void Serve(size_t member, int last_round) {
    while (true) {
      Await(round_, [&](int round) { return round != last_round; });
      last_round = round_;
      if (work_ == nullptr) return;
      Do(member);
      if (--busy_ == 0) busy_.notify_one();
    }
  }

  pid_t process_ = getpid();
  const std::function<void(int)>* work_ = nullptr;
  std::atomic<int> round_ = 0;
  std::atomic<int> busy_ = 0;
  std::vector<std::exception_ptr> errors_;
  std::vector<std::thread> threads_;
};

ThreadPool::ThreadPool(int threads) : size_(threads) {}

ThreadPool::~ThreadPool() { ForgetIfForked(); }

// A parent's threads do not exist here, so they can be neither told to stop nor joined.
void ThreadPool::ForgetIfForked() {
  if (threads_ && !threads_->IsOfThisProcess()) std::ignore = threads_.release();
}

void ThreadPool::Run(const std::function<void(int)>& work) {
  if (size_ == 1) return work(0);
  ForgetIfForked();
  if (!threads_) threads_ = std::make_unique<Threads>(size_);
  threads_->Run(work);
}

}  // namespace ortona
