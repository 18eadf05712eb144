// Lets whoever started a long piece of work, such as a search, cut it short.
//
//   const Patience patience([&] { return stop.load(); });
//   agent.Act(game, state, legal);  // Returns its best so far once `stop` is set.

#ifndef ORTONA_AGENTS_CORE_PATIENCE_H_
#define ORTONA_AGENTS_CORE_PATIENCE_H_

#include <functional>
#include <utility>

namespace ortona {

// Holds for the calling thread, as long as it lives.
class Patience {
 public:
  explicit Patience(std::function<bool()> has_run_out);
  Patience(const Patience&) = delete;
  Patience& operator=(const Patience&) = delete;
  ~Patience();

  // For long work to call often.
  static bool HasRunOut();

 private:
  std::function<bool()> has_run_out_;
  const Patience* outer_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_CORE_PATIENCE_H_
