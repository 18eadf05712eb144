#include "env/rules/artillery/shelling.h"

#include <algorithm>

#include "env/rules/artillery/bombard.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/morale.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/reasons.h"
#include "env/rules/movement/retreat.h"
#include "env/rules/shooting/attack.h"
#include "env/rules/shooting/blast.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

// A barrage measures to a unit's spot, and a token to its edge.
Length RadiusToEdge(const View& view, const Task& task) {
  return Inches(view.state().impact.radius) -
         (task.arms == 0 ? view.rules().tokens.unit_radius : 0);
}

// The place of `victim` that the shell strikes: men in the open before men under a roof.
SpotId PlaceStruck(const View& view, const Task& task, const Piece& victim) {
  const Point at = view.state().impact.at.point();
  return std::ranges::min(view.GroupsOf(victim), {},
                          [&](const Group& group) {
                            const bool is_caught_outside =
                                !view.board().IsRoom(group.spot) &&
                                IsUnder(view, group.spot, at, RadiusToEdge(view, task));
                            return std::pair(!is_caught_outside,
                                             SquaredDistance(view.board().At(group.spot), at));
                          })
      .spot;
}

int TakeVictim(Impact& impact) {
  const int victim = Lowest(impact.victims);
  Erase(impact.victims, victim);
  return victim;
}

// Returns whether the shell came down among the victim's figures.
bool LandOn(Referee& referee, int firer, const Piece& victim, SpotId spot, const Salvo& salvo,
            int least_pins) {
  if (referee.board().IsRoom(spot) && !referee.state().impact.is_direct) {
    const std::optional<Burst> burst = RollBurst(referee, firer, spot, victim.id);
    if (burst && burst->victim != victim.id)
      Explode(referee, firer, burst->room, *salvo.shell, 1, kNoUnit);
    if (!burst || burst->victim != victim.id) return false;
    spot = burst->room;
  }
  Attack attack;
  attack.push_back(salvo);
  Strike(referee, firer, victim, spot, attack, {1}, least_pins);
  return true;
}

void AttackVictim(Referee& referee, const Task& task, const Piece& victim) {
  const Ruleset& rules = referee.rules();
  const Impact& impact = referee.state().impact;
  const Piece firer = referee.piece(task.unit);
  UnitState nearest = victim.now;
  nearest.spot = PlaceStruck(referee, task, victim);

  const bool is_barrage = task.arms == 0;
  const Salvo salvo = PlanShell(rules, firer, is_barrage ? kBarrageArm : Lowest(task.arms), victim,
                                UnderShell(referee, firer, victim.As(nearest)), impact.is_direct);
  referee.Report(EventKind::kUnderFire, victim.id, firer.id);
  if (is_barrage) {
    if (!IsBunker(referee, nearest.spot) &&
        referee.Die(Purpose::kBarrage, victim.id) >= rules.barrage.hit) {
      for (const OnShot& hook : Rule::book().on_shot) hook.run(referee, kNoUnit, victim.id, true);
      LandOn(referee, firer.id, victim, nearest.spot, salvo, 0);
    } else {
      Suppress(referee, firer.id, victim.id,
               referee.Sum(Purpose::kPins, firer.id, rules.barrage.pins));
    }
  } else if (RollToHit(referee, firer.id, victim.id, salvo) == 0 ||
             !LandOn(referee, firer.id, victim, nearest.spot, salvo, rules.tokens.least_pins)) {
    Suppress(referee, firer.id, victim.id, rules.tokens.least_pins);
  }
}

}  // namespace

void Suppress(Referee& referee, int firer, int victim, int pins) {
  if (!referee.IsInPlay(victim)) return;
  AddPins(referee, victim, pins);
  Routs(referee, victim, firer);
}

UnitSet UnitsUnder(const View& view, Point at, Length radius) {
  return view.UnitsWhere([&](SpotId spot) { return IsUnder(view, spot, at, radius); });
}

Situation UnderShell(const View& view, const Piece& firer, const Piece& target) {
  return {.range = Distance(view.At(firer), view.At(target)),
          .aspect =
              static_cast<Aspect>(QuartersOff(target.now.facing, view.At(firer) - view.At(target))),
          .target_inside = view.IsInside(target),
          .aid = AuraBonus(view, target, Trigger::kSave)};
}

void BeginShelling(Referee& referee, int firer, ArmSet gun, Point at) {
  Impact& impact = referee.edit().impact;
  impact = {.at = Mark::At(at), .radius = impact.radius, .is_direct = impact.is_direct};
  referee.Report(EventKind::kImpact, firer, kNoUnit, at.x, at.y, Inches(impact.radius));
  // Nobody has warning of a barrage.
  if (gun != 0) impact.victims = UnitsUnder(referee, at, Inches(impact.radius));
  referee.Push(TaskKind::kWarn, firer, kNoUnit, 0, gun);
}

