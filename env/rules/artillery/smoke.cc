#include "env/rules/artillery/smoke.h"

#include <algorithm>

#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/observers.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/attack.h"
#include "env/rules/shooting/ranging.h"
#include "env/rules/shooting/shot.h"

namespace ortona {
namespace {

const NumberSetting kClearsUpTo("smoke.clears_up_to", {0, 6}, /*if_absent=*/1);
const NumberSetting kDriftsUpTo("smoke.drifts_up_to", {0, 6}, /*if_absent=*/2);
const DiceSetting kSmokeDrift("smoke.drift", /*if_absent=*/{.dice = 1});
const LengthSetting kSmokeStray("smoke.stray", {0, 24 * kInch}, /*if_absent=*/0);

// Where the wind takes a cloud, or nothing if it clears.
std::optional<Point> RollWind(Referee& referee, const Token& cloud) {
  const Ruleset& rules = referee.rules();
  if (rules.artillery == Artillery::kTokens) {
    const Unit& layer = referee.game().unit(cloud.unit);
    const int direction = RollDriftDirection(referee, kNoUnit);
    if (direction == kWildDrift) return std::nullopt;
    const int ordnance = layer.ordnance != 0 ? layer.MainGun().weapon.ordnance : 1;
    return DriftOf(referee.game().map(), direction,
                   direction == kNoDrift ? 0 : RollDriftDistance(referee, kNoUnit, ordnance));
  }
  const int roll = referee.Die(Purpose::kSmoke, kNoUnit);
  if (roll <= kClearsUpTo(rules)) return std::nullopt;
  if (roll > kDriftsUpTo(rules)) return Point{};
  return RollScatter(referee, kNoUnit, kSmokeDrift(rules));
}

// Returns whether the cloud is still there.
bool Stir(Referee& referee, Token& cloud) {
  const std::optional<Point> wind = RollWind(referee, cloud);
  if (wind == Point{}) return true;
  const Point to = cloud.at.point() + wind.value_or(Point{});
  if (!wind || !referee.game().map().Bounds().Contains(to)) {
    referee.Report(EventKind::kClear, kNoUnit, kNoUnit, cloud.at.x, cloud.at.y, cloud.kind);
    return false;
  }
  referee.Report(EventKind::kDrift, kNoUnit, kNoUnit, to.x, to.y, cloud.kind,
                 Distance(cloud.at.point(), to));
  cloud.at = Mark::At(to);
  return true;
}

UnitSet InfantryInGas(const View& view, Point at, Length radius) {
  UnitSet units = UnitsUnder(view, at, radius);
  for (const int id : Members(units)) {
    if (view.game().unit(id).type != UnitType::kInfantry) Erase(units, id);
  }
  return units;
}

}  // namespace

FieldOfFire SmokeField(const View& view, const Piece& firer, const Arm& arm) {
  FieldOfFire field = FieldOf(arm, arm.weapon.direct ? 0 : arm.weapon.indirect_from.value_or(0));
  field.needs_sight = true;
  field.spotters = SpottersOf(view, firer);
  return field;
}

ArmSet SmokeLayer(const View& view, const Piece& firer, ArmSet arms) {
  for (const int index : Members<ArmSet>(arms & ~firer.unit.ordnance)) {
    const Arm& arm = firer.unit.arms[index];
    if (arm.weapon.smoke > 0 && IsReady(firer, arm) &&
        (arm.weapon.direct || !view.IsInside(firer)) && HasSpareToken(view.state()) &&
        HasAimPoint(view, firer, SmokeField(view, firer, arm)))
      return Only<ArmSet>(index);
  }
  return 0;
}

Length SmokeStray(const Ruleset& rules) { return kSmokeStray(rules); }

Salvo PlanSmoke(const View& view, const Piece& firer, int arm, SpotId spot) {
  const Ruleset& rules = view.rules();
  const Weapon& weapon = firer.unit.arms[arm].weapon;
  const Point at = view.board().At(spot);
  const Length range = Distance(view.At(firer), at);
  Salvo salvo = PlanWallShot(rules, firer, arm, range);
  salvo.dice = 1;
  const bool is_direct = weapon.direct && range <= weapon.range &&
                         view.IsVisible(firer.now.spot, spot) && HasLane(view, firer, spot);
  if (is_direct) return salvo;
  // It ranges in by the clouds of its earlier rounds.
  const auto earlier = std::ranges::count_if(view.state().placed_tokens(), [&](const Token& it) {
    return it.kind == TokenKind::kSmoke && it.unit == firer.id &&
           Within(it.at.point(), at, kSmokeStray(rules));
  });
  salvo.hit = {std::max(rules.ranging.best, rules.ranging.first - static_cast<int>(earlier)),
               false};
  salvo.breakdown = {.base = salvo.hit.needed};
  return salvo;
}

static void ListSmokePoints(const View& view, const Task& task, ActionList& options) {
  const Piece firer = view.piece(task.unit);
  if (HasSpareToken(view.state()))
    ListAimPoints(view, firer, SmokeField(view, firer, firer.unit.arms[Lowest(task.arms)]),
                  options);
}

static void LandSmoke(Referee& referee, const Task& task, Action spot) {
  const int across = referee.game().unit(task.unit).arms[Lowest(task.arms)].weapon.smoke;
  PlaceToken(referee, {Mark::At(referee.board().At(ToSpot(spot))), TokenKind::kSmoke, task.unit,
                       static_cast<uint8_t>(across)});
}

static void LaySmoke(Referee& referee, const Task& task, Action spot) {
  CountActions(referee, task.unit, 1);
  if (task.amount > 1)
    referee.Push(TaskKind::kSmoke, task.unit, kNoUnit, task.amount - 1, task.arms);
  if (kSmokeStray(referee.rules()) == 0) {
    for (const OnShot& hook : Rule::book().on_shot) hook.run(referee, task.unit, kNoUnit, true);
    return LandSmoke(referee, task, spot);
  }
  ForgetRanging(referee.edit(task.unit));
  referee.Report(EventKind::kSmokeRound, task.unit, kNoUnit, ToSpot(spot));
  const Salvo salvo = PlanSmoke(referee, referee.piece(task.unit), Lowest(task.arms), ToSpot(spot));
  if (RollToHit(referee, task.unit, kNoUnit, salvo) > 0) return LandSmoke(referee, task, spot);
  referee.Report(EventKind::kStraySmoke, task.unit, kNoUnit);
  Task stray = OpponentsChoice(TaskKind::kStraySmoke, task.unit);
  stray.arms = task.arms;
  stray.spot = ToSpot(spot);
  referee.Push(stray);
}

static void ListStraySmokePoints(const View& view, const Task& task, ActionList& options) {
  ListSpotsNear(view.board(), view.board().At(task.spot), kSmokeStray(view.rules()), options);
}

static bool MaySmokeStray(const Game& game) {
  const auto lays_smoke = [](const Arm& arm) {
    return arm.weapon.smoke > 0 && arm.weapon.ordnance == 0;
  };
  for (const int id : Members(kSmokeStray(game.rules()) > 0 ? game.units() : 0)) {
    if (std::ranges::any_of(game.unit(id).arms, lays_smoke)) return true;
  }
  return false;
}

// At the start of a turn, each cloud stays, drifts or clears. Gas then pins.
static void StirClouds(Referee& referee) {
  State& state = referee.edit();
  UnitSet gassed = 0;
  for (int index = 0; index < state.num_tokens; ++index) {
    Token& cloud = state.tokens[index];
    if (cloud.kind != TokenKind::kSmoke && cloud.kind != TokenKind::kGas) continue;
    if (!Stir(referee, cloud)) {
      RemoveToken(state, index--);
    } else if (cloud.kind == TokenKind::kGas) {
      gassed |= InfantryInGas(referee, cloud.at.point(), cloud.radius());
    }
  }
  for (const int id : Members(gassed)) {
    if (!referee.IsInPlay(id)) continue;
    AddPins(referee, id, referee.rules().tokens.gas_pins);
    Routs(referee, id, kNoUnit);
  }
}

// Where ordnance is ready to fire, any smoke is its own.
static WordSet OfferSmoke(const View& view, const Piece& firer, int group) {
  const ArmSet arms = firer.unit.weapon_groups[group];
  return OfferIf(SmokeLayer(view, firer, arms) != 0 && view.IsManned(firer) &&
                     GunReadyToFire(view, firer, arms) == 0,
                 Word::kSmoke);
}

static void BeginSmoke(Referee& referee, const Piece& firer, int group, Word) {
  const ArmSet layer = SmokeLayer(referee, firer, firer.unit.weapon_groups[group]);
  referee.Push(TaskKind::kSmoke, firer.id, kNoUnit,
               Count(firer.Carriers(firer.unit.arms[Lowest(layer)])), layer);
}

const Rule kSmokeRule(SpecialShot{OfferSmoke, BeginSmoke}, OnTurnStart{StirClouds, /*rank=*/20},
                      Choice{.kind = TaskKind::kSmoke,
                             .takes = {.spots = true},
                             .list = ListSmokePoints,
                             .apply = LaySmoke,
                             .question = "Where does {unit} lay smoke?",
                             .refusal = "It is out of sight or range.",
                             .has_weapons = HasArms},
                      Choice{
                          .kind = TaskKind::kStraySmoke,
                          .takes = {.spots = true},
                          .list = ListStraySmokePoints,
                          .apply = LandSmoke,
                          .question = "The smoke round of {unit} has missed. Where does it land?",
                          .refusal = "It cannot be moved so far.",
                          .can_arise = MaySmokeStray,
                          .has_weapons = HasArms},
                      EventType{.kind = EventKind::kSmokeRound,
                                .fields = {{{"spot", FieldType::kSpot}}},
                                .sentence = "{unit} fires smoke at {spot}."},
                      EventType{.kind = EventKind::kStraySmoke,
                                .sentence = "It goes wide, and the opponent places it."},
                      EventType{.kind = EventKind::kClear,
                                .fields = {{{"x", FieldType::kLength},
                                            {"y", FieldType::kLength},
                                            NamedField<TokenKind>("token")}}});

}  // namespace ortona
