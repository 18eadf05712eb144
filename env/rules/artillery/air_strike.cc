#include "env/rules/artillery/air_strike.h"

#include <algorithm>

#include "env/rules/artillery/flak.h"
#include "env/rules/artillery/observers.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/actions.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/tokens.h"

namespace ortona {
namespace {

const NumberSetting kRogueUpTo("aircraft.astray_up_to", {0, 6}, /*if_absent=*/1);
const NumberSetting kDelayedUpTo("aircraft.late_up_to", {0, 6}, /*if_absent=*/3);
const LengthSetting kApproach("aircraft.approach", {0, 48 * kInch}, /*if_absent=*/18 * kInch);
const NumberSetting kStraferUpTo("aircraft.strafer_up_to", {0, 6}, /*if_absent=*/2);
const NumberSetting kFighterBomberUpTo("aircraft.fighter_bomber_up_to", {0, 6}, /*if_absent=*/4);
const NumberSetting kPinRadius("aircraft.pin_radius", {0, 24}, /*if_absent=*/6);
// Each unit in the radius takes this roll of pins, less so many.
const DiceSetting kAirPins("aircraft.pins", /*if_absent=*/{.dice = 1, .sides = 3});
const NumberSetting kAirPinsLess("aircraft.pins_less", {0, 6}, /*if_absent=*/1);

// The target itself, or the transport that it has got into. None if it is gone.
UnitId QuarryOf(const View& view, const Token& strike) {
  if (strike.target == kNoUnit || !view.IsInPlay(strike.target)) return kNoUnit;
  const int bearer = view.BearerOf(strike.target);
  return view.IsOnTable(bearer) ? static_cast<UnitId>(bearer) : kNoUnit;
}

// `side` is the one that has picked the target.
void ComeIn(Referee& referee, int observer, int target, Side side) {
  referee.Push({.kind = TaskKind::kApproach,
                .side = static_cast<uint8_t>(side),
                .unit = static_cast<UnitId>(observer),
                .target = static_cast<UnitId>(target)});
}

void PinThoseNear(Referee& referee, int observer, int target) {
  const Ruleset& rules = referee.rules();
  const Point at = referee.At(target);
  const UnitSet near = referee.UnitsWhere(
      [&](SpotId spot) { return Within(referee.board().At(spot), at, AirStrikeRadius(rules)); });
  for (const int id : Members(near)) {
    const int pins = referee.Sum(Purpose::kPins, id, kAirPins(rules)) - kAirPinsLess(rules);
    if (pins > 0) Suppress(referee, observer, id, pins);
  }
}

}  // namespace

UnitSet TargetsFromTheAir(const View& view, const Piece& observer) {
  if (!view.IsOnTable(observer.id)) return 0;
  return view.Enemies(observer) &
         view.UnitsWhere([&](SpotId spot) { return view.IsVisible(observer.now.spot, spot); });
}

Bomb AircraftOn(const Ruleset& rules, const Piece& observer, int roll) {
  const Effect* heavy = FindPerk(observer, Perk::kHeavyAircraft);
  if (heavy != nullptr && roll >= heavy->amount) return Bomb::kGroundAttack;
  if (roll <= kStraferUpTo(rules)) return Bomb::kStrafer;
  return roll <= kFighterBomberUpTo(rules) ? Bomb::kFighterBomber : Bomb::kGroundAttack;
}

Point ApproachPoint(const View& view, int target, Facing from) {
  return view.At(target) + Toward(from, kApproach(view.rules()));
}

Length AirStrikeRadius(const Ruleset& rules) { return Inches(kPinRadius(rules)); }

int TwiceMeanAirStrikePins(const Ruleset& rules) {
  return std::max(0, kAirPins(rules).TwiceMean() - 2 * kAirPinsLess(rules));
}

static WordSet OfferAirStrike(const View& view, const Piece& firer, int group) {
  return OfferIf(group == 0 && MayCall(view, firer, Calling::kAir) &&
                     !FindToken(view.state(), TokenKind::kAirStrike, firer.id) &&
                     TargetsFromTheAir(view, firer) != 0,
                 Word::kAirStrike);
}

static void BeginAirStrike(Referee& referee, const Piece& firer, int, Word) {
  referee.Push(TaskKind::kAirStrike, firer.id);
}

static void ListAirTargets(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, TargetsFromTheAir(view, view.piece(task.unit)), options);
}

