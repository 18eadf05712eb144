#include "env/rules/morale.h"

#include <algorithm>

#include "env/rules/casualties.h"

namespace ortona {
namespace {

constexpr DiceSum kTwoDice{.dice = 2};
constexpr int kMostPins = 99;

void SetPins(Referee& referee, int unit, int pins) {
  const int change = pins - referee.piece(unit).now.pins;
  if (change == 0) return;
  referee.edit(unit).pins = static_cast<uint8_t>(pins);
  referee.Report(EventKind::kPins, unit, kNoUnit, change, pins);
}

}  // namespace

Bonus TestBonus(const Piece& piece, TraitRoll test, bool in_building) {
  return BonusFor(piece.unit.effects, test,
                  When(piece.now.pins > 0, Circumstance::kPinned) |
                      When(in_building, Circumstance::kInBuilding));
}

int TestValue(const Ruleset& rules, const Piece& piece, const Bonus& bonus, int modifier) {
  const FigureSet ncos = piece.unit.roles[Role::kNco];
  int value = rules.tests.base[piece.unit.quality] + bonus.modifier + modifier;
  value += rules.tests.per_pin * std::max(0, piece.now.pins - bonus.ignore_pins);
  if (ncos != 0 && (ncos & piece.now.figures) == 0) value += rules.tests.nco_lost;
  if (piece.IsLastOfTeam()) value += rules.tests.last_of_team;
  return std::max(rules.tests.lowest, std::min(value, rules.tests.highest));
}

int TestValue(const View& view, const Piece& piece, TraitRoll test, int modifier) {
  return TestValue(view.rules(), piece, TestBonus(piece, test, view.IsInside(piece)),
                   modifier + OfficerBonus(view, piece) + AuraBonus(view, piece, test));
}

int OfficerBonus(const View& view, const Piece& piece) {
  const auto bonus_of = [&](const Piece& officer) {
    const bool alive = (officer.now.figures & officer.unit.roles[Role::kOfficer]) != 0;
    return alive ? view.rules().tests.officer[officer.unit.rank] : 0;
  };
  int best = bonus_of(piece);
  if (!view.IsOnTable(piece.id)) return best;
  for (const int id : Members(view.game().officers() & view.OnTable(piece.side()))) {
    if (Within(view.At(id), view.At(piece), view.rules().tests.officer_range)) {
      best = std::max(best, bonus_of(view.piece(id)));
    }
  }
  return best;
}

int AuraBonus(const View& view, const Piece& piece, TraitRoll roll) {
  if (piece.unit.IsVehicle() || !view.IsOnTable(piece.id)) return 0;
  int best = 0;
  for (const int id : Members(view.game().with_auras() & view.OnTable(piece.side()))) {
    for (const Aura& aura : view.game().unit(id).auras) {
      if (aura.roll == roll && (id == piece.id || Within(view.At(id), view.At(piece), aura.range)))
        best = std::max(best, aura.modifier);
    }
  }
  return best;
}

int RollTest(Referee& referee, int unit, TraitRoll test, int value) {
  const Purpose purpose =
      test == TraitRoll::kOrderTest ? Purpose::kOrderTest : Purpose::kMoraleTest;
  const Piece piece = referee.piece(unit);
  int rolled = referee.Sum(purpose, unit, kTwoDice);
  if (rolled > value && TestBonus(piece, test, referee.IsInside(piece)).reroll) {
    rolled = referee.Sum(purpose, unit, kTwoDice);
  }
  referee.Report(EventKind::kTest, unit, kNoUnit, purpose, value, rolled, rolled <= value);
  return rolled;
}

bool PassesMoraleTest(Referee& referee, int unit) {
  const int value = TestValue(referee, referee.piece(unit), TraitRoll::kMoraleTest);
  return RollTest(referee, unit, TraitRoll::kMoraleTest, value) <= value;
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
  if (piece.now.pins < PinsToRout(referee.rules(), piece.unit)) return false;
  Destroy(referee, unit, Fate::kRouted, by);
  return true;
}

}  // namespace ortona
