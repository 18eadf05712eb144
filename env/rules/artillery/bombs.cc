#include "env/rules/artillery/bombs.h"

#include <algorithm>

#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/shooting/attack.h"
#include "env/rules/shooting/blast.h"
#include "env/rules/shooting/splash.h"

namespace ortona {
namespace {

const Weapon& WeaponOf(const Ruleset& rules, Bomb bomb) {
  return bomb == Bomb::kCharge ? rules.demolition.charge : rules.aircraft.kinds[Index(bomb)];
}

Situation UnderBomb(const View& view, const Piece& target, Point from) {
  return {.aspect = static_cast<Aspect>(QuartersOff(target.now.facing, from - view.At(target))),
          .target_inside = view.IsInside(target),
          .aid = AuraBonus(view, target, Trigger::kSave)};
}

// An aircraft goes for men in the open before men under a roof.
SpotId PlaceInTheOpen(const View& view, const Piece& target) {
  return std::ranges::min(view.GroupsOf(target), {},
                          [&](const Group& group) { return view.board().IsRoom(group.spot); })
      .spot;
}

// With `is_edge` it is only the edge of the circle that catches the unit (6.6).
void HitWithBomb(Referee& referee, const Piece& firer, Bomb bomb, const Piece& victim, SpotId place,
                 Point from, bool is_edge) {
  UnitState there = victim.now;
  there.spot = place;
  const bool is_overhead = bomb != Bomb::kCharge && referee.board().IsRoom(place);
  if (is_overhead && IsBunker(referee, place))
    return referee.Report(EventKind::kProof, firer.id, kNoUnit,
                          referee.board().spot(place).building);
  Attack attack;
  attack.push_back(PlanBomb(referee, firer, bomb, victim.As(there), from));
  for (const OnShot& hook : Rule::book().on_shot) hook.run(referee, kNoUnit, victim.id, true);
  if (bomb == Bomb::kStrafer) {
    const int hits = referee.Sum(Purpose::kBlastHits, firer.id, StrafingHits(referee.rules()));
    referee.Report(EventKind::kStrafing, firer.id, victim.id, hits);
    return Strike(referee, firer.id, victim, place, attack, {hits});
  }
  if (is_overhead) {
    return BurstOverhead(referee, firer, victim, place, attack,
                         UnderBomb(referee, victim.As(there), from), {1});
  }
  Shell shell = *attack[0].shell;
  if (is_edge) shell.figures /= 2;
  attack[0].shell = &shell;
  Strike(referee, firer.id, victim, place, attack, {1});
}

void AwaitVictims(Referee& referee, int firer, Bomb bomb, SpotId spot, UnitSet victims) {
  if (victims == 0) return;
  referee.edit().impact = {.victims = victims, .at = Mark::At(referee.board().At(spot))};
  referee.Push({.kind = TaskKind::kBomb,
                .side = static_cast<uint8_t>(SideOf(firer)),
                .unit = static_cast<UnitId>(firer),
                .spot = spot,
                .amount = static_cast<uint8_t>(bomb)});
}

}  // namespace

int ChargeAcross(const Ruleset& rules) {
  return rules.demolition.charge.shell.value_or(Shell{}).across;
}

Salvo PlanBomb(const View& view, const Piece& firer, Bomb bomb, const Piece& target, Point from) {
  Salvo salvo = PlanBlast(view.rules(), firer, WeaponOf(view.rules(), bomb), target,
                          UnderBomb(view, target, from), /*indirect=*/bomb != Bomb::kCharge);
  salvo.always_hits = true;
  if (bomb == Bomb::kStrafer) {
    // Its hits are rolled once, whatever the target is, and bring no building down.
    salvo.shell = nullptr;
    salvo.has_circle = false;
  }
  return salvo;
}

std::optional<SpotId> PlaceUnderCharge(const View& view, const Piece& piece, SpotId spot) {
  const Board& board = view.board();
  const Length radius = Inches(ChargeAcross(view.rules())) / 2;
  for (const Group& group : view.GroupsOf(piece)) {
    const bool are_outdoors = !board.IsRoom(spot) && !board.IsRoom(group.spot);
    if (group.spot == spot || (are_outdoors && Within(board.At(group.spot), board.At(spot),
                                                      radius + RadiusOf(view, piece, group))))
      return group.spot;
  }
  return std::nullopt;
}

void DropOn(Referee& referee, int observer, Bomb aircraft, int target) {
  const Piece victim = referee.piece(target);
  const SpotId place = PlaceInTheOpen(referee, victim);
  if (aircraft != Bomb::kStrafer) {
    AwaitVictims(referee, observer, aircraft, place,
                 NeighboursCaught(referee, referee.OnTable(victim.side()),
                                  WeaponOf(referee.rules(), aircraft), victim, place));
  }
  HitWithBomb(referee, referee.piece(observer), aircraft, victim, place, referee.At(observer),
              false);
}

void SetOffCharge(Referee& referee, int unit, SpotId spot) {
  UnitSet victims = 0;
  for (const int id : Members(referee.state().on_table)) {
    if (PlaceUnderCharge(referee, referee.piece(id), spot)) Insert(victims, id);
  }
  AwaitVictims(referee, unit, Bomb::kCharge, spot, victims);
  const std::optional<Shell>& shell = referee.rules().demolition.charge.shell;
  if (victims == 0 && shell && referee.board().IsRoom(spot))
    Explode(referee, unit, spot, *shell, 1, kNoUnit);
}

static void StrikeNextVictim(Referee& referee, const Task& task) {
  Impact& impact = referee.edit().impact;
  impact.victims &= referee.state().on_table;
  if (impact.victims == 0) {
    impact = {};
    return;
  }
  const Piece victim = referee.piece(Lowest(impact.victims));
  Erase(impact.victims, victim.id);
  referee.Push(task);
  const auto bomb = static_cast<Bomb>(task.amount);
  const bool is_charge = bomb == Bomb::kCharge;
  const std::optional<SpotId> place =
      is_charge ? PlaceUnderCharge(referee, victim, task.spot) : PlaceInTheOpen(referee, victim);
  if (!place) return;
  referee.Report(is_charge ? EventKind::kUnderFire : EventKind::kSplash, victim.id, task.unit);
  HitWithBomb(referee, referee.piece(task.unit), bomb, victim, *place,
              referee.board().At(task.spot), !is_charge);
}

static bool NamesBomb(const Unit&, const Task& task) { return task.amount < kCount<Bomb>; }

const Rule kBombsRule(Procedure{.kind = TaskKind::kBomb,
                                .run = StrikeNextVictim,
                                .has_weapons = NamesBomb,
                                .outlives_unit = true},
                      EventType{.kind = EventKind::kStrafing, .fields = {{{"hits"}}}});

}  // namespace ortona
