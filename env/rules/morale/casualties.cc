#include "env/rules/morale/casualties.h"

#include <algorithm>
#include <utility>

#include "env/model/setting.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/green.h"
#include "env/rules/morale/losses.h"
#include "env/rules/morale/morale.h"

namespace ortona {

namespace {

const FlagSetting kPicksOnlyLeaders("damage.picks_only_leaders", /*if_absent=*/false);

}  // namespace

bool PicksOnlyLeaders(const Ruleset& rules) { return kPicksOnlyLeaders(rules); }

void FaceLosses(Referee& referee, int unit, int strength_before, int by, bool scorched) {
  const int left = referee.piece(unit).strength();
  if (left < strength_before)
    referee.Report(EventKind::kCasualties, unit, by, strength_before - left, left);
  if (left == 0) return Destroy(referee, unit, Fate::kKilled, by);
  if (left < strength_before) Blood(referee, unit);
  if (!Routs(referee, unit, by)) TestLosses(referee, unit, strength_before, by, scorched);
}

void Inflict(Referee& referee, int firer, int target, Wounds wounds) {
  const Piece piece = referee.piece(target);
  const int strength = piece.strength();
  if (piece.unit.IsVehicle() && wounds.plain > 0)
    return Destroy(referee, target, Fate::kKnockedOut, firer);
  const bool team_is_lost =
      wounds.picked > 0 && CanLoseItsWeapon(referee.rules(), piece.unit, wounds.exposed);
  // No one figure of a team is its leader, so the unit remembers that it has lost him.
  const bool loses_leader =
      wounds.picked > 0 && piece.unit.is_team && kPicksOnlyLeaders(referee.rules());
  if (IsLostToExceptionalDamage(piece.unit) || loses_leader)
    wounds.plain += std::exchange(wounds.picked, 0);
  if (team_is_lost) referee.Report(EventKind::kExceptional, firer, target, Role::kGunner);
  const int exposed = Count(wounds.exposed & piece.now.figures);
  const int lost = std::min(exposed, wounds.plain + wounds.picked + Count(wounds.named));
  if (team_is_lost || lost == strength) {
    referee.Report(EventKind::kCasualties, target, firer, strength, 0);
    return Destroy(referee, target, Fate::kKilled, firer);
  }
  if (loses_leader && !piece.now.Is(Status::kLeaderLost)) {
    referee.edit(target).Set(Status::kLeaderLost);
    referee.Report(EventKind::kExceptional, firer, target, Role::kNco);
    ReplaceLeader(referee, target);
  }
  if (lost == exposed)
    wounds = {.plain = lost, .exposed = wounds.exposed, .nearest = wounds.nearest};
  RemoveFigures(referee, target, wounds.named);
  referee.edit().shooting.exposed = wounds.exposed;
  referee.edit().shooting.nearest = wounds.nearest;
  referee.Push({.kind = TaskKind::kAftermath,
                .side = static_cast<uint8_t>(SideOf(firer)),
                .unit = static_cast<UnitId>(firer),
                .target = piece.id,
                .amount = static_cast<uint8_t>(wounds.plain),
                .strength = static_cast<uint8_t>(strength)});
  if (wounds.picked == 0) return;
  // After friendly fire, it is the opponent who picks.
  referee.Push({.kind = TaskKind::kCasualty,
                .side = static_cast<uint8_t>(Other(piece.side())),
                .unit = static_cast<UnitId>(firer),
                .target = piece.id,
                .amount = static_cast<uint8_t>(wounds.picked)});
}

void LoseFigures(Referee& referee, int unit, FigureSet dead, int by) {
  const int strength = referee.piece(unit).strength();
  RemoveFigures(referee, unit, dead);
  FaceLosses(referee, unit, strength, by);
}

static void ListCasualties(const View& view, const Task& task, ActionList& options) {
  const Piece target = view.piece(task.target);
  const FigureSet exposed = view.state().shooting.exposed;
  // Short of a leader, it is whoever the owner would miss least.
  const FigureSet allowed = kPicksOnlyLeaders(view.rules())
                                ? target.unit.roles[Role::kOfficer] |
                                      target.unit.roles[Role::kNco] |
                                      Fallen(target.now.figures & exposed, 1)
                                : exposed;
  for (int index = 0; index < kCount<Role>; ++index) {
    const auto role = static_cast<Role>(index);
    if (PickOf(target, role, exposed & allowed) != 0) options.push_back(Say(role));
  }
}

static void PickCasualty(Referee& referee, const Task& task, Action role) {
  referee.Report(EventKind::kExceptional, task.unit, task.target, ToRole(role));
  RemoveFigures(referee, task.target,
                PickOf(referee.piece(task.target), ToRole(role), referee.state().shooting.exposed));
  if (task.amount <= 1) return;
  Task next = task;
  --next.amount;
  referee.Push(next);
}

static void ResolveAftermath(Referee& referee, const Task& task) {
  const Shooting& shooting = referee.state().shooting;
  const FigureSet alive = referee.piece(task.target).now.figures;
  const FigureSet nearest = alive & shooting.nearest;
  const FigureSet others = alive & shooting.exposed & ~nearest;
  const FigureSet spared =
      Survivors(nearest, task.amount) | Survivors(others, task.amount - Count(nearest));
  RemoveFigures(referee, task.target, (nearest | others) & ~spared);
  FaceLosses(referee, task.target, task.strength, task.unit, shooting.scorched);
}

static bool TeamsLoseLeaders(const Game& game) { return kPicksOnlyLeaders(game.rules()); }

const Rule kCasualtiesRule(
    StatusType{.kind = Status::kLeaderLost, .label = "Leader lost", .can_arise = TeamsLoseLeaders},
    Choice{.kind = TaskKind::kCasualty,
           .operands = Operands::kUnitAndTarget,
           .list = ListCasualties,
           .apply = PickCasualty,
           .question = "Exceptional damage: which man of {other} falls?",
           .safe_answer = Word::kSoldier,
           .outlives_unit = true},
    Procedure{.kind = TaskKind::kAftermath,
              .operands = Operands::kUnitAndTarget,
              .run = ResolveAftermath,
              .outlives_unit = true},
    EventType{.kind = EventKind::kExceptional, .fields = {{NamedField<Role>("role")}}},
    EventType{.kind = EventKind::kCasualties, .fields = {{{"lost"}, {"left"}}}});

}  // namespace ortona
