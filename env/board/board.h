// A map with its spots, and the sight and ground between each pair of them
// (rules 1.2 to 1.5).
//
// A `Board` is immutable and may be shared between threads. Answers come from
// tables, or from memo.h where a game's `TerrainChanges` lie on the line asked about.

#ifndef ORTONA_ENV_BOARD_BOARD_H_
#define ORTONA_ENV_BOARD_BOARD_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "env/base/bits.h"
#include "env/board/box_list.h"
#include "env/board/floor_plan.h"
#include "env/board/geometry.h"
#include "env/board/lattice.h"
#include "env/board/map.h"
#include "env/board/outline.h"
#include "env/board/pair_table.h"
#include "env/board/terrain_changes.h"

namespace ortona {

// The lattice comes first, row by row from the south-west, then doorsteps,
// then rooms. Lattice spots under buildings have ids too: ruins uncover them.
using SpotId = uint16_t;
inline constexpr int kMaxSpots =
    (kMaxWidth / kInch) * (kMaxDepth / kInch) + kMaxOpenings + kMaxRooms;
inline constexpr SpotId kNoSpot = UINT16_MAX;

// What lies on a spot or on a straight leg between two, as a set of bits.
using Ground = uint8_t;
inline constexpr Ground kImpassable = 1;  // Buildings, and water but for bridges and fords.
inline constexpr Ground kRough = 2;       // Woods, rough, ruins and fords, but for roads.
inline constexpr Ground kObstacle = 4;    // Hedges, fences, walls and trenches.
inline constexpr Ground kOffRoad = 8;
inline constexpr Ground kWire = 16;
// No room for a vehicle. A spot has it in a trench or in a narrow gap between buildings. A leg has
// it if it ends in a trench, or meets such a gap without starting in one: a vehicle can drive out.
inline constexpr Ground kNarrow = 32;
inline constexpr Ground kAllGround = 2 * kNarrow - 1;

struct Spot {
  Point at;
  int16_t room = -1;     // The room that it is.
  int8_t building = -1;  // The building whose footprint holds it.
  uint8_t storey = 0;
  CoverLevel cover = 0;  // Of the terrain that it is in.
  bool is_high = false;  // On a hill or an upper storey.
};

struct Sight {
  // How many of the looker's openings have a view; 1 for a view from outdoors.
  uint8_t views = 0;
  CoverLevel cover = 0;
  bool is_next_door = false;  // From one room into the next (9.6).

  bool visible() const { return views > 0; }
  // In seven bits, unless it is next door.
  uint8_t Pack() const {
    return static_cast<uint8_t>(static_cast<int>(is_next_door) << 7 | views << 2 | cover);
  }
  static Sight Unpack(uint8_t bits) {
    return {static_cast<uint8_t>(bits >> 2 & 31), static_cast<uint8_t>(bits & 3), bits > 127};
  }
  bool operator==(const Sight&) const = default;
};

// The values of the ruleset that the tables depend on.
struct BoardRules {
  Length right_behind = 0;  // This near an obstacle, a unit stands at it.
  CoverLevel ruins_cover = 0;
  CoverLevel doorway_cover = 0;  // Between rooms, without a barricade and with one.
  CoverLevel barricade_cover = 0;
  Length narrow_gap = 0;  // Buildings that are less than this apart leave no room for a vehicle.
};

struct Ray;

class Board {
 public:
  // `map` is within the limits in map.h.
  Board(Map map, BoardRules rules);

  // No other board of this process has the same.
  uint64_t serial() const { return serial_; }
  const Map& map() const { return map_; }
  const BoardRules& rules() const { return rules_; }
  std::span<const Room> rooms() const { return map_.rooms; }
  const Opening& opening(int index) const { return map_.openings[index]; }
  int num_openings() const { return static_cast<int>(map_.openings.size()); }

  const Lattice& lattice() const { return lattice_; }
  int columns() const { return lattice_.columns; }
  int rows() const { return lattice_.rows; }
  int num_spots() const { return static_cast<int>(spots_.size()); }
  int first_doorstep() const { return first_doorstep_; }
  int first_room() const { return first_room_; }

