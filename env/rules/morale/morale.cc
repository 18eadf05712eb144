#include "env/rules/morale/morale.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"

namespace ortona {
namespace {

constexpr DiceSum kTwoDice{.dice = 2};

void SetPins(Referee& referee, int unit, int pins) {
  const int change = pins - referee.piece(unit).now.pins;
  if (change == 0) return;
  referee.edit(unit).pins = static_cast<uint8_t>(pins);
  referee.Report(EventKind::kPins, unit, kNoUnit, change, pins);
}

ModifierBreakdown Reckon(const Ruleset& rules, const Piece& piece, const Bonus& bonus) {
  using enum Modifier;
  const FigureSet ncos = piece.unit.roles[Role::kNco];
  ModifierBreakdown value{.base = rules.tests.base[piece.unit.quality]};
  value.Add(kSpecialRules, bonus.modifier);
  value.Add(kPins, rules.tests.per_pin * std::max(0, piece.now.pins - bonus.ignore_pins));
  if (ncos != 0 && (ncos & piece.now.figures) == 0) value.Add(kNcoLost, rules.tests.nco_lost);
  if (piece.IsLastOfTeam()) value.Add(kLastOfTeam, rules.tests.last_of_team);
  return value;
}

ModifierBreakdown Reckon(const View& view, const Piece& piece, Trigger test, int modifier) {
  ModifierBreakdown value =
      Reckon(view.rules(), piece, TestBonus(piece, test, view.IsInside(piece)));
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

int TestValue(const Ruleset& rules, const Piece& piece, const Bonus& bonus, int modifier) {
  return Bounded(rules, Reckon(rules, piece, bonus), modifier);
}

int TestValue(const View& view, const Piece& piece, Trigger test, int modifier) {
  return Bounded(view.rules(), Reckon(view, piece, test, modifier));
}

int OfficerBonus(const View& view, const Piece& piece) {
  const auto bonus_of = [&](const Piece& officer) {
    const bool alive = (officer.now.figures & officer.unit.roles[Role::kOfficer]) != 0;
    return alive ? view.rules().tests.officer[officer.unit.rank] : 0;
  };
  int best = bonus_of(piece);
  if (!view.IsOnTable(piece.id)) return best;
  for (const int id : Members(view.game().officers() & view.OnTable(piece.side()))) {
    if (Within(view.At(id), view.At(piece), view.game().unit(id).command.range)) {
      best = std::max(best, bonus_of(view.piece(id)));
    }
  }
  return best;
}

TestResult RollTest(Referee& referee, int unit, Trigger test, int modifier) {
  const Purpose purpose = test == Trigger::kOrderTest ? Purpose::kOrderTest : Purpose::kMoraleTest;
  const Piece piece = referee.piece(unit);
  const ModifierBreakdown breakdown = Reckon(referee, piece, test, modifier);
  const int value = Bounded(referee.rules(), breakdown);
  int rolled = referee.Sum(purpose, unit, kTwoDice);
  if (rolled > value && TestBonus(piece, test, referee.IsInside(piece)).reroll) {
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
