// The row of floats that a learner is shown: the same for a batch, a policy and a single state.

#ifndef ORTONA_AGENTS_RL_ENCODER_H_
#define ORTONA_AGENTS_RL_ENCODER_H_

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "agents/api/candidate.h"
#include "agents/entities/entities.h"
#include "agents/rl/action_ids.h"
#include "agents/rl/frame.h"
#include "env/observe/incremental_observer.h"
#include "env/observe/planes.h"

namespace ortona {

// The arrays come in this order.
struct LayoutOptions {
  bool base = true;
  bool planes = false;
  int shortlist = 0;  // If set, actions are places in a shortlist this long.
  bool entities = false;
  bool actions = false;  // These two need `entities`.
  bool turned = false;
};

struct PreparedGame {
  std::shared_ptr<const Game> game;
  Observer observer;
  ActionIds ids;
};

// A state, as one side is shown it.
struct Decision {
  const PreparedGame& prepared;
  const State& state;
  Side viewer;
  // Both are empty unless the viewer is to choose.
  std::span<const Action> offered;  // By the frame's ids.
  std::span<const Candidate> shortlist;
};

// Threads may share it.
class Encoder {
 public:
  Encoder(const Frame& frame, const LayoutOptions& options);

  const LayoutOptions& options() const { return options_; }
  const std::vector<Part>& parts() const { return parts_; }
  int size() const { return size_; }
  int num_actions() const {
    return options_.shortlist > 0 ? options_.shortlist : frame_.num_actions();
  }

  // Throws `InputError` if the frame does not hold the game.
  std::shared_ptr<const PreparedGame> Prepare(std::shared_ptr<const Game> game) const;
  // Replaces `offered` with the ids of `legal`, or in shortlist mode with the rows of `shortlist`.
  void Offer(const PreparedGame& prepared, const ActionList& legal,
             std::span<const Candidate> shortlist, std::vector<Action>& offered) const;

  // `out` has `size()` zeros.
  void Write(const Decision& decision, std::span<float> out) const;

  // What a row was last left showing. It is for one game and one buffer.
  struct Shown {
    std::optional<IncrementalObserver> base;
    std::optional<PlaneWriter> planes;
    std::unique_ptr<EntityMemory> entities;
    std::vector<Action> actions;
  };
  // The same, but it writes only what differs. With a new `shown`, `out` is zero.
  void Update(const Decision& decision, Shown& shown, std::span<float> out) const;
  // Makes both ready for another game.
  void Forget(Shown& shown, std::span<float> out) const;

 private:
  void UpdateBeyondBase(const Decision& decision, Shown& shown, std::span<float> out) const;
  void EraseActions(std::span<const Action> offered, std::span<float> out) const;
  int Add(const char* name, std::vector<int> dimensions);

  Frame frame_;
  LayoutOptions options_;
  std::vector<Part> parts_;
  int size_ = 0;
  int planes_at_ = 0;
  int shortlist_at_ = 0;
  std::optional<EntityLayout> entities_;
  int actions_at_ = 0;
  int links_at_ = 0;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_RL_ENCODER_H_