static void WarnNext(Referee& referee, const Task& task) {
  Impact& impact = referee.edit().impact;
  impact.victims &= referee.state().waiting;
  if (impact.victims != 0) {
    referee.Push(task);
    return referee.Push(TaskKind::kReact, TakeVictim(impact), task.unit, 0, task.arms);
  }
  impact.victims = UnitsUnder(referee, impact.at.point(), RadiusToEdge(referee, task));
  referee.Push(TaskKind::kShell, task.unit, kNoUnit, 0, task.arms);
}

SpotSet SpotsAwayFromShell(const View& view, const Piece& piece) {
  const Point at = view.state().impact.at.point();
  SpotSet spots = FallBackSpots(view, piece, Order::kAdvance);
  spots.ForEach([&](SpotId spot) {
    if (SquaredDistance(view.board().At(spot), at) < SquaredDistance(view.At(piece), at))
      spots.Erase(spot);
  });
  return spots;
}

static void ListReactions(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  if (CanGoDown(view, piece)) options.push_back(Say(Word::kDown));
  options.push_back(Say(Word::kNo));
  if (!SpotsAwayFromShell(view, piece).empty()) options.push_back(Say(Word::kFallBack));
}

static void React(Referee& referee, const Task& task, Action reaction) {
  if (reaction == Say(Word::kDown)) GoDown(referee, task);
  if (reaction == Say(Word::kFallBack))
    referee.Push(TaskKind::kFallBack, task.unit, task.target, 0, task.arms);
}

static void ListFallBackSpots(const View& view, const Task& task, ActionList& options) {
  ListSpots(SpotsAwayFromShell(view, view.piece(task.unit)), options);
}

static void FallBackTo(Referee& referee, const Task& task, Action spot) {
  referee.Report(EventKind::kFallBack, task.unit, kNoUnit);
  SetOrder(referee, task.unit, Order::kAdvance, Reason::kFallBack);
  Dash(referee, task.unit, {Order::kAdvance}, ToSpot(spot), Manner::kFallBack);
}

static void ShellNext(Referee& referee, const Task& task) {
  Impact& impact = referee.edit().impact;
  impact.victims &= referee.state().on_table;
  if (impact.victims != 0) {
    referee.Push(task);
    return AttackVictim(referee, task, referee.piece(TakeVictim(impact)));
  }
  const Impact over = std::exchange(impact, {});
  if (task.arms == 0) return;
  const int bombard = referee.game().unit(task.unit).arms[Lowest(task.arms)].weapon.bombard;
  if (bombard > 0) Bombard(referee, task.unit, bombard, over.at.point(), Inches(over.radius));
}

static std::string WhyNotFallBack(const View& view, const Task& task, Action action) {
  if (!IsWord(action) &&
      Destinations(view, view.piece(task.unit), {Order::kAdvance}).Has(ToSpot(action)))
    return "A unit that falls back may not end nearer to the shell, nor to the enemy.";
  return WhyNotDash(view, task, action);
}

const Rule kShellingRule(Procedure{.kind = TaskKind::kWarn,
                                   .run = WarnNext,
                                   .has_weapons = HasOnlyOrdnance,
                                   .outlives_unit = true},
                         Choice{.kind = TaskKind::kReact,
                                .operands = Operands::kUnitAndFirer,
                                .list = ListReactions,
                                .apply = React,
                                .question = "A shell is coming down on {unit}. What does it do?",
                                .labels = {{{Word::kDown, "Go Down"}, {Word::kNo, "Stand"}}},
                                .safe_answer = Word::kNo,
                                .standing = {"Go Down under a shell", Word::kDown, Word::kNo},
                                .has_weapons = HasGuns},
                         Choice{.kind = TaskKind::kFallBack,
                                .operands = Operands::kUnitAndFirer,
                                .takes = {.spots = true},
                                .list = ListFallBackSpots,
                                .apply = FallBackTo,
                                .question = "Where does {unit} fall back to?",
                                .why_not = WhyNotFallBack,
                                .has_weapons = HasGuns},
                         Procedure{.kind = TaskKind::kShell,
                                   .run = ShellNext,
                                   .has_weapons = HasOnlyOrdnance,
                                   .outlives_unit = true},
                         EventType{.kind = EventKind::kImpact,
                                   .fields = {{{"x", FieldType::kLength},
                                               {"y", FieldType::kLength},
                                               {"radius", FieldType::kLength}}}},
                         EventType{.kind = EventKind::kUnderFire,
                                   .sentence = "{unit} is caught under it."});

}  // namespace ortona
