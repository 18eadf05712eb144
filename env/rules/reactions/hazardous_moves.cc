// A move meets the mines and wire on its route, in the order in which it gets to them.

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/reactions/ambush.h"
#include "env/rules/reactions/hazards.h"
#include "env/rules/reactions/mines.h"
#include "env/rules/reactions/wire.h"

namespace ortona {
namespace {

struct Encounter {
  int step;
  int feature;

  auto operator<=>(const Encounter&) const = default;
};

bool MeetHazards(Referee& referee, const Task& task) {
  const Map& map = referee.game().map();
  if (!map.has_hazards) return false;
  const Piece mover = referee.piece(task.unit);
  Move& move = referee.edit().move;
  FixedList<Encounter, kMaxFeatures> ahead;
  for (int index = 0; index < std::ssize(map.features); ++index) {
    const Terrain terrain = map.features[index].terrain;
    if (terrain != Terrain::kMines && (terrain != Terrain::kWire || !CrushesWire(mover.unit)))
      continue;
    const std::optional<int> step = StepThatMeets(referee, move, index);
    if (step && IsStillAhead(task, move, *step)) ahead.push_back({*step, index});
  }
  std::ranges::sort(ahead);
  for (const auto& [step, feature] : ahead) {
    if (step > move.step && NextAmbushStep(referee, mover).value_or(step) < step) return false;
    move.step = static_cast<uint8_t>(step);
    if (map.features[feature].terrain == Terrain::kWire) {
      CrushWire(referee, task.unit, feature);
    } else if (CrossMines(referee, task.unit, feature, step)) {
      return true;
    }
  }
  return false;
}

// It runs before any ambush is offered, and gives way to one that comes earlier on the route.
const Rule kHazardousMovesRule(OnMove{MeetHazards, /*rank=*/-10});

}  // namespace

}  // namespace ortona