  const Spot& spot(int id) const { return spots_[id]; }
  Point At(int id) const { return spots_[id].at; }
  bool IsRoom(int id) const { return id >= first_room_; }
  SpotId RoomSpot(int room) const { return static_cast<SpotId>(first_room_ + room); }
  const Room& RoomAt(int id) const { return map_.rooms[id - first_room_]; }
  SpotId NearestLatticeSpot(Point point) const;
  SpotId NearestOutdoorSpot(Point point) const;  // It may be a doorstep.

  // The outdoor spot by which an opening is reached, or kNoSpot. A wall point
  // has no doorstep of its own, and takes the nearest spot in front of it.
  SpotId Doorstep(int opening) const { return doorsteps_[opening]; }
  // Calls `visit(opening)` in rising order for at least those that have a doorstep in `area`.
  // Wall points are left out where `walls` does not hold their building.
  template <typename Visit>
  void ForEachEntrance(const Box& area, BuildingSet walls, Visit visit) const {
    for (const Frontage& front : frontages_) {
      if (!front.bounds.Meets(area)) continue;
      for (const int opening : Has(walls, front.building) ? front.entrances : front.built_open)
        visit(opening);
    }
  }
  // The wall points in outer walls.
  std::span<const int> outer_walls() const { return outer_walls_; }
  // A room's openings, less some of those that lead nowhere now.
  std::span<const int> WaysOut(SpotId room, const TerrainChanges& changes) const {
    return Has(changes.breached, spots_[room].building) ? RoomAt(room).openings
                                                        : ways_as_built_[room - first_room_];
  }
  // The room or doorstep across `opening` from the spot `from`, or kNoSpot.
  SpotId Across(int opening, SpotId from) const {
    const Opening& way = map_.openings[opening];
    if (from != RoomSpot(way.room)) return RoomSpot(way.room);
    return way.IsOuter() ? doorsteps_[opening] : RoomSpot(way.beyond);
  }

  // `building` and all that holes in party walls have made one with it (9.11).
  BuildingSet JoinedWith(int building, const TerrainChanges& changes) const;

  // What a firer at `from` sees of `to`. Whether it is visible is mutual.
  Sight Look(SpotId from, SpotId to, const TerrainChanges& changes) const {
    return Sight::Unpack(PackedLook(from, to, changes));
  }
  uint8_t PackedLook(SpotId from, SpotId to, const TerrainChanges& changes) const {
    return Corrected(DrawnSight(from, to), from, to, changes);
  }
  // The same, and quicker for many `from` with one `to`.
  uint8_t PackedLookAt(SpotId to, SpotId from, const TerrainChanges& changes) const {
    return Corrected(sight_at_.Get(to, from, [&] { return DrawnSight(from, to); }), from, to,
                     changes);
  }

  // The same, and quicker, where only that matters.
  bool IsVisible(SpotId from, SpotId to, const TerrainChanges& changes) const {
    const bool is_drawn_so = DrawnSight(from, to) > 3;
    if (!changes.AffectsSight() || (is_drawn_so && !IsRoom(to))) return is_drawn_so;
    return Look(from, to, changes).visible();
  }
  // `PackedLook` at each of `spots` that is `wanted`. They and `from` lie in `area`.
  // Returns those that are visible.
  uint64_t LookAround(SpotId from, const SpotId* spots, uint64_t wanted, const Box& area,
                      const TerrainChanges& changes, uint8_t* sights) const;
  // Those of `spots` that are visible, where bit 0 is the spot `64 * word`.
  uint64_t VisibleAmong(SpotId from, int word, uint64_t spots, const TerrainChanges& changes) const;

  // Whether the outside of an opening or wall point can be seen from `from`.
  bool Sees(SpotId from, int opening, const TerrainChanges& changes) const;

