#include "env/rules/shooting/stages.h"

#include "env/rules/kernel/rulebook.h"

namespace ortona {

void CoverSaves::Add(int needed, bool is_saved) {
  if (needed != needed_) Report();
  needed_ = needed;
  ++hits_;
  saved_ += static_cast<int>(is_saved);
}

void CoverSaves::Report() {
  if (hits_ > 0) referee_.Report(EventKind::kCoverSaves, target_, firer_, hits_, needed_, saved_);
  hits_ = saved_ = 0;
}

HitResult RollStages(Referee& referee, int firer, int target, std::span<const HitStage> stages,
                     CoverSaves& saves) {
  HitResult result = HitResult::kThrough;
  int kept_on = 0;
  for (const HitStage& stage : stages) {
    const Chance chance = stage.chance();
    if (stage.shape == StageShape::kKeep) {
      kept_on = referee.Attempt(stage.purpose, firer, chance);
      if (!chance.IsMetBy(kept_on)) return HitResult::kStopped;
    } else if (stage.shape == StageShape::kCancel) {
      const bool is_saved = chance.IsMetBy(referee.Attempt(stage.purpose, target, chance));
      if (stage.purpose == Purpose::kCoverSave) saves.Add(stage.needed, is_saved);
      if (is_saved) return HitResult::kStopped;
    } else if (stage.AlwaysPicks() ||
               (kept_on == 6 && referee.Die(stage.purpose, firer) >= stage.needed)) {
      result = HitResult::kPicked;
    }
  }
  return result;
}

const Rule kStagesRule(EventType{.kind = EventKind::kCoverSaves,
                                 .fields = {{{"hits"}, {"needed"}, {"saved"}}}});

}  // namespace ortona
