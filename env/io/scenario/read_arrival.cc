#include "env/io/scenario/read_arrival.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "env/io/scenario/read_place.h"
#include "env/rules/kernel/placement.h"

namespace ortona {

void ReadArrival(Fields& fields, const Ruleset& rules, const Board* board, Muster& muster,
                 Unit& unit) {
  unit.arrival = fields.Choice("arrives", Arrival::kDeployed);
  if (unit.arrival != Arrival::kDeployed && !unit.can_move)
    fields["arrives"].Fail("this gun cannot move, so it must be deployed");
  if (const Node* hidden = fields.Optional("hidden")) unit.starts_hidden = hidden->AsBool();
  const Node* at = fields.Optional("at");
  if (at == nullptr) return;
  if (unit.arrival != Arrival::kDeployed)
    at->Fail("a unit that arrives later has no place on the table");
  if (const Node* facing = fields.Optional("facing")) unit.facing = facing->As<Facing>();
  if (board == nullptr) {
    fields.Optional("storey");
    return;
  }
  const SpotId place = ReadPlace(fields, *board);
  if (!CanStandOn(rules, *board, kUntouched, unit, place))
    at->Fail(absl::StrCat(unit.name, " cannot stand here"));
  const bool may_share = board->IsRoom(place) && rules.buildings == Buildings::kRooms;
  if (!may_share && std::ranges::count(muster.places, place, &Muster::Place::spot) > 0)
    at->Fail("another unit already stands here");
  muster.places.push_back({place, at});
  unit.place = place;
}

void CheckRoomToDeploy(const Node& node, const Army& army, const Ruleset& rules, const Board& board,
                       const Zone& zone) {
  const auto deploys = [](const Unit& unit) {
    return !unit.place && unit.arrival == Arrival::kDeployed && unit.carrier == kNoUnit;
  };
  for (const Unit& unit : army.units) {
    if (!deploys(unit)) continue;
    int places = 0;
    for (int spot = 0; spot < board.num_spots(); ++spot) {
      if (zone.Contains(board.At(spot)) && CanStandOn(rules, board, kUntouched, unit, spot))
        ++places;
    }
    if (places < std::ranges::count_if(army.units, deploys)) {
      node.Fail(absl::StrCat("the deployment zone is too small for this army: ", unit.name, " has ",
                             places, " places"));
    }
  }
}

}  // namespace ortona
