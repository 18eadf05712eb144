#include "env/rules/artillery/ordnance.h"

#include "env/rules/artillery/adjusting.h"
#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

FieldOfFire IndirectField(const Ruleset& rules, const Arm& gun) {
  return FieldOf(gun, rules.tokens.least_range);
}

FieldOfFire DirectField(const Arm& gun) {
  FieldOfFire field = FieldOf(gun, 0);
  field.needs_sight = field.needs_lane = true;
  return field;
}

int GunsOf(const Piece& piece, ArmSet arms) {
  int guns = 0;
  for (const int index : Members(arms)) guns += Count(piece.Carriers(piece.unit.arms[index]));
  return guns;
}

SpotSet TokensInField(const View& view, const Piece& firer, const Arm& gun) {
  SpotSet spots(view.board());
  if (view.IsInside(firer)) return spots;
  const FieldOfFire field = IndirectField(view.rules(), gun);
  for (const Token& token : view.state().placed_tokens()) {
    if (IsBlastTokenOf(token, firer.side()) && Covers(view, firer, field, token.at.point()))
      spots.Insert(view.board().NearestLatticeSpot(token.at.point()));
  }
  return spots;
}

UnitId UnitLaying(const State& state) {
  const bool lays = !state.is_over() && (state.choice().kind == TaskKind::kLaying ||
                                         state.choice().kind == TaskKind::kPlaceToken);
  return lays ? state.choice().unit : kNoUnit;
}

UnitSet YetToLay(const View& view) {
  const UnitId laying = UnitLaying(view.state());
  if (laying == kNoUnit) return 0;
  const Side side = SideOf(laying);
  const UnitSet later = (AllOf(side) & ~FirstN<UnitSet>(laying)) |
                        (side == Priority(view.state()) ? AllOf(Other(side)) : 0);
  return later & view.game().ordnance() & view.state().on_table;
}

static void ContinueCommand(Referee& referee, const Task& task) {
  const int first = UnitOf(Priority(referee.state()), 0);
  for (int number = task.amount; number < kMaxUnits; ++number) {
    const int id = number ^ first;
    if (!Has(referee.game().ordnance() & referee.state().on_table, id)) continue;
    referee.Push({.kind = TaskKind::kCommand, .amount = static_cast<uint8_t>(number + 1)});
    return referee.Push(TaskKind::kLaying, id);
  }
}

static void ListLayings(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  const Arm& gun = piece.unit.MainGun();
  if (piece.Carriers(gun) == 0) return;
  if (gun.weapon.direct) options.push_back(Say(Word::kDirect));
  if (gun.weapon.indirect_from && !view.IsInside(piece)) options.push_back(Say(Word::kIndirect));
}

static void Lay(Referee& referee, const Task& task, Action trajectory) {
  const Piece piece = referee.piece(task.unit);
  const bool indirect = trajectory == Say(Word::kIndirect);
  referee.Report(EventKind::kLaying, task.unit, kNoUnit, indirect);
  if (!indirect) return;
  Insert(referee.edit().laid, task.unit);
  referee.Push(TaskKind::kPlaceToken, task.unit, kNoUnit, GunsOf(piece, piece.unit.ordnance));
}

static void ListTokenPlaces(const View& view, const Task& task, ActionList& options) {
  const Piece piece = view.piece(task.unit);
  if (HasSpareToken(view.state()))
    ListAimPoints(view, piece, IndirectField(view.rules(), piece.unit.MainGun()), options);
}

static void PlaceBlastToken(Referee& referee, const Task& task, Action spot) {
  const int across = 2 * referee.game().unit(task.unit).MainGun().weapon.ordnance;
  PlaceToken(referee, {Mark::At(referee.board().At(ToSpot(spot))), TokenKind::kBlast, task.unit,
                       static_cast<uint8_t>(across)});
  if (task.amount > 1) referee.Push(TaskKind::kPlaceToken, task.unit, kNoUnit, task.amount - 1);
}

