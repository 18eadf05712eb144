#include "env/rules/shooting/stages.h"

namespace ortona {

HitResult RollStages(Referee& referee, int firer, int target, std::span<const HitStage> stages) {
  HitResult result = HitResult::kThrough;
  int kept_on = 0;
  for (const HitStage& stage : stages) {
    const Chance chance = stage.chance();
    if (stage.shape == StageShape::kKeep) {
      kept_on = referee.Attempt(stage.purpose, firer, chance);
      if (!chance.IsMetBy(kept_on)) return HitResult::kStopped;
    } else if (stage.shape == StageShape::kCancel) {
      if (chance.IsMetBy(referee.Attempt(stage.purpose, target, chance)))
        return HitResult::kStopped;
    } else if (stage.AlwaysPicks() ||
               (kept_on == 6 && referee.Die(stage.purpose, firer) >= stage.needed)) {
      result = HitResult::kPicked;
    }
  }
  return result;
}

}  // namespace ortona
