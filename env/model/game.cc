#include "env/model/game.h"

#include <algorithm>
#include <utility>

#include "env/base/random.h"

namespace ortona {
namespace {

Ground Forbidden(const Mobility& mobility, Passage least) {
  return kImpassable | (mobility.rough < least ? kRough : 0) |
         (mobility.obstacles < least ? kObstacle : 0);
}

bool MovesAt(const Unit& unit, Pace pace) {
  if (pace == Pace::kAdvance || pace == Pace::kRun) return true;
  return unit.IsVehicle() == (pace == Pace::kRoadAdvance || pace == Pace::kRoadRun);
}

}  // namespace

Gait GaitOf(const Ruleset& rules, UnitType type, Pace pace) {
  const Mobility& mobility = rules.movement[type];
  const Ground walking = Forbidden(mobility, Passage::kNoRun);
  const Ground running = Forbidden(mobility, Passage::kYes);
  switch (pace) {
    case Pace::kAdvance:
      return {mobility.advance, walking};
    case Pace::kRun:
      return {mobility.run, running};
    case Pace::kRoadAdvance:
      return {mobility.advance * mobility.road_factor, static_cast<Ground>(walking | kOffRoad)};
    case Pace::kRoadRun:
      return {mobility.run * mobility.road_factor, static_cast<Ground>(running | kOffRoad)};
    case Pace::kCharge:
      return {mobility.run, static_cast<Ground>(walking | (running & kRough))};
    case Pace::kRoughCharge:
      return {std::min(mobility.run, rules.assault.rough_reach), walking};
    case Pace::kRegroup:
      return {Inches(rules.assault.regroup.Max()), walking};
  }
  return {};
}

Game::Game(Scenario scenario)
    : scenario_(std::move(scenario)), hash_(HashText(scenario_.expanded)) {
  int figures = 0;
  for (const Side side : {0, 1}) {
    for (int index = 0; index < std::ssize(army(side).units); ++index) {
      const Unit& unit = army(side).units[index];
      const UnitId id = UnitOf(side, index);
      by_id_[id] = &unit;
      Insert(units_, id);
      if (unit.IsVehicle()) Insert(vehicles_, id);
      if (unit.rank != Rank::kNone) Insert(officers_, id);
      if (!unit.is_spotter) Insert(combatants_, id);
      if (unit.capacity > 0) Insert(transports_, id);
      if (unit.ordnance != 0) Insert(ordnance_, id);
      if (!unit.auras.empty() || !unit.auras_on_enemies.empty()) Insert(with_auras_, id);
      for (const Effect& effect : unit.effects) {
        Insert(with_[effect.trigger], id);
        if (effect.uses > 0) Insert(with_uses_, id);
      }
      first_figures_[id] = std::exchange(figures, figures + Count(unit.figures));
    }
  }
  objectives_at_.resize(board().num_spots());
  for (int spot = 0; spot < board().num_spots(); ++spot) {
    for (int index = 0; index < std::ssize(map().objectives); ++index) {
      if (Within(board().At(spot), map().objectives[index].at, rules().mission.objective_range)) {
        Insert(objectives_at_[spot], index);
      }
    }
  }
  for (const int id : Members(units_)) {
    for (int index = 0; index < kCount<Pace>; ++index) {
      const auto pace = static_cast<Pace>(index);
      const Gait gait = GaitOf(rules(), unit(id).type, pace);
      const auto shared = std::ranges::find(books_, gait, &RouteBook::gait);
      routes_[unit(id).type][pace] =
          shared != books_.end() ? &*shared : &books_.emplace_back(board(), gait);
    }
  }
}

void Game::Precompute() const {
  for (int from = 0; from < board().num_spots(); ++from) {
    for (int to = 0; to < board().num_spots(); ++to) board().Look(from, to, kUntouched);
    if (board().IsRoom(from)) continue;
    for (const int id : Members(units_)) {
      for (int index = 0; index < kCount<Pace>; ++index) {
        const auto pace = static_cast<Pace>(index);
        if (MovesAt(unit(id), pace)) routes(unit(id).type, pace).From(from);
      }
    }
  }
}

}  // namespace ortona
