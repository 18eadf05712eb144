// The rooms and openings that follow from a map's buildings (rule 9.1).

#ifndef ORTONA_ENV_BOARD_FLOOR_PLAN_H_
#define ORTONA_ENV_BOARD_FLOOR_PLAN_H_

#include <cstdint>
#include <vector>

#include "env/board/geometry.h"
#include "env/board/map.h"

namespace ortona {

// How far a doorstep is from its wall. Walls drawn on half inches can never
// put one on a spot of the lattice.
inline constexpr Length kDoorstepDepth = 75;

// A door or window in an outside wall.
struct Opening {
  int room = 0;
  Point at;
  Facing outward = Facing::kNorth;
  bool is_door = false;

  Point Doorstep() const { return at + Direction(outward) * kDoorstepDepth; }
};

struct Room {
  int building = 0;
  int storey = 0;  // The ground floor is 0.
  Box floor;
  std::vector<Opening> openings;
};

// Gives each storey one room, with an opening to every four inches of wall and
// a door in the front. A wall against another building or the table's edge has
// none. A building's rooms are consecutive, from the ground up.
std::vector<Room> PlanRooms(const Map& map);

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_FLOOR_PLAN_H_
