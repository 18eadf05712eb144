#include "env/io/replay.h"

#include "env/io/event_json.h"
#include "env/io/formats.h"
#include "env/io/notation.h"

namespace ortona {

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

std::string ReplayRecorder::Json(const std::array<std::string, 2>& players, uint64_t seed) const {
  Node replay = Node::Table({{"kind", "replay"},
                             {"version", kReplayVersion},
                             {"players", Node::List({players[0], players[1]})},
                             {"seed", std::to_string(seed)}});  // JSON numbers hold only 53 bits.
  replay.Set("scenario", ParseJson(game_.scenario().expanded));
  Node& unmodelled = replay.Set("unmodelled", Node::List());
  for (const std::string& rule : game_.scenario().unmodelled) unmodelled.Append(rule);
  replay.Set("steps", steps_);
  return ToJson(replay);
}

}  // namespace ortona
