// What a game has done to its terrain. It is part of `State`.

#ifndef ORTONA_ENV_BOARD_TERRAIN_CHANGES_H_
#define ORTONA_ENV_BOARD_TERRAIN_CHANGES_H_

#include <algorithm>
#include <cstdint>

#include "env/base/two_bit_array.h"
#include "env/board/map.h"

namespace ortona {

// A set of indices into `Map::buildings`.
using BuildingSet = uint64_t;

// A barricade stands on one side of its opening, and serves those on that side. Nobody barricades
// an outer wall from beyond, so there the last value stands for loopholes.
enum class Works : uint8_t { kAsBuilt, kBreached, kBarricaded, kBarricadedBeyond };

struct TerrainChanges {
  BuildingSet ruined = 0;  // No longer standing.
  BuildingSet burning = 0;
  BuildingSet breached = 0;         // With a hole in some wall.
  uint64_t bombarded = 0;           // 1 while anything has lost a level of cover.
  TwoBitArray<kMaxOpenings> works;  // `Works`, by opening.
  TwoBitArray<kMaxRooms> furniture_used;
  // Levels of cover lost (10.11). A ruined building's count against its ruins.
  TwoBitArray<kMaxFeatures> feature_wear;
  TwoBitArray<kMaxBuildings> building_wear;

  // Whether sight or routes outdoors may differ from those of the map as drawn.
  bool AffectsGround() const { return (ruined | bombarded) != 0; }
  // Whether anything may be in sight that was not. A barricade changes only cover.
  bool AffectsSight() const { return (ruined | bombarded | breached) != 0; }
  bool IsShut(int building) const { return Has(ruined | burning, building); }

  bool IsOpen(const Map& map, int opening) const {
    return map.openings[opening].kind != OpeningKind::kWall ||
           (works[opening] != 0 && !HasLoopholes(map, opening));
  }
  // They can be seen and shot through, with a barricade's cover, but not passed.
  bool HasLoopholes(const Map& map, int opening) const {
    return works[opening] == Index(Works::kBarricadedBeyond) && map.openings[opening].IsOuter();
  }
  bool IsBarricaded(int opening) const { return works[opening] >= Index(Works::kBarricaded); }
  // Whether the opening has a barricade on the side of `room`.
  bool Defends(const Map& map, int opening, int room) const {
    return works[opening] == Index(BarricadeIn(map, opening, room));
  }
  int FurnitureLeft(const Map& map, int room) const {
    return map.rooms[room].furniture - furniture_used[room];
  }

  void Breach(const Map& map, int opening) {
    works.Set(opening, Index(Works::kBreached));
    for (const int room : {map.openings[opening].room, map.openings[opening].beyond}) {
      if (room != kOutside) Insert(breached, map.rooms[room].building);
    }
  }
  void CutLoopholes(const Map& map, int opening) {
    Breach(map, opening);
    works.Set(opening, Index(Works::kBarricadedBeyond));
  }
  void Barricade(const Map& map, int opening, int room) {
    works.Set(opening, Index(BarricadeIn(map, opening, room)));
    furniture_used.Set(room, furniture_used[room] + 1);
  }
  void Unbarricade(const Map& map, int opening) {
    const bool is_hole = map.openings[opening].kind == OpeningKind::kWall;
    works.Set(opening, Index(is_hole ? Works::kBreached : Works::kAsBuilt));
  }

  void WearFeature(int feature, int levels) {
    feature_wear.Set(feature, levels);
    NoteWear();
  }
  // Takes away a feature of any level of cover, even 0.
  void Remove(const Map& map, int feature) {
    WearFeature(feature, std::max<int>(1, map.features[feature].cover));
  }
  void WearBuilding(int building, int levels) {
    building_wear.Set(building, levels);
    NoteWear();
  }
  // Leaves ruins, or with `razes` nothing at all.
  void Demolish(const Map& map, int building, bool razes) {
    Insert(ruined, building);
    Erase(burning, building);
    WearBuilding(building, razes ? TwoBitArray<kMaxBuildings>::kMost : 0);
    for (const Room& room : map.rooms) {
      for (const int opening : room.openings) {
        if (room.building == building && IsBarricaded(opening)) Unbarricade(map, opening);
      }
    }
  }

  // Quicker than `!=`, for two that belong to `map`.
  bool Differs(const TerrainChanges& other, const Map& map) const {
    return ruined != other.ruined || burning != other.burning || bombarded != other.bombarded ||
           works.Differs(other.works, map.openings.size()) ||
           furniture_used.Differs(other.furniture_used, map.rooms.size()) ||
           (bombarded != 0 &&
            (feature_wear != other.feature_wear || building_wear != other.building_wear));
  }
  // The same for two whose ground and cover are alike, and for two whose openings are too.
  uint64_t GroundHash(const Map& map) const {
    const uint64_t hash = Mix(ruined + kGoldenGamma);
    if (bombarded == 0) return hash;
    return building_wear.Hash(feature_wear.Hash(hash, map.features.size()), map.buildings.size());
  }
  uint64_t SightHash(const Map& map) const {
    return works.Hash(GroundHash(map), map.openings.size());
  }
  bool operator==(const TerrainChanges&) const = default;

 private:
  void NoteWear() {
    bombarded =
        feature_wear != TwoBitArray<kMaxFeatures>{} || building_wear != TwoBitArray<kMaxBuildings>{}
            ? 1
            : 0;
  }
  static Works BarricadeIn(const Map& map, int opening, int room) {
    return map.openings[opening].room == room ? Works::kBarricaded : Works::kBarricadedBeyond;
  }
};

inline constexpr TerrainChanges kUntouched{};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_TERRAIN_CHANGES_H_
