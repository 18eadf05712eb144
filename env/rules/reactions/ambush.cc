#include "env/rules/reactions/ambush.h"

#include <algorithm>

#include "env/rules/artillery/ordnance.h"
#include "env/rules/kernel/route.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/movement/movement.h"
#include "env/rules/reactions/reaction_fire.h"
#include "env/rules/shooting/engagement.h"

namespace ortona {

namespace {

struct AmbushChance {
  UnitId ambusher;
  int step;  // Of the mover's route.
};

// Of the steps still to come, the one with the most expected hits, the first of equals. Where only
// some figures pass a step, hits on them may be wasted, so expected casualties come first.
std::optional<int> BestAmbushStep(const View& view, const Piece& ambusher, const Piece& mover) {
  const Move& move = view.state().move;
  const auto figures_at = [&](int step) { return Count(move.passers[step] & mover.now.figures); };
  bool is_strung_out = false;
  for (int step = move.step; step < move.steps; ++step)
    is_strung_out = is_strung_out || figures_at(step) < mover.strength();

  std::optional<int> best;
  std::pair<int64_t, int64_t> most;
  for (int step = move.step; step < move.steps; ++step) {
    if (figures_at(step) == 0) continue;
    const SpotId spot = move.route[step];
    if (!view.IsSplit(ambusher) && !view.IsVisible(ambusher.now.spot, spot)) continue;
    Engagement engagement = Engage(view, ambusher, mover, spot, {.arms = ambusher.unit.AllArms()});
    Attack& attack = engagement.attack;
    if (const ArmSet gun = GunBearingOn(view, ambusher, spot); gun != 0 && !attack.full()) {
      Salvo shells = PlanShell(view.rules(), ambusher, Lowest(gun), mover, {}, true);
      shells.dice = GunsOf(ambusher, gun);
      attack.push_back(shells);
    }
    int64_t wounds = 0;
    for (const Salvo& salvo : attack) wounds += ExpectedWounds(view.rules(), mover, salvo);
    const std::pair worth(is_strung_out ? std::min(wounds, kOneWound * figures_at(step)) : 0,
                          ExpectedHits(attack));
    if (worth <= most) continue;
    most = worth;
    best = step;
  }
  return best;
}

}  // namespace

// Of the ambushers not yet asked about this move, the one that would shoot first.
static std::optional<AmbushChance> NextAmbush(const View& view, const Piece& mover) {
  const Move& move = view.state().move;
  if (move.steps == 0) return std::nullopt;

  std::optional<AmbushChance> first;
  for (const int id : Members(Ambushers(view, mover) & ~move.asked)) {
    const std::optional<int> step = BestAmbushStep(view, view.piece(id), mover);
    if (step && (!first || *step < first->step)) first = {static_cast<UnitId>(id), *step};
  }
  return first;
}

std::optional<int> NextAmbushStep(const View& view, const Piece& mover) {
  const std::optional<AmbushChance> chance = NextAmbush(view, mover);
  return chance ? std::optional(chance->step) : std::nullopt;
}

// Brings the mover to the place of the shot, and asks the ambusher's owner.
static bool OfferAmbush(Referee& referee, const Task& task) {
  const std::optional<AmbushChance> chance = NextAmbush(referee, referee.piece(task.unit));
  if (!chance) return false;
  Move& move = referee.edit().move;
  Insert(move.asked, chance->ambusher);
  move.step = static_cast<uint8_t>(chance->step);
  Put(referee.game(), referee.edit(), task.unit,
      PlacementAt(referee, referee.piece(task.unit), chance->step));
  referee.Push(task);
  referee.Push(TaskKind::kAmbush, chance->ambusher, task.unit);
  return true;
}

static void SpringAmbush(Referee& referee, const Task& task) {
  SetOrder(referee, task.unit, Order::kFire, Reason::kAmbush);
  ShootDirectlyAt(referee, task.unit, task.target);
}

const Rule kAmbushRule(OnMove{OfferAmbush},
                       Choice{.kind = TaskKind::kAmbush,
                              .operands = Operands::kUnitAndTarget,
                              .list = ListNoOrYes,
                              .apply = IfYes<SpringAmbush>,
                              .question = "{other} moves in sight of {unit}. Spring the ambush?",
                              .labels = {{{Word::kYes, "Fire"}, {Word::kNo, "Wait"}}},
                              .safe_answer = Word::kYes,
                              .standing = {"Spring ambushes", Word::kYes, Word::kNo}});

}  // namespace ortona
