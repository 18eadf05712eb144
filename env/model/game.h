// Everything about a battle that never changes: board, armies, mission, rules.
//
// A `Game` is immutable. Any number of states and threads may share one.

#ifndef ORTONA_ENV_MODEL_GAME_H_
#define ORTONA_ENV_MODEL_GAME_H_

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeindex>
#include <vector>

#include "env/board/board.h"
#include "env/board/routes.h"
#include "env/model/gaits.h"
#include "env/model/mission.h"
#include "env/model/ruleset.h"
#include "env/model/state.h"
#include "env/model/types.h"
#include "env/model/unit.h"

namespace ortona {

// A set of indices into `Map::objectives`.
using ObjectiveSet = uint8_t;
static_assert(kMaxObjectives <= 8);

// The parts of a game, as a scenario file gives them.
struct Scenario {
  std::string name;
  std::string description;
  Ruleset rules;
  std::shared_ptr<const Board> board;
  std::array<Army, 2> armies;
  Mission mission;
  // Special rules that its files name and the engine does not play.
  std::vector<std::string> unmodelled;
  // The whole scenario as JSON, with every reference replaced by its content.
  std::string expanded;
};

class Game {
 public:
  explicit Game(Scenario scenario);
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;

  const Scenario& scenario() const { return scenario_; }
  const Ruleset& rules() const { return scenario_.rules; }
  const Board& board() const { return *scenario_.board; }
  const Map& map() const { return board().map(); }
  const Mission& mission() const { return scenario_.mission; }
  const Army& army(Side side) const { return scenario_.armies[side]; }

  // The first state. Whoever builds a game sets it before sharing the game.
  const State& start() const { return start_; }
  void set_start(const State& state) { start_ = state; }

  // Tells one set-up from another.
  uint64_t hash() const { return hash_; }

  UnitSet units() const { return units_; }
  UnitSet vehicles() const { return vehicles_; }
  UnitSet machines() const { return machines_; }  // Vehicles and guns.
  UnitSet officers() const { return officers_; }
  // Those that raise the morale of others: officers and command vehicles.
  UnitSet commanders() const { return commanders_; }
  // All but spotters: those with an order die, which count in missions.
  UnitSet combatants() const { return combatants_; }
  UnitSet transports() const { return transports_; }
  UnitSet ordnance() const { return ordnance_; }
  // Those that have an effect with this trigger, not counting their weapons' effects.
  UnitSet with(Trigger trigger) const { return with_[trigger]; }
  UnitSet with(Perk perk) const { return with_perk_[perk]; }
  UnitSet with_auras() const { return with_auras_; }
  // Those that have an effect with a limited number of uses.
  UnitSet with_uses() const { return with_uses_; }
  // As it starts the game, and as its statuses have it.
  const Unit& unit(int id) const { return *by_id_[id][0]; }
  const Unit& unit(int id, const UnitState& now) const {
    return *by_id_[id][now.statuses % kNumForms];
  }
  // Where a unit's figures start in `State::places`.
  int FirstFigure(int id) const { return first_figures_[id]; }

  // The objectives that a unit on `spot` is at.
  ObjectiveSet ObjectivesAt(SpotId spot) const { return objectives_at_[spot]; }
  // Those that the edge of its circle might be at.
  ObjectiveSet ObjectivesBy(SpotId spot) const { return objectives_by_[spot]; }

  const RouteBook& routes(const Unit& unit, Pace pace) const { return *routes_[unit.gaits][pace]; }

  // Fills the tables of sight and routes now, rather than as play needs them.
  void Precompute() const;

  // The one `T` made from this game, such as what agents know of its table.
  template <typename T>
  const T& Derived() const {
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const void>& derived = derived_[typeid(T)];
    if (!derived) derived = std::make_shared<const T>(*this);
    return *static_cast<const T*>(derived.get());
  }

 private:
  void Enrol(UnitId id, Unit& form);

  Scenario scenario_;
  uint64_t hash_;
  UnitSet units_ = 0;
  UnitSet vehicles_ = 0;
  UnitSet machines_ = 0;
  UnitSet officers_ = 0;
  UnitSet commanders_ = 0;
  UnitSet combatants_ = 0;
  UnitSet transports_ = 0;
  UnitSet ordnance_ = 0;
  EnumArray<Trigger, UnitSet> with_;
  EnumArray<Perk, UnitSet> with_perk_;
  UnitSet with_auras_ = 0;
  UnitSet with_uses_ = 0;
  State start_;
  std::array<int, kMaxUnits> first_figures_{};
  std::array<std::array<const Unit*, kNumForms>, kMaxUnits> by_id_{};
  std::vector<ObjectiveSet> objectives_at_;
  std::vector<ObjectiveSet> objectives_by_;
  std::deque<RouteBook> books_;
  std::vector<EnumArray<Pace, const RouteBook*>> routes_;  // By `Unit::gaits`.
  mutable std::mutex mutex_;
  mutable std::map<std::type_index, std::shared_ptr<const void>> derived_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_GAME_H_
