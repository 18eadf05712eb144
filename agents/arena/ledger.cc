#include "agents/arena/ledger.h"

#include <algorithm>

namespace ortona {

Ledger::Ledger(const Game& game) : game_(game) {
  for (const int id : Members(game.units())) {
    const Unit& unit = game.unit(id);
    left_[id] = Count(game.start().units[id].figures);
    accounts_.units.push_back({.name = unit.name,
                               .side = SideOf(id),
                               .points = unit.points,
                               .is_unpriced = !unit.unpriced.empty(),
                               .figures = Count(unit.figures),
                               .survived = left_[id] > 0});
  }
  Arrive(game.start());
}

void Ledger::Arrive(const State& state) {
  for (const int id : Members(game_.units())) {
    const UnitId carrier = state.units[id].carrier;
    const int standing = carrier == kNoUnit ? id : carrier;
    spots_[id] = Has(state.on_table, standing) ? state.units[standing].spot : kNoSpot;
  }
}

UnitRecord& Ledger::RecordOf(UnitId unit) {
  return accounts_.units[Count(game_.units() & FirstN<UnitSet>(unit))];
}

UnitRecord* Ledger::EnemyBehind(const Event& event) {
  const UnitId cause = event.target != kNoUnit ? event.target : attacker_;
  return cause != kNoUnit && SideOf(cause) != SideOf(event.unit) ? &RecordOf(cause) : nullptr;
}

void Ledger::Lose(const Event& event, int figures, bool are_killed) {
  const int lost = std::min(figures, left_[event.unit]);
  if (lost == 0) return;
  left_[event.unit] -= lost;
  UnitRecord& victim = RecordOf(event.unit);
  victim.figures_lost += lost;
  if (const SpotId spot = spots_[event.unit]; spot != kNoSpot)
    accounts_.happenings.push_back({victim.side, true, game_.board().At(spot), lost});
  if (UnitRecord* enemy = EnemyBehind(event)) {
    if (are_killed) enemy->kills += lost;
    enemy->points_destroyed += static_cast<double>(victim.points) * lost / victim.figures;
  }
}

void Ledger::Report(const Event& event) {
  const int value = event.values[0];
  switch (event.kind) {
    using enum EventKind;
    case kTurn:
    case kDraw:
      attacker_ = kNoUnit;
      break;
    case kAttack:
    case kAssault:
    case kImpact:
    case kBarrage:
      attacker_ = event.unit;
      break;
    case kOrder:
      if (static_cast<Reason>(event.values[1]) == Reason::kGiven)
        ++RecordOf(event.unit).orders[static_cast<Order>(value)];
      break;
    case kMove:
      if (event.values[1] < 0) break;
      spots_[event.unit] = static_cast<SpotId>(event.values[1]);
      accounts_.happenings.push_back(
          {SideOf(event.unit), false, game_.board().At(spots_[event.unit]), 1});
      break;
    case kPins:
      if (value <= 0) break;
      RecordOf(event.unit).pins_taken += value;
      if (UnitRecord* enemy = EnemyBehind(event)) enemy->pins_given += value;
      break;
    case kCasualties:
      Lose(event, value, true);
      break;
    case kDestroyed:
      if (static_cast<Fate>(value) == Fate::kExited) break;
      RecordOf(event.unit).survived = false;
      Lose(event, left_[event.unit], game_.unit(event.unit).IsVehicle());
      break;
    default:
      break;
  }
}

}  // namespace ortona
