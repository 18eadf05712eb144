// The stages that a hit goes through: damage, a save, and so on.
//
// A ruleset lists them by name under [attack]. Rolling, the exact odds and the agents' estimates
// all walk a salvo's `HitStages`, and look only at the shape of each. So a new stage of a known
// shape is one row in stage_types.cc.

#ifndef ORTONA_ENV_RULES_SHOOTING_STAGES_H_
#define ORTONA_ENV_RULES_SHOOTING_STAGES_H_

#include <algorithm>
#include <cstdint>
#include <span>

#include "env/base/fixed_list.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

enum class StageShape : uint8_t {
  kKeep,    // The firer rolls, and the hit goes on if he succeeds.
  kCancel,  // The target rolls, and the hit stops if it succeeds.
  kPick,    // After a 6 to keep, the firer rolls again to pick the casualty.
  kFaces,   // The hits are rolled for together, and one goes on for each different face (11.3).
  kPierce,  // The firer rolls against armour, and then on the damage table (7.1).
};

// The score of a kPick stage that picks every casualty, with no roll.
inline constexpr int kAlwaysPicks = 0;

// For kPierce, `needed` is the roll that equals the armour. For kFaces it is never rolled, and
// serves only to compare one salvo with another.
struct HitStage {
  StageShape shape;
  Purpose purpose;
  int16_t needed;
  bool reroll;

  Chance chance() const { return {needed, reroll}; }
  bool AlwaysPicks() const { return shape == StageShape::kPick && needed == kAlwaysPicks; }
  // Whether a hit does nothing unless the firer succeeds here.
  bool IsHurdle() const { return shape != StageShape::kCancel && shape != StageShape::kPick; }
};

class HitStages : public FixedList<HitStage, kMaxStages> {
 public:
  // The first of this shape, or null.
  const HitStage* Find(StageShape shape) const {
    const HitStage* found = std::ranges::find(*this, shape, &HitStage::shape);
    return found != end() ? found : nullptr;
  }
  // `stage` is one of these.
  std::span<const HitStage> Before(const HitStage& stage) const { return {begin(), &stage}; }
  std::span<const HitStage> After(const HitStage& stage) const { return {&stage + 1, end()}; }
};

enum class HitResult : uint8_t { kStopped, kThrough, kPicked };

// Counts the cover saves of several hits, to report them as one event.
class CoverSaves {
 public:
  CoverSaves(Referee& referee, int firer, int target)
      : referee_(referee), firer_(firer), target_(target) {}

  void Add(int needed, bool is_saved);
  void Report();

 private:
  Referee& referee_;
  int firer_;
  int target_;
  int needed_ = 0;
  int hits_ = 0;
  int saved_ = 0;
};

// Takes one hit through `stages`, which are of the shapes kKeep, kCancel and kPick.
HitResult RollStages(Referee& referee, int firer, int target, std::span<const HitStage> stages,
                     CoverSaves& saves);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_STAGES_H_
