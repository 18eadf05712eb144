// Lets whoever started a long piece of work, such as a search, cut it short.
//
//   const StopToken stop_token([&] { return stop.load(); });
//   agent.Act(game, state, legal);  // Returns its best so far once `stop` is set.

#ifndef ORTONA_AGENTS_API_STOP_TOKEN_H_
#define ORTONA_AGENTS_API_STOP_TOKEN_H_

#include <functional>
#include <utility>

namespace ortona {

// Holds for the calling thread, as long as it lives.
class StopToken {
 public:
  explicit StopToken(std::function<bool()> should_stop);
  StopToken(const StopToken&) = delete;
  StopToken& operator=(const StopToken&) = delete;
  ~StopToken();

  // Asks the calling thread's innermost token. For long work to call often.
  static bool StopRequested();

 private:
  std::function<bool()> should_stop_;
  const StopToken* outer_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_STOP_TOKEN_H_
