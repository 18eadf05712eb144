// Plays many games side by side, so that a model can answer all their questions at once.
//
//   const Batcher<Query> model([](std::span<Query* const> queries) { ... });
//   RunInLockstep(games, threads, [&](int game, const std::atomic<bool>& stop) {
//     model.Ask(queries);  // Returns once every other game has asked too, or has ended.
//   });
//
// What is in each batch, and its order, depend only on the games.

#ifndef ORTONA_AGENTS_API_LOCKSTEP_H_
#define ORTONA_AGENTS_API_LOCKSTEP_H_

#include <atomic>
#include <functional>
#include <span>
#include <utility>
#include <vector>

namespace ortona {

// Gives each member a thread, of which `threads` work at a time. The calling thread answers their
// questions, and calls `watch` about ten times a second. The first exception stops the rest, and
// is rethrown.
void RunInLockstep(int members, int threads,
                   const std::function<void(int member, const std::atomic<bool>& stop)>& work,
                   const std::function<void()>& watch = nullptr);

namespace internal {

using Answerer = std::function<void(const std::vector<void*>&)>;
void AskInLockstep(const Answerer& answerer, const std::vector<void*>& questions);

}  // namespace internal

template <typename Question>
class Batcher {
 public:
  explicit Batcher(std::function<void(std::span<Question* const>)> answer)
      : answerer_([answer = std::move(answer)](const std::vector<void*>& all) {
          std::vector<Question*> questions;
          questions.reserve(all.size());
          for (void* const one : all) questions.push_back(static_cast<Question*>(one));
          answer(questions);
        }) {}

  // Outside a lockstep, they are answered at once.
  void Ask(std::span<Question* const> questions) const {
    internal::AskInLockstep(answerer_, {questions.begin(), questions.end()});
  }

 private:
  internal::Answerer answerer_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_LOCKSTEP_H_