ArmSet GunReadyToFire(const View& view, const Piece& firer, ArmSet arms) {
  for (const int index : Members<ArmSet>(arms & firer.unit.ordnance)) {
    const Arm& gun = firer.unit.arms[index];
    if (IsReady(firer, gun) &&
        (FiresIndirectly(view, firer, gun)
             ? !TokensInField(view, firer, gun).empty() || CanBringTokenIn(view, firer, gun)
             : HasAimPoint(view, firer, DirectField(gun))))
      return Only<ArmSet>(index);
  }
  return 0;
}

static void FireOrdnance(Referee& referee, const Piece& firer, ArmSet gun, TokenKind round) {
  referee.edit().shooting.round = round;
  referee.Push(TaskKind::kGun, firer.id, kNoUnit, GunsOf(firer, gun), gun);
  referee.Push(TaskKind::kAdjust, firer.id, kNoUnit, GunsOf(firer, gun), gun);
}

ArmSet GunBearingOn(const View& view, const Piece& firer, SpotId spot) {
  for (const int index : Members(firer.unit.ordnance)) {
    const Arm& gun = firer.unit.arms[index];
    if (IsReady(firer, gun) && view.IsManned(firer) && !FiresIndirectly(view, firer, gun) &&
        CanAimAt(view, firer, DirectField(gun), spot))
      return Only<ArmSet>(index);
  }
  return 0;
}

std::optional<SpotId> PlaceUnderGun(const View& view, const Piece& firer, const Piece& target) {
  for (const Group& group : view.GroupsOf(target)) {
    if (GunBearingOn(view, firer, group.spot) != 0) return group.spot;
  }
  return std::nullopt;
}

void FireOrdnanceAt(Referee& referee, const Piece& firer, SpotId spot) {
  const ArmSet gun = GunBearingOn(referee, firer, spot);
  if (gun == 0) return;
  referee.edit().shooting.round = TokenKind::kBlast;
  referee.edit().shooting.aimed_at = spot;
  referee.Push(TaskKind::kGun, firer.id, kNoUnit, GunsOf(firer, gun), gun);
}

static void ListGunTargets(const View& view, const Task& task, ActionList& options) {
  const Piece firer = view.piece(task.unit);
  const Arm& gun = firer.unit.arms[Lowest(task.arms)];
  if (firer.now.order == Order::kDown || firer.Carriers(gun) == 0) return;
  if (const SpotId aim = view.state().shooting.aimed_at; aim != kNoSpot)
    return options.push_back(SpotAction(aim));
  if (FiresIndirectly(view, firer, gun)) return ListSpots(TokensInField(view, firer, gun), options);
  ListAimPoints(view, firer, DirectField(gun), options);
}

static void FireGun(Referee& referee, const Task& task, Action spot) {
  const Piece firer = referee.piece(task.unit);
  const Arm& gun = firer.unit.arms[Lowest(task.arms)];
  Impact& impact = referee.edit().impact;
  impact = {.at = Mark::At(referee.board().At(ToSpot(spot))),
            .direction = kNoDrift,
            .radius = static_cast<uint8_t>(gun.weapon.ordnance),
            .is_direct = !FiresIndirectly(referee, firer, gun)};
  CountActions(referee, task.unit, 1);
  if (task.amount > 1) referee.Push(TaskKind::kGun, task.unit, kNoUnit, task.amount - 1, task.arms);
  referee.Push(TaskKind::kLand, task.unit, kNoUnit, 0, task.arms);
  referee.Report(EventKind::kGun, task.unit, kNoUnit, ToSpot(spot), referee.state().shooting.round,
                 !impact.is_direct);
  if (impact.is_direct) return;

  RemoveToken(referee.edit(), BlastTokenAt(referee, task.side, ToSpot(spot)));
  impact.direction = static_cast<uint8_t>(RollDriftDirection(referee, task.unit));
  impact.distance =
      static_cast<uint8_t>(RollDriftDistance(referee, task.unit, gun.weapon.ordnance));
  referee.Push({.kind = TaskKind::kDrift,
                .side = static_cast<uint8_t>(Other(task.side)),
                .unit = task.unit});
  referee.Push(TaskKind::kAim, task.unit);
}

