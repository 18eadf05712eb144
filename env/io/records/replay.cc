#include "env/io/records/replay.h"

#include "env/io/document/formats.h"
#include "env/io/records/event_json.h"
#include "env/io/records/scene.h"
#include "env/io/scenario/notation.h"
#include "env/rules/missions/deployment.h"

namespace ortona {

ReplayRecorder::ReplayRecorder(const Game& game)
    : game_(game), first_scene_(SceneOf(View(game, NewState(game)))), scene_(first_scene_) {}

void ReplayRecorder::Decide(Side side, Action action) {
  steps_.Append(Node::Table({{"side", kSideNames[side]},
                             {"action", ActionName(game_, side, action).value_or("")},
                             {"rolls", Node::List()},
                             {"events", Node::List()}}));
}

void ReplayRecorder::Report(const Event& event) {
  Node& step = steps_.items().back();
  if (event.kind == EventKind::kRoll) step.Find("rolls")->Append(event.values[2]);
  step.Find("events")->Append(EventNode(game_, event));
}

void ReplayRecorder::Arrive(const State& state) {
  Node scene = SceneOf(View(game_, state));
  steps_.items().back().Set("scene", SceneChanges(scene_, scene));
  scene_ = std::move(scene);
}

std::string ReplayRecorder::Json(const std::array<std::string, 2>& players, uint64_t seed) const {
  Node replay = Node::Table({{"kind", "replay"},
                             {"version", kReplayVersion},
                             {"players", Node::List({players[0], players[1]})},
                             {"seed", std::to_string(seed)}});  // JSON numbers hold only 53 bits.
  replay.Set("scenario", ParseJson(game_.scenario().expanded));
  replay.Set("facts", FactsOf(game_));
  replay.Set("scene", first_scene_);
  replay.Set("steps", steps_);
  return ToJson(replay);
}

}  // namespace ortona
