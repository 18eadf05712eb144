#include "agents/api/lockstep.h"

#include <chrono>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <thread>

namespace ortona {
namespace {

class Lockstep {
 public:
  using Work = std::function<void(int, const std::atomic<bool>&)>;

  Lockstep(int members, int threads) : members_(members), threads_(threads) {}

  void Run(const Work& work, const std::function<void()>& watch) {
    std::vector<std::jthread> threads;
    Guard([&] {
      for (int index = 0; index < std::ssize(members_); ++index) {
        threads.emplace_back([this, &work, index] { Serve(work, index); });
        ready_.push_back(&members_[index]);
      }
    });
    while (!ready_.empty()) {
      AwaitQuestions(watch);
      for (Member& member : members_) {
        if (member.answerer != nullptr) ready_.push_back(&member);
      }
      for (const Member* member : ready_) {
        if (member->answerer != nullptr && !stop_) Guard([&] { Answer(*member->answerer); });
      }
    }
    threads.clear();
    if (error_) std::rethrow_exception(error_);
  }

  static void Ask(const internal::Answerer& answerer, const std::vector<void*>& questions) {
    Lockstep* const lockstep = current_;
    Member* const member = current_member_;
    if (lockstep == nullptr) return answerer(questions);
    member->answerer = &answerer;
    member->questions = &questions;
    lockstep->Yield();
    lockstep->AwaitTurn(*member);
    if (std::exchange(member->answerer, nullptr) != nullptr) throw Abandoned();
  }

 private:
  // Unwinds a member whose question will never be answered.
  struct Abandoned : std::exception {};

  struct Member {
    const internal::Answerer* answerer = nullptr;  // While it waits for an answer.
    const std::vector<void*>* questions = nullptr;
    bool may_go = false;
    std::condition_variable turn;
  };

  template <typename Job>
  void Guard(const Job& job) {
    try {
      job();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!stop_.exchange(true)) error_ = std::current_exception();
    }
  }

  void Serve(const Work& work, int index) {
    current_ = this;
    current_member_ = &members_[index];
    AwaitTurn(members_[index]);
    Guard([&] { work(index, stop_); });
    Yield();
  }

  void AwaitTurn(Member& member) {
    std::unique_lock lock(mutex_);
    member.turn.wait(lock, [&] { return std::exchange(member.may_go, false); });
  }

  // Call it with the lock held.
  void LetGo() {
    for (; working_ < threads_ && !ready_.empty(); ++working_, ready_.pop_front()) {
      ready_.front()->may_go = true;
      ready_.front()->turn.notify_one();
    }
  }

  void Yield() {
    const std::scoped_lock lock(mutex_);
    --working_;
    LetGo();
    if (working_ == 0) all_wait_.notify_one();
  }

  void AwaitQuestions(const std::function<void()>& watch) {
    std::unique_lock lock(mutex_);
    LetGo();
    for (bool all_wait = false; !all_wait;) {
      all_wait = all_wait_.wait_until(lock, next_look_, [&] { return working_ == 0; });
      const auto now = std::chrono::steady_clock::now();
      if (now < next_look_) continue;
      next_look_ = now + std::chrono::milliseconds(100);
      lock.unlock();
      if (watch && !stop_) Guard(watch);
      lock.lock();
    }
  }

  void Answer(const internal::Answerer& answerer) {
    std::vector<void*> all;
    for (const Member* member : ready_) {
      if (member->answerer == &answerer)
        all.insert(all.end(), member->questions->begin(), member->questions->end());
    }
    answerer(all);
    for (Member* member : ready_) {
      if (member->answerer == &answerer) member->answerer = nullptr;
    }
  }

  // Of the calling thread, if it is a member.
  static inline thread_local Lockstep* current_ = nullptr;
  static inline thread_local Member* current_member_ = nullptr;

  std::vector<Member> members_;
  int threads_;
  std::mutex mutex_;
  std::condition_variable all_wait_;
  std::deque<Member*> ready_;
  int working_ = 0;
  std::chrono::steady_clock::time_point next_look_;
  std::atomic<bool> stop_ = false;
  std::exception_ptr error_;
};

}  // namespace

void RunInLockstep(int members, int threads,
                   const std::function<void(int, const std::atomic<bool>&)>& work,
                   const std::function<void()>& watch) {
  Lockstep(members, threads).Run(work, watch);
}

void internal::AskInLockstep(const Answerer& answerer, const std::vector<void*>& questions) {
  Lockstep::Ask(answerer, questions);
}

}  // namespace ortona
