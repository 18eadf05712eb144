// A map with its spots, and the sight and ground between each pair of them
// (rules 1.2 to 1.5).
//
// A `Board` is immutable and may be shared between threads. Answers come from
// tables, except where a game's `TerrainChanges` lie near the line asked about.

#ifndef ORTONA_ENV_BOARD_BOARD_H_
#define ORTONA_ENV_BOARD_BOARD_H_

#include <cstdint>
#include <span>
#include <vector>

#include "env/base/bits.h"
#include "env/board/floor_plan.h"
#include "env/board/geometry.h"
#include "env/board/map.h"
#include "env/board/pair_table.h"

namespace ortona {

// The lattice comes first, row by row from the south-west, then doorsteps,
// then rooms. Lattice spots under buildings have ids too: ruins uncover them.
using SpotId = uint16_t;
inline constexpr int kMaxSpots =
    (kMaxWidth / kInch) * (kMaxDepth / kInch) + kMaxOpenings + kMaxRooms;

// What lies on a spot or on a straight leg between two, as a set of bits.
using Ground = uint8_t;
inline constexpr Ground kImpassable = 1;  // Buildings, and water but for bridges.
inline constexpr Ground kRough = 2;       // Woods, rough and ruins, but for roads.
inline constexpr Ground kObstacle = 4;
inline constexpr Ground kOffRoad = 8;

struct Spot {
  Point at;
  int16_t room = -1;     // The room that it is, or that it is a doorstep of.
  int8_t building = -1;  // The building whose footprint holds it.
  uint8_t storey = 0;
  CoverLevel cover = 0;  // Of the terrain that it is in.
  bool is_high = false;  // On a hill or an upper storey.
};

struct Sight {
  // How many of the looker's openings have a view; 1 for a view from outdoors.
  uint8_t views = 0;
  CoverLevel cover = 0;

  bool visible() const { return views > 0; }
  bool operator==(const Sight&) const = default;
};

// The values of the ruleset that the tables depend on.
struct BoardRules {
  Length right_behind = 0;  // This near an obstacle, a unit stands at it.
  CoverLevel ruins_cover = 0;
};

class Board {
 public:
  // `map` is within the limits in map.h.
  Board(Map map, BoardRules rules);

  const Map& map() const { return map_; }
  const BoardRules& rules() const { return rules_; }
  std::span<const Room> rooms() const { return rooms_; }

  int columns() const { return map_.width / map_.spacing; }
  int rows() const { return map_.depth / map_.spacing; }
  int num_spots() const { return static_cast<int>(spots_.size()); }
  int first_doorstep() const { return first_doorstep_; }
  int first_room() const { return first_room_; }

  const Spot& spot(int id) const { return spots_[id]; }
  Point At(int id) const { return spots_[id].at; }
  bool IsRoom(int id) const { return id >= first_room_; }
  SpotId RoomSpot(int room) const { return static_cast<SpotId>(first_room_ + room); }
  SpotId GroundFloor(int building) const { return ground_floors_[building]; }
  SpotId NearestLatticeSpot(Point point) const;

  // What a firer at `from` sees of `to`. Whether it is visible is mutual.
  Sight Look(SpotId from, SpotId to, const TerrainChanges& changes) const {
    if (changes.ruined != 0 && RuinsNear(from, to, changes)) return CastSight(from, to, changes);
    const uint8_t packed = sight_.Get(from, to, [&] { return PackedSight(from, to); });
    return {.views = static_cast<uint8_t>(packed >> 2), .cover = static_cast<uint8_t>(packed & 3)};
  }

  // What a straight leg between two outdoor spots crosses, ends included.
  Ground Leg(SpotId from, SpotId to, const TerrainChanges& changes) const {
    if (changes.ruined != 0 && RuinsNear(from, to, changes)) return CastLeg(from, to, changes);
    return legs_.Get(from, to, [&] { return CastLeg(from, to, {}); });
  }

  Ground GroundAt(SpotId id, const TerrainChanges& changes) const {
    return InRuins(id, changes) ? CastLeg(id, id, changes) : ground_[id];
  }

  CoverLevel CoverAt(SpotId id, const TerrainChanges& changes) const {
    return InRuins(id, changes) ? rules_.ruins_cover : spots_[id].cover;
  }

  // Whether `to` stands right behind an obstacle, as seen from `from`.
  bool IsBehindObstacle(SpotId from, SpotId to) const;

 private:
  bool InRuins(SpotId id, const TerrainChanges& changes) const {
    return spots_[id].building >= 0 && Has(changes.ruined, spots_[id].building);
  }
  bool RuinsNear(SpotId from, SpotId to, const TerrainChanges& changes) const;
  uint8_t PackedSight(SpotId from, SpotId to) const;
  Sight CastSight(SpotId from, SpotId to, const TerrainChanges& changes) const;
  Ground CastLeg(SpotId from, SpotId to, const TerrainChanges& changes) const;

  Map map_;
  BoardRules rules_;
  std::vector<Room> rooms_;
  std::vector<Spot> spots_;
  int first_doorstep_;
  int first_room_;
  std::vector<SpotId> ground_floors_;
  std::vector<Ground> ground_;
  PairTable sight_;
  PairTable legs_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_BOARD_H_
