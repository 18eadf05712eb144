// The rooms, openings, stairs and furniture that follow from a building's
// footprint, storeys and style (rule 9).
//
// A map's plan is made in this order: rooms for every building, then their
// openings, then either `AddWallPoints` or `MergeStoreys`, then `FinishPlan`.

#ifndef ORTONA_ENV_BOARD_FLOOR_PLAN_H_
#define ORTONA_ENV_BOARD_FLOOR_PLAN_H_

#include <optional>
#include <vector>

#include "env/board/map.h"

namespace ortona {

// How far a doorstep is from its wall. Walls drawn on half inches can never
// put one on a spot of the lattice.
inline constexpr Length kDoorstepDepth = 75;

enum class BuildingStyle : uint8_t { kHouse, kTerrace, kBlock, kHall, kBarn, kBunker };

// One piece to 8 square inches, and none in a corridor.
int UsualFurniture(const Box& floor);

// Appends a building's rooms to `map`.
void LayOutRooms(Map& map, int building, BuildingStyle style);

// Appends its doors, windows and stairs. A wall against another building or the
// table's edge gets none.
void FitOpenings(Map& map, int building, BuildingStyle style);

// A door or window at a point of a room's wall. Nothing if the point is on no
// wall of it, or has neither a room nor open ground behind it.
std::optional<Opening> OpeningAt(const Map& map, int room, Point at, OpeningKind kind);

// Stairs or a ladder from `room` to the one above `at`, if there is one.
std::optional<Opening> ClimbAt(const Map& map, int room, Point at, OpeningKind kind);

// Gives each stretch of wall its point, for breaches and mouse-holes (9.10).
void AddWallPoints(Map& map);

// Makes each storey one room, with the same outer openings (9.1).
void MergeStoreys(Map& map);

// Names rooms and openings, and lists each room's openings. A room may already
// have a name of its own.
void FinishPlan(Map& map);

// A room that nobody can get into from outside, if there is one.
std::optional<int> UnreachableRoom(const Map& map);

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_FLOOR_PLAN_H_