  // What a straight leg between two outdoor spots crosses, ends included.
  Ground Leg(SpotId from, SpotId to, const TerrainChanges& changes) const {
    const Ground drawn = legs_.Get(from, to, [&] { return CastLeg(from, to, kUntouched); });
    return MayDiffer(drawn | ground_[from], changes) ? DamagedLeg(drawn, from, to, changes) : drawn;
  }
  // Whether it has none of `forbidden`, which includes `kImpassable`.
  bool IsLegClear(SpotId from, SpotId to, Ground forbidden, const TerrainChanges& changes) const {
    const Ground drawn = Leg(from, to, kUntouched);
    if (!changes.AffectsGround()) return (drawn & forbidden) == 0;
    const Ground barring = (drawn | (ground_[from] & kNarrow)) & forbidden;
    if (barring == 0) return true;
    if ((barring & kNarrow) == 0 && IsNoClearer(from, to, changes)) return false;
    return (Leg(from, to, changes) & forbidden) == 0;
  }

  Ground GroundAt(SpotId id, const TerrainChanges& changes) const {
    return MayDiffer(ground_[id], changes) ? Leg(id, id, changes) : ground_[id];
  }

  // The leg from a lattice spot to the next one toward a side of the table, as the
  // map is drawn. Off the table it is impassable.
  Ground StepFrom(SpotId id, Facing side) const { return steps_[id][Index(side) / 2]; }
  // A bit for each spot that has any of `kinds` as the map is drawn.
  std::span<const uint64_t> SpotsWith(Ground kinds) const { return spots_with_[kinds]; }

  CoverLevel CoverAt(SpotId id, const TerrainChanges& changes) const {
    return changes.AffectsGround() ? CoverNow(id, changes) : spots_[id].cover;
  }

  // The level of cover that is left of a feature, and of a building or its ruins.
  int FeatureLevel(int feature, const TerrainChanges& changes) const {
    return std::max(0, map_.features[feature].cover - changes.feature_wear[feature]);
  }
  int BuildingLevel(int building, const TerrainChanges& changes) const {
    const int whole =
        Has(changes.ruined, building) ? rules_.ruins_cover : map_.buildings[building].cover;
    return std::max(0, whole - changes.building_wear[building]);
  }
  // Whether bombardment (10.11), tracks or engineers have left nothing of it.
  bool IsFeatureGone(int feature, const TerrainChanges& changes) const {
    return changes.feature_wear[feature] > 0 && FeatureLevel(feature, changes) == 0;
  }
  bool IsBuildingGone(int building, const TerrainChanges& changes) const {
    return changes.building_wear[building] > 0 && BuildingLevel(building, changes) == 0;
  }

  // A hash of all in `area` that has fallen or been blown away, or 0 if nothing has.
  uint64_t ClearedWithin(const Box& area, const TerrainChanges& changes) const;

  // Whether `to` stands right behind an obstacle, as seen from `from`.
  bool IsBehindObstacle(SpotId from, SpotId to, const TerrainChanges& changes) const;

  // Whether an outdoor spot is in a trench.
  bool IsInTrench(SpotId id, const TerrainChanges& changes) const {
    return IsIn(Terrain::kTrench, id, changes);
  }
  // Likewise, in any area of that kind.
  bool IsIn(Terrain area, SpotId id, const TerrainChanges& changes) const;
  // Whether the map is drawn with any.
  bool HasTerrain(Terrain terrain) const { return Has(kinds_, Index(terrain)); }

 private:
  // An outdoor spot, or `first_room()` plus an outer opening.
  using Eye = int;
  class Eyes;

  // Entrances of one building that are numbered one after another.
  struct Frontage {
    int building;
    Box bounds;  // Of them and their doorsteps.
    std::vector<int> entrances;
    std::vector<int> built_open;
  };

  // The ground between two buildings that are too close for a vehicle.
  struct Gap {
    Box area;
    BuildingSet between;
  };

