#include "env/rules/artillery/smoke.h"

#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/morale/morale.h"
#include "env/rules/shooting/shot.h"

namespace ortona {
namespace {

const NumberSetting kClearsUpTo("smoke.clears_up_to", {0, 6}, /*if_absent=*/1);
const NumberSetting kDriftsUpTo("smoke.drifts_up_to", {0, 6}, /*if_absent=*/2);
const DiceSetting kSmokeDrift("smoke.drift", /*if_absent=*/{.dice = 1});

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
  const auto way =
      static_cast<Facing>(referee.Die(Purpose::kDriftDirection, kNoUnit, kCount<Facing>) - 1);
  return Toward(way, Inches(referee.Sum(Purpose::kDriftDistance, kNoUnit, kSmokeDrift(rules))));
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

FieldOfFire SmokeField(const Piece& firer, const Arm& arm) {
  FieldOfFire field = FieldOf(arm, arm.weapon.direct ? 0 : arm.weapon.indirect_from.value_or(0));
  field.needs_sight = true;
  field.spotter = firer.unit.spotter;
  return field;
}

ArmSet SmokeLayer(const View& view, const Piece& firer, ArmSet arms) {
  for (const int index : Members<ArmSet>(arms & ~firer.unit.ordnance)) {
    const Arm& arm = firer.unit.arms[index];
    if (arm.weapon.smoke > 0 && IsReady(firer, arm) &&
        (arm.weapon.direct || !view.IsInside(firer)) && HasSpareToken(view.state()) &&
        HasAimPoint(view, firer, SmokeField(firer, arm)))
      return Only<ArmSet>(index);
  }
  return 0;
}

static void ListSmokePoints(const View& view, const Task& task, ActionList& options) {
  const Piece firer = view.piece(task.unit);
  if (HasSpareToken(view.state()))
    ListAimPoints(view, firer, SmokeField(firer, firer.unit.arms[Lowest(task.arms)]), options);
}

static void LaySmoke(Referee& referee, const Task& task, Action spot) {
  const int across = referee.game().unit(task.unit).arms[Lowest(task.arms)].weapon.smoke;
  PlaceToken(referee, {Mark::At(referee.board().At(ToSpot(spot))), TokenKind::kSmoke, task.unit,
                       static_cast<uint8_t>(across)});
  CountActions(referee, task.unit, 1);
  if (task.amount > 1)
    referee.Push(TaskKind::kSmoke, task.unit, kNoUnit, task.amount - 1, task.arms);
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
                      EventType{.kind = EventKind::kClear,
                                .fields = {{{"x", FieldType::kLength},
                                            {"y", FieldType::kLength},
                                            NamedField<TokenKind>("token")}}});

}  // namespace ortona
