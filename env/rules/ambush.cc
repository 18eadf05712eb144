#include "env/rules/ambush.h"

#include "env/rules/engagement.h"
#include "env/rules/orders.h"
#include "env/rules/ordnance.h"
#include "env/rules/shooting.h"

namespace ortona {

UnitSet Ambushers(const View& view, const Piece& mover) {
  UnitSet ambushers = 0;
  for (const int id : Members(view.Enemies(mover))) {
    if (view.state().units[id].order == Order::kAmbush) Insert(ambushers, id);
  }
  return ambushers;
}

std::optional<int> BestAmbushStep(const View& view, const Piece& ambusher, const Piece& mover,
                                  std::span<const SpotId> route) {
  std::optional<int> best;
  int64_t most_hits = 0;
  for (int step = 0; step < std::ssize(route); ++step) {
    int64_t hits = ExpectedHits(
        Engage(view, ambusher, mover, route[step], {.arms = ambusher.unit.AllArms()}).attack);
    if (const ArmSet gun = GunBearingOn(view, ambusher, route[step]); gun != 0) {
      const Chance hit = PlanShell(view.rules(), ambusher, Lowest(gun), mover, {}, true).hit;
      hits += int64_t{2} * GunsOf(ambusher, gun) * ChanceToHit(hit);
    }
    if (hits <= most_hits) continue;
    most_hits = hits;
    best = step;
  }
  return best;
}

std::optional<AmbushChance> NextAmbush(const View& view, const Piece& mover) {
  const Move& move = view.state().move;
  if (move.steps == 0) return std::nullopt;
  const auto ahead = std::span(move.route).subspan(move.step, move.steps - move.step);
  std::optional<AmbushChance> first;
  for (const int id : Members(Ambushers(view, mover) & ~move.asked)) {
    const std::optional<int> step = BestAmbushStep(view, view.piece(id), mover, ahead);
    if (step && (!first || move.step + *step < first->step)) {
      first = {static_cast<UnitId>(id), move.step + *step};
    }
  }
  return first;
}

void OfferAmbush(Referee& referee, int mover, AmbushChance chance) {
  Move& move = referee.edit().move;
  Insert(move.asked, chance.ambusher);
  move.step = static_cast<uint8_t>(chance.step);
  referee.edit(mover).spot = move.route[chance.step];
  referee.Push(TaskKind::kAmbush, chance.ambusher, mover);
}

void SpringAmbush(Referee& referee, const Task& task) {
  SetOrder(referee, task.unit, Order::kFire, Reason::kAmbush);
  ShootDirectlyAt(referee, task.unit, task.target);
}

}  // namespace ortona