static void Land(Referee& referee, const Task& task) {
  Impact& impact = referee.edit().impact;
  const TokenKind round = referee.state().shooting.round;
  const Point at = LandingOf(referee.game().map(), impact);
  if (at != impact.at.point())
    referee.Report(EventKind::kDrift, task.unit, kNoUnit, at.x, at.y, round,
                   Inches(impact.distance));
  if (round == TokenKind::kBlast) return BeginShelling(referee, task.unit, task.arms, at);
  const int across = referee.game().unit(task.unit).arms[Lowest(task.arms)].weapon.smoke;
  if (impact.direction == kWildDrift || !referee.game().map().Bounds().Contains(at)) {
    referee.Report(EventKind::kClear, task.unit, kNoUnit, at.x, at.y, round);
  } else {
    PlaceToken(referee, {Mark::At(at), round, task.unit, static_cast<uint8_t>(across)});
  }
  impact = {};
}

static void BeginCommand(Referee& referee) {
  if (referee.game().ordnance() != 0) referee.Push({.kind = TaskKind::kCommand});
}

static void ClearBlastTokens(Referee& referee) {
  State& state = referee.edit();
  state.laid = 0;
  for (int index = state.num_tokens - 1; index >= 0; --index) {
    if (state.tokens[index].kind == TokenKind::kBlast) RemoveToken(state, index);
  }
}

static WordSet OfferRounds(const View& view, const Piece& firer, int group) {
  const ArmSet gun = GunReadyToFire(view, firer, firer.unit.weapon_groups[group]);
  if (gun == 0 || !view.IsManned(firer)) return 0;
  const Weapon& weapon = firer.unit.arms[Lowest(gun)].weapon;
  return OfferIf(true, Word::kShell) | OfferIf(weapon.smoke > 0, Word::kSmoke) |
         OfferIf(weapon.gas, Word::kGas);
}

static void BeginRound(Referee& referee, const Piece& firer, int group, Word word) {
  const TokenKind cloud = word == Word::kGas ? TokenKind::kGas : TokenKind::kSmoke;
  FireOrdnance(referee, firer, GunReadyToFire(referee, firer, firer.unit.weapon_groups[group]),
               word == Word::kShell ? TokenKind::kBlast : cloud);
}

static bool IsOrdnance(const Unit& firer, const Task&) { return firer.ordnance != 0; }

const Rule kOrdnanceRule(
    OnTurnStart{BeginCommand, /*rank=*/10}, OnTurnEnd{ClearBlastTokens},
    SpecialShot{OfferRounds, BeginRound},
    Procedure{.kind = TaskKind::kCommand, .operands = Operands::kNone, .run = ContinueCommand},
    Choice{.kind = TaskKind::kLaying,
           .list = ListLayings,
           .apply = Lay,
           .question = "Will {unit} fire directly or indirectly in this turn?",
           .safe_answer = Word::kDirect,
           .has_weapons = IsOrdnance},
    Choice{.kind = TaskKind::kPlaceToken,
           .takes = {.spots = true},
           .list = ListTokenPlaces,
           .apply = PlaceBlastToken,
           .question = "Place a blast token for {unit}.",
           .refusal = "A token goes on open ground, between the least and the greatest range, in "
                      "the weapon's arc.",
           .has_weapons = IsOrdnance},
    Choice{
        .kind = TaskKind::kGun,
        .takes = {.spots = true},
        .list = ListGunTargets,
        .apply = FireGun,
        .question = "What does {unit} fire at?",
        .refusal = "The gun needs one of your tokens in range, or for direct fire a spot in sight.",
        .has_weapons = HasGuns},
    Procedure{.kind = TaskKind::kLand, .run = Land, .has_weapons = HasGuns},
    EventType{.kind = EventKind::kLaying, .fields = {{{"indirect", FieldType::kFlag}}}},
    EventType{.kind = EventKind::kGun,
              .fields = {{{"spot", FieldType::kSpot},
                          NamedField<TokenKind>("token"),
                          {"indirect", FieldType::kFlag}}}});

}  // namespace ortona