static void CallAirStrike(Referee& referee, const Task& task, Action target) {
  const Piece observer = referee.piece(task.unit);
  if (HasPerk(observer, Perk::kSecondStrike) && !observer.now.Is(Status::kStrikeCalled)) {
    referee.edit(task.unit).Set(Status::kStrikeCalled);
  } else {
    Insert(referee.edit().called, task.unit);
  }
  const UnitId id = ToUnit(task.side, target);
  PlaceToken(referee, {.at = Mark::At(referee.At(id)),
                       .kind = TokenKind::kAirStrike,
                       .unit = task.unit,
                       .across = static_cast<uint8_t>(2 * kPinRadius(referee.rules())),
                       .target = id});
  CountActions(referee, task.unit, 1);
}

// The token of a strike lies on its target.
static void FollowTargets(Referee& referee, int, SpotId) {
  for (Token& token : std::span(referee.edit().tokens).first(referee.state().num_tokens)) {
    const UnitId quarry = QuarryOf(referee, token);
    if (quarry != kNoUnit) token.at = Mark::At(referee.At(quarry));
  }
}

static void AwaitAirStrikes(Referee& referee) {
  AwaitCalls(referee, TaskKind::kAirStrikes, IsAirStrike);
}

static void RollForAirStrike(Referee& referee, const Task& task) {
  const std::optional<int> due = TakeDueCall(referee, task, IsAirStrike);
  if (!due) return;
  const Ruleset& rules = referee.rules();
  const Token strike = referee.state().tokens[*due];
  const UnitId quarry = QuarryOf(referee, strike);
  Timing timing = Timing::kLate;
  if (quarry != kNoUnit) {
    const int roll = RollBest(referee, Purpose::kAirStrike, strike.unit, {.dice = 1},
                              HasPerk(referee.piece(strike.unit), Perk::kPromptAircraft));
    timing = TimingOf(roll, kRogueUpTo(rules), kDelayedUpTo(rules));
  }
  referee.Report(EventKind::kAirStrike, strike.unit, quarry, timing);
  if (timing == Timing::kLate && (quarry != kNoUnit || referee.IsInPlay(strike.unit)))
    return referee.Push(TaskKind::kRetarget, strike.unit);
  RemoveToken(referee.edit(), *due);
  if (timing == Timing::kOnTime) ComeIn(referee, strike.unit, quarry, SideOf(strike.unit));
  if (timing == Timing::kAstray)
    referee.Push(OpponentsChoice(TaskKind::kStrayAircraft, strike.unit));
}

static void ListNewAirTargets(const View& view, const Task& task, ActionList& options) {
  const std::optional<int> late = FindToken(view.state(), TokenKind::kAirStrike, task.unit);
  if (!late) return;
  UnitSet targets = TargetsFromTheAir(view, view.piece(task.unit));
  if (const UnitId old = QuarryOf(view, view.state().tokens[*late]); old != kNoUnit)
    Erase(targets, old);
  options.push_back(Say(Word::kNo));
  ListUnits(task.side, targets, options);
}

static void Retarget(Referee& referee, const Task& task, Action target) {
  const std::optional<int> late = FindToken(referee.state(), TokenKind::kAirStrike, task.unit);
  if (IsWord(target) || !late) return;
  Token& strike = referee.edit().tokens[*late];
  strike.target = ToUnit(task.side, target);
  strike.at = Mark::At(referee.At(strike.target));
  referee.Report(EventKind::kRetarget, task.unit, strike.target);
}

static void ListAnyUnit(const View& view, const Task& task, ActionList& options) {
  ListUnits(task.side, view.OnTable(task.side), options);
  ListUnits(task.side, view.OnTable(Other(task.side)), options);
}

static void MistakeTarget(Referee& referee, const Task& task, Action target) {
  ComeIn(referee, task.unit, ToUnit(task.side, target), task.side);
}

