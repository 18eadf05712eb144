// One thing that a player might do, with the features by which it is judged.
//
// At the start of an activation a candidate is the whole of it: unit, order,
// destination and target. At any other choice it is one action. A `Proposer` fills in
// the factors that it knows, and an `Evaluator` may read them. Search does not.

#ifndef ORTONA_AGENTS_API_CANDIDATE_H_
#define ORTONA_AGENTS_API_CANDIDATE_H_

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "env/base/names.h"
#include "env/model/action.h"
#include "env/model/game.h"
#include "env/model/state.h"

namespace ortona {

// Worth is in hundreds of points. A change is from what standing still gives.
enum class Factor : uint8_t {
  kDamage,         // Worth of the enemy's expected losses,
  kMissionDamage,  // of what they would have done for the mission,
  kPinning,        // and of the pins that they take.
  kLosses,         // Worth of its own expected losses in an assault.
  kDangerNow,      // Changes in `Danger`.
  kDangerLater,
  kAssaultDanger,
  kOpportunity,  // Change in its best shot for the next turn.
  kOverwatch,    // Change in its view of the ground that matters.
  kObjective,    // Change in its claim on an objective.
  kApproach,     // Feet gained toward the nearest objective, or else enemy.
  kCover,        // Change in its shelter.
  kLeadership,   // Change in the worth of the troops that an officer has near.
  kPinsShed,     // Worth of the pins that it sheds.
  kUrgency,      // The danger that it is in while it waits.
  kOrderLost,    // Worth of the order that it gives up.
  kLyingInWait,  // Worth of an ambush.
  kScreening,    // Worth of the shots that its smoke denies.
  kFortifying,   // Worth of a barricade.
  kPreference,   // A rule of thumb, where nothing above applies.
  kObeys,        // The chance that it passes its order test.
  kFire,
  kAdvance,
  kRun,
  kAmbush,
  kRally,
  kDown,
  kAssault,
  kMouseHole,
};
using Factors = EnumArray<Factor, float>;

inline float Score(const Factors& weights, const Factors& factors) {
  float score = 0;
  for (int i = 0; i < kCount<Factor>; ++i) score += weights.values[i] * factors.values[i];
  return score;
}

// What to answer, now and at the later choices of one activation.
struct Plan {
  Action first = 0;
  uint16_t activation = 0;  // `State::activations` when it was made.
  UnitId unit = kNoUnit;
  Order order = Order::kNone;
  UnitId target = kNoUnit;     // Of its main volley, or of its assault.
  std::optional<Action> hole;  // The wall that it holes on its way.
  std::optional<Action> destination;
  std::optional<Action> special;  // What it does in place of naming a target.

  // The plan's answer to a later choice, if it has one and that is still legal.
  std::optional<Action> Next(const Game& game, const State& state, const ActionList& legal) const;

  // As plain numbers, for saving.
  using Packed = std::array<uint64_t, 2>;
  Packed Pack() const;
  static Plan Unpack(const Packed& packed);
};

struct Candidate {
  Plan plan;
  Factors factors;
  float score = 0;  // Its proposer's own opinion.
};

// The temperature at which scores serve as logits.
inline constexpr float kScoreTemperature = 0.25F;

// Keeps the best `count` of the candidates from `first` on.
void KeepBest(std::vector<Candidate>& candidates, size_t first, size_t count);

// Whether the choice at hand is of a unit, its order or its destination.
inline bool IsActivationChoice(const State& state) {
  const TaskKind kind = state.choice().kind;
  return kind == TaskKind::kUnit || kind == TaskKind::kOrder || kind == TaskKind::kDestination;
}

// The volley whose target a plan names: a vehicle's first weapon, or all but the one-shots.
inline int MainVolley(const Unit& unit) {
  return unit.IsVehicle() ? 0 : static_cast<int>(unit.weapon_groups.size()) - 1;
}

}  // namespace ortona

#endif  // ORTONA_AGENTS_API_CANDIDATE_H_
