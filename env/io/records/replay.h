// Records a game: its expanded scenario, its first scene, and each decision's symbolic action,
// rolls, events and changes to the scene. Viewing one needs neither the original files nor the
// rules.

#ifndef ORTONA_ENV_IO_RECORDS_REPLAY_H_
#define ORTONA_ENV_IO_RECORDS_REPLAY_H_

#include <array>
#include <cstdint>
#include <string>

#include "env/io/document/node.h"
#include "env/model/action.h"
#include "env/model/event.h"
#include "env/model/game.h"

namespace ortona {

inline constexpr int kReplayVersion = 2;  // python/ortona/_research/migrations.py reads them.

// Call `Decide` before each `Step`, pass this as its sink, and call `Arrive` after it.
class ReplayRecorder final : public EventSink {
 public:
  explicit ReplayRecorder(const Game& game);

  void Decide(Side side, Action action);
  void Report(const Event& event) override;
  void Arrive(const State& state);

  // `players` names blue's agent and red's.
  std::string Json(const std::array<std::string, 2>& players, uint64_t seed) const;

 private:
  const Game& game_;
  Node first_scene_;
  Node scene_;
  Node steps_ = Node::List();
};

}  // namespace ortona

#endif  // ORTONA_ENV_IO_RECORDS_REPLAY_H_
