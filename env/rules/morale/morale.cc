#include "env/rules/morale/morale.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"

namespace ortona {
namespace {

constexpr DiceSum kTwoDice{.dice = 2};

const FlagSetting kRallyIgnoresPins("tests.rally_ignores_pins", /*if_absent=*/false);
// A whole squad of its largest size, and of at least this many, rolls a failed order test again.
const NumberSetting kFullStrength("tests.full_strength", {0, kMaxFiguresPerUnit}, /*if_absent=*/0);

bool IsAtFullStrength(const Ruleset& rules, const Piece& piece) {
  const int least = kFullStrength(rules);
  return least > 0 && piece.unit.type == UnitType::kInfantry && !piece.unit.is_team &&
         piece.now.figures == piece.unit.figures &&
         piece.strength() >= std::max(least, piece.unit.most_men);
}

bool IsLeaderless(const Piece& piece) {
  const FigureSet ncos = piece.unit.roles[Role::kNco];
  const bool has_fallen =
      (ncos != 0 && (ncos & piece.now.figures) == 0) || piece.now.Is(Status::kLeaderLost);
  return has_fallen && !piece.now.Is(Status::kLeaderReplaced) &&
         !HasPerk(piece, Perk::kNeedsNoLeader);
}

void SetPins(Referee& referee, int unit, int pins) {
  const int change = pins - referee.piece(unit).now.pins;
  if (change == 0) return;
  referee.edit(unit).pins = static_cast<uint8_t>(pins);
  referee.Report(EventKind::kPins, unit, kNoUnit, change, pins);
}

ModifierBreakdown Reckon(const Ruleset& rules, const Piece& piece, const Bonus& bonus) {
  using enum Modifier;
  const int pins = piece.now.pins * (HasPerk(piece, Perk::kPinsCountTwice) ? 2 : 1);
  ModifierBreakdown value{.base = rules.tests.base[piece.unit.quality]};
  value.Add(kSpecialRules, bonus.modifier);
  value.Add(kPins, rules.tests.per_pin * std::max(0, pins - bonus.ignore_pins));
  if (IsLeaderless(piece)) value.Add(kNcoLost, rules.tests.nco_lost);
  if (piece.IsLastOfTeam()) value.Add(kLastOfTeam, rules.tests.last_of_team);
  return value;
}

ModifierBreakdown Reckon(const View& view, const Piece& piece, Trigger test, int modifier) {
  ModifierBreakdown value =
      Reckon(view.rules(), piece, BonusToTest(view.rules(), piece, test, view.IsInside(piece)));
  const bool ignores_pins = piece.now.order == Order::kRally && kRallyIgnoresPins(view.rules());
  if (test == Trigger::kOrderTest && !ignores_pins && FearedBy(view, piece) != 0)
    value.Add(Modifier::kFear, view.rules().tests.per_pin);
  value.Add(Modifier::kTask, modifier);
  value.Add(Modifier::kOfficer, OfficerBonus(view, piece));
  value.Add(Modifier::kSpecialRules, AuraBonus(view, piece, test));
  return value;
}

int Bounded(const Ruleset& rules, const ModifierBreakdown& value, int modifier = 0) {
  return std::max(rules.tests.lowest,
                  std::min(value.base + value.total + modifier, rules.tests.highest));
}

}  // namespace

Bonus BonusToTest(const Ruleset& rules, const Piece& piece, Trigger test, bool in_building) {
  Bonus bonus = TestBonus(piece, test, in_building);
  if (test != Trigger::kOrderTest) return bonus;
  if (piece.now.order == Order::kRally && kRallyIgnoresPins(rules))
    bonus.ignore_pins = 2 * kMostPins;
  bonus.reroll = bonus.reroll || IsAtFullStrength(rules, piece) ||
                 (piece.now.Is(Status::kCharging) && HasPerk(piece, Perk::kChargeRerolls));
  return bonus;
}

int TestValue(const Ruleset& rules, const Piece& piece, const Bonus& bonus, int modifier) {
  return Bounded(rules, Reckon(rules, piece, bonus), modifier);
}

int TestValue(const View& view, const Piece& piece, Trigger test, int modifier) {
  return Bounded(view.rules(), Reckon(view, piece, test, modifier));
}

bool Leads(const Piece& leader, const Piece& piece) {
  if (leader.unit.rank != Rank::kNone &&
      (leader.now.figures & leader.unit.roles[Role::kOfficer]) == 0)
    return false;
  switch (leader.unit.command.followers) {
    case Followers::kVehicles:
      return piece.unit.IsVehicle();
    case Followers::kArmour:
      return piece.unit.IsArmoured() || piece.id == leader.id;
    case Followers::kAll:
      break;
  }
  return true;
}

int OfficerBonus(const View& view, const Piece& piece) {
  int best = Leads(piece, piece) ? piece.unit.command.morale : 0;
  if (!view.IsOnTable(piece.id)) return best;
  for (const int id : Members(view.game().commanders() & view.OnTable(piece.side()))) {
    const Piece leader = view.piece(id);
    if (IsInRangeOf(view, leader, piece, leader.unit.command.range) && Leads(leader, piece))
      best = std::max(best, leader.unit.command.morale);
  }
  return best;
}

UnitSet FearedBy(const View& view, const Piece& piece) {
  if (view.game().with(Perk::kFeared) == 0 || piece.now.Is(Status::kFacingFear)) return 0;
  UnitSet feared = WithPerkNear(view, piece, Perk::kFeared, view.Enemies(piece));
  for (const int id : Members(feared)) {
    if (!view.IsVisible(piece.now.spot, view.piece(id).now.spot)) Erase(feared, id);
  }
  return feared;
}

TestResult RollTest(Referee& referee, int unit, Trigger test, int modifier) {
  const Purpose purpose = test == Trigger::kOrderTest ? Purpose::kOrderTest : Purpose::kMoraleTest;
  const Piece piece = referee.piece(unit);
  const ModifierBreakdown breakdown = Reckon(referee, piece, test, modifier);
  const int value = Bounded(referee.rules(), breakdown);
  int rolled = referee.Sum(purpose, unit, kTwoDice);
  if (rolled > value && BonusToTest(referee.rules(), piece, test, referee.IsInside(piece)).reroll) {
    rolled = referee.Sum(purpose, unit, kTwoDice);
  }
  referee.Report([&] {
    return Event{.kind = EventKind::kTest,
                 .unit = piece.id,
                 .values = {Index(purpose), value, rolled, static_cast<int>(rolled <= value)},
                 .breakdown = breakdown};
  });
  return {rolled, rolled <= value};
}

bool PassesMoraleTest(Referee& referee, int unit) {
  return RollTest(referee, unit, Trigger::kMoraleTest, 0).passed;
}

void AddPins(Referee& referee, int unit, int pins) {
  SetPins(referee, unit, std::min(kMostPins, referee.piece(unit).now.pins + pins));
  if (pins > 0 && HasPerk(referee.piece(unit), Perk::kBicycles)) PutOnFoot(referee, unit);
  if (!Has(referee.game().transports(), unit)) return;
  for (const int passenger : Members(referee.Passengers(unit))) {
    AddPins(referee, passenger, pins);
    Routs(referee, passenger, kNoUnit);
  }
}

void ShedPins(Referee& referee, int unit, int pins) {
  SetPins(referee, unit, std::max(0, referee.piece(unit).now.pins - pins));
}

bool Routs(Referee& referee, int unit, int by) {
  const Piece piece = referee.piece(unit);
  if (piece.now.pins < PinsToRout(referee.rules(), piece)) return false;
  Destroy(referee, unit, Fate::kRouted, by);
  return true;
}

const Rule kMoraleRule(EventType{.kind = EventKind::kTest,
                                 .fields = {{NamedField<Purpose>("purpose"),
                                             {"needed"},
                                             {"rolled"},
                                             {"passed", FieldType::kFlag}}}},
                       EventType{.kind = EventKind::kPins, .fields = {{{"change"}, {"total"}}}});

}  // namespace ortona
