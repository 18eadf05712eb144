#include "env/rules/movement/reasons.h"

#include "absl/strings/str_cat.h"
#include "env/rules/movement/destinations.h"
#include "env/rules/movement/steering.h"

namespace ortona {

std::string InInches(Length length) { return absl::StrCat((length + kInch / 2) / kInch, "\""); }

static std::string WhyCrowded(const View& view, const Piece& piece, SpotId spot) {
  const Circle own{view.board().At(spot), RadiusOf(view.rules(), piece.unit, piece.strength())};
  for (const int id : Members(view.state().on_table & ~Only<UnitSet>(piece.id))) {
    const Piece other = view.piece(id);
    for (const Group& group : view.GroupsOf(other)) {
      if (!view.board().IsRoom(group.spot) &&
          own.Overlaps({view.board().At(group.spot), RadiusOf(view, other, group)}))
        return absl::StrCat("There is no room: its circle would overlap that of ", other.unit.name,
                            ".");
    }
  }
  return "There is no room: a wreck is in the way.";
}

// What it cannot cross on the straight way to `spot`.
static Ground GroundInTheWay(const View& view, const Piece& piece, Order order, SpotId spot) {
  if (!view.IsOnTable(piece.id) || view.IsInside(piece) || view.board().IsRoom(spot)) return 0;
  const Pace pace = order == Order::kRun ? Pace::kRun : Pace::kAdvance;
  return view.board().Leg(piece.now.spot, spot, view.state().terrain) &
         view.game().routes(piece.unit, pace).gait().forbidden;
}

std::string WhyNotStand(const View& view, const Piece& piece, SpotId spot) {
  const Board& board = view.board();
  if (board.IsRoom(spot) && piece.unit.type != UnitType::kInfantry)
    return "Only infantry can go into a building.";
  if (!CanStandOn(view.rules(), board, view.state().terrain, piece.unit, spot))
    return board.IsRoom(spot) ? "Nobody can stay in this building."
                              : "It cannot stand on this ground.";
  if (!board.IsRoom(spot) &&
      (board.GroundAt(spot, view.state().terrain) & GroundToKeepOff(view.rules(), piece.unit)) != 0)
    return "There is no room for a vehicle there.";
  const Occupancy occupancy(view, piece);
  if (occupancy.IsHeld(spot)) return "The enemy holds this room: choose his unit to assault it.";
  if (board.IsRoom(spot)) return occupancy.Space(spot) <= 0 ? "The room is full." : "";
  if (occupancy.IsTaken(spot)) return "Another unit is there.";
  if (occupancy.IsCrowded(spot)) return WhyCrowded(view, piece, spot);
  return occupancy.IsFree(spot) ? "" : "It is too near the enemy.";
}

std::string WhyNotGo(const View& view, const Piece& piece, SpotId spot) {
  if (std::string why = WhyNotStand(view, piece, spot); !why.empty()) return why;
  const MoveMode mode = MoveModeOf(view, piece);
  const auto reaches = [&](Order order) { return Destinations(view, piece, {order}).Has(spot); };
  if (view.IsOnTable(piece.id) && spot == piece.now.spot) return "It is there already.";
  if (mode.hole >= 0) return "It must go through the hole, with what is left of its move.";
  if (mode.order == Order::kAdvance && reaches(Order::kRun)) {
    return view.board().IsRoom(spot) && !view.IsInside(piece)
               ? "It takes a Run to enter a building."
               : "It takes a Run to get there.";
  }
  if (!Helm(view, piece, mode.order).CanHeadFor(spot))
    return "It cannot turn so far on this order.";
  const Ground barring = GroundInTheWay(view, piece, mode.order, spot);
  if ((barring & kWire) != 0) return "Wire is in the way.";
  if (mode.order == Order::kRun && reaches(Order::kAdvance))
    return "Rough ground or an obstacle is in the way, which takes an Advance.";
  if (!view.IsOnTable(piece.id)) return "It is too far from where the unit comes on.";
  const Length most = MoveLength(piece.unit, mode.order);
  const Length away = Distance(view.At(piece), view.board().At(spot));
  if (away > most)
    return absl::StrCat("It is out of reach: this order moves it ", InInches(most), ".");
  if (barring == kNarrow) return "The gap between the buildings is too narrow for it.";
  if (view.rules().footprints && piece.unit.IsVehicle())
    return "No way there is short enough, wide enough for a vehicle, and within its turns.";
  return "No clear way there is short enough.";
}

std::string WhyNotDash(const View& view, const Task& task, Action action) {
  if (IsWord(action)) return "";
  const std::string why = WhyNotStand(view, view.piece(task.unit), ToSpot(action));
  return why.empty() ? "It is out of reach." : why;
}

}  // namespace ortona