// The side matters only if some flak would bear on the aircraft there.
static void ListApproaches(const View& view, const Task& task, ActionList& options) {
  bool matters = false;
  for (int way = 0; way < kCount<Facing>; ++way) {
    const Point at = ApproachPoint(view, task.target, static_cast<Facing>(way));
    for (const int id : Members(view.state().on_table))
      matters = matters || FlakBearingOn(view, view.piece(id), at) != 0;
  }
  for (int way = 0; way < (matters ? kCount<Facing> : 1); ++way)
    options.push_back(Say(static_cast<Facing>(way)));
}

static void AttackFromTheAir(Referee& referee, const Task& task, Action from) {
  const Piece observer = referee.piece(task.unit);
  const Bomb aircraft =
      AircraftOn(referee.rules(), observer, referee.Die(Purpose::kAircraft, task.unit));
  referee.Report(EventKind::kAircraft, task.unit, task.target, aircraft, ToFacing(from));
  const int hits =
      FireFlak(referee, task.unit, ApproachPoint(referee, task.target, ToFacing(from)));
  const bool is_armoured =
      aircraft == Bomb::kGroundAttack && HasPerk(observer, Perk::kHeavyAircraft);
  if (hits >= HitsToStop(referee.rules(), is_armoured))
    return referee.Report(EventKind::kDrivenOff, task.unit, kNoUnit, hits);
  PinThoseNear(referee, task.unit, task.target);
  if (referee.IsOnTable(task.target)) DropOn(referee, task.unit, aircraft, task.target);
}

static bool HasSecondStrikes(const Game& game) {
  return AnyoneHas<Perk::kSecondStrike>(game) && AnyoneCalls<Calling::kAir>(game);
}

const Rule kAirStrikeRule(
    SpecialShot{OfferAirStrike, BeginAirStrike, /*replaces_shooting=*/Word::kAirStrike},
    OnMoved{FollowTargets}, OnTurnStart{AwaitAirStrikes, /*rank=*/25},
    StatusType{
        .kind = Status::kStrikeCalled, .label = "One strike left", .can_arise = HasSecondStrikes},
    Choice{.kind = TaskKind::kAirStrike,
           .takes = {.units = true},
           .list = ListAirTargets,
           .apply = CallAirStrike,
           .question = "On which unit does {unit} call the air strike?",
           .refusal = "It must be an enemy that the observer sees.",
           .can_arise = AnyoneCalls<Calling::kAir>},
    Choice{.kind = TaskKind::kRetarget,
           .takes = {.units = true},
           .list = ListNewAirTargets,
           .apply = Retarget,
           .question = "The aircraft of {unit} is late. Which new target does it get?",
           .labels = {{{Word::kNo, "No new target"}}},
           .refusal = "It must be another enemy that the observer sees.",
           .safe_answer = Word::kNo,
           .can_arise = AnyoneCalls<Calling::kAir>},
    Choice{.kind = TaskKind::kStrayAircraft,
           .takes = {.units = true},
           .list = ListAnyUnit,
           .apply = MistakeTarget,
           .question = "The pilot that {unit} called has lost his way. Which unit does he attack?",
           .refusal = "It is not on the table.",
           .can_arise = AnyoneCalls<Calling::kAir>,
           .outlives_unit = true},
    Choice{.kind = TaskKind::kApproach,
           .operands = Operands::kUnitAndTarget,
           .list = ListApproaches,
           .apply = AttackFromTheAir,
           .question = "From which side does the aircraft come in at {other}? Flak may reach it.",
           .can_arise = AnyoneCalls<Calling::kAir>,
           .outlives_unit = true},
    Procedure{.kind = TaskKind::kAirStrikes, .operands = Operands::kNone, .run = RollForAirStrike},
    EventType{.kind = EventKind::kAirStrike, .fields = {{NamedField<Timing>("timing")}}},
    EventType{.kind = EventKind::kRetarget, .sentence = "{unit} gives it {target} instead."},
    EventType{.kind = EventKind::kAircraft,
              .fields = {{NamedField<Bomb>("aircraft"), NamedField<Facing>("approach")}}},
    EventType{.kind = EventKind::kDrivenOff,
              .fields = {{{"hits"}}},
              .sentence = "The flak drives it off."});

}  // namespace ortona