  // Damage only ever takes things out of the way, but for a leg that starts in a narrow gap.
  static bool MayDiffer(Ground drawn, const TerrainChanges& changes) {
    return changes.AffectsGround() && (drawn & ~kOffRoad) != 0;
  }
  // Whether the buildings between two outdoor spots show that damage has opened no way for a ray or
  // a leg: one of them stands, or there are none and nothing else is damaged.
  bool IsNoClearer(SpotId from, SpotId to, const TerrainChanges& changes) const {
    const int first =
        blockers_.Get(from, to, [&] { return Lowest(footprints_.Met({At(from), At(to)})); });
    return first == kMaxBuildings ? changes.bombarded == 0 : !Has(changes.ruined, first);
  }
  // Whether the feature gives cover, or nothing if it blocks the ray.
  std::optional<bool> Covers(int feature, const Ray& ray) const;
  // Whether a leg that meets that water does so only at fords.
  bool KeepsToFords(int water, const Segment& leg) const;
  uint8_t DrawnSight(SpotId from, SpotId to) const {
    return sight_.Get(from, to, [&] { return PackedSight(from, to); });
  }
  // Outdoors, damage only ever takes cover away.
  uint8_t Corrected(uint8_t drawn, SpotId from, SpotId to, const TerrainChanges& changes) const {
    const bool is_sure = !IsRoom(std::max(from, to)) && (!changes.AffectsGround() || drawn == 4);
    return is_sure ? drawn : DamagedSight(drawn, from, to, changes);
  }
  uint8_t DamagedSight(uint8_t drawn, SpotId from, SpotId to, const TerrainChanges& changes) const;
  Ground DamagedLeg(Ground drawn, SpotId from, SpotId to, const TerrainChanges& changes) const;
  // Hashes of the terrain that `line` may meet which has lost cover, and which has been cleared
  // away. They are 0 where there is none.
  uint64_t DamageAlong(const Segment& line, const TerrainChanges& changes) const;
  uint64_t DamageWithin(const Box& area, const TerrainChanges& changes) const;
  uint64_t ClearedAlong(const Segment& line, const TerrainChanges& changes) const;
  uint64_t KeyOf(uint64_t damage, int from, int to) const {
    return Mix(damage + serial_ * kGoldenGamma + (static_cast<uint64_t>(from) << 16 | to));
  }

  void LayDoorsteps();
  void FindGaps();
  bool IsSqueezed(const Segment& leg, const TerrainChanges& changes) const;
  // How far from its footprint the fall of a building can change the ground.
  Length FallMargin() const { return gaps_.empty() ? 0 : rules_.narrow_gap; }
  void SurveyGround();
  void NoteEntrance(int index);
  SpotId SpotBefore(const Opening& wall) const;
  CoverLevel CoverNow(SpotId id, const TerrainChanges& changes) const;
  uint8_t PackedSight(SpotId from, SpotId to) const;
  Sight CastSight(SpotId from, SpotId to, const TerrainChanges& changes) const;
  Sight SightIndoors(SpotId from, SpotId to, const TerrainChanges& changes) const;
  // These give the cover along one ray, or nothing if it is blocked.
  std::optional<CoverLevel> Cast(const Ray& ray, const TerrainChanges& changes) const;
  std::optional<CoverLevel> Glance(Eye from, Eye to, const TerrainChanges& changes) const;
  Ground CastLeg(SpotId from, SpotId to, const TerrainChanges& changes) const;

  uint64_t serial_;
  Map map_;
  BoardRules rules_;
  Lattice lattice_;
  std::vector<Spot> spots_;
  int first_doorstep_ = 0;
  int first_room_ = 0;
  std::vector<SpotId> doorsteps_;
  std::vector<Frontage> frontages_;
  std::vector<std::vector<int>> ways_as_built_;
  std::vector<int> outer_walls_;
  std::vector<int> party_walls_;
  std::vector<Gap> gaps_;
  uint32_t kinds_ = 0;  // A set of `Terrain`.
  std::vector<Ground> ground_;
  std::vector<std::array<Ground, 4>> steps_;
  std::array<std::vector<uint64_t>, kAllGround + 1> spots_with_;
  std::vector<Outline> outlines_;  // By feature.
  BoxList footprints_;
  BoxList feature_bounds_;
  BoxList gap_areas_;
  PairTable sight_;
  PairTable sight_at_;  // The same, turned over.
  // For each spot and each 64 others: those whose sight is known, and those that are visible.
  LazyArray<std::array<uint64_t, 2>> sight_sets_;
  PairTable blockers_;
  PairTable glances_;
  PairTable legs_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_BOARD_H_
