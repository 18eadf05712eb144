#include "env/model/game.h"

#include <algorithm>
#include <utility>

#include "env/base/random.h"

namespace ortona {
Game::Game(Scenario scenario)
    : scenario_(std::move(scenario)), hash_(HashText(scenario_.expanded)) {
  int figures = 0;
  for (const Side side : {0, 1}) {
    for (int index = 0; index < std::ssize(army(side).units); ++index) {
      Unit& unit = scenario_.armies[side].units[index];
      const UnitId id = UnitOf(side, index);
      for (int form = 0; form < kNumForms; ++form) {
        Unit& changed = form == 0 || unit.forms.empty() ? unit : unit.forms[form - 1];
        by_id_[id][form] = &changed;
        if (form == 0 || !unit.forms.empty()) Enrol(id, changed);
      }
      first_figures_[id] = std::exchange(figures, figures + Count(unit.figures));
    }
  }
  const auto objectives_within = [&](int spot, Length range) {
    ObjectiveSet near = 0;
    for (int index = 0; index < std::ssize(map().objectives); ++index) {
      if (Within(board().At(spot), map().objectives[index].at, range)) Insert(near, index);
    }
    return near;
  };
  const Length range = rules().mission.objective_range;
  for (int spot = 0; spot < board().num_spots(); ++spot) {
    objectives_at_.push_back(objectives_within(spot, range));
    objectives_by_.push_back(objectives_within(spot, range + rules().footprint.widest));
  }
}

void Game::Enrol(UnitId id, Unit& form) {
  Insert(units_, id);
  if (form.IsVehicle()) Insert(vehicles_, id);
  if (form.IsVehicle() || form.type == UnitType::kGun) Insert(machines_, id);
  if (form.rank != Rank::kNone) Insert(officers_, id);
  if (form.command.range > 0 || form.rank != Rank::kNone) Insert(commanders_, id);
  if (!form.is_spotter) Insert(combatants_, id);
  if (form.CanCarry()) Insert(transports_, id);
  if (form.ordnance != 0) Insert(ordnance_, id);
  if (!form.auras.empty() || !form.auras_on_enemies.empty()) Insert(with_auras_, id);
  for (const Effect& effect : form.effects) {
    Insert(with_[effect.trigger], id);
    if (effect.trigger == Trigger::kPerk) Insert(with_perk_[effect.perk], id);
    if (effect.uses > 0) Insert(with_uses_, id);
  }
  EnumArray<Pace, const RouteBook*> books;
  for (int index = 0; index < kCount<Pace>; ++index) {
    const auto pace = static_cast<Pace>(index);
    const Gait gait = GaitOf(rules(), form, pace);
    const auto shared = std::ranges::find(books_, gait, &RouteBook::gait);
    books[pace] = shared != books_.end() ? &*shared : &books_.emplace_back(board(), gait);
  }
  form.gaits = static_cast<int>(std::ranges::find(routes_, books) - routes_.begin());
  if (form.gaits == std::ssize(routes_)) routes_.push_back(books);
}

void Game::Precompute() const {
  for (int from = 0; from < board().num_spots(); ++from) {
    for (int to = 0; to < board().num_spots(); ++to) board().Look(from, to, kUntouched);
    if (board().IsRoom(from)) continue;
    for (const int id : Members(units_)) {
      for (int index = 0; index < kCount<Pace>; ++index) {
        const auto pace = static_cast<Pace>(index);
        if (MovesAt(unit(id), pace)) routes(unit(id), pace).From(from);
      }
    }
  }
}

}  // namespace ortona
