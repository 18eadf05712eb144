#include "env/rules/artillery/bombard.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/movement/movement.h"

namespace ortona {
namespace {

bool IsWithin(const Feature& feature, Point at, Length radius) {
  if (!feature.bounds.Grown(radius).Contains(at)) return false;
  const size_t corners = feature.points.size();
  for (size_t i = IsArea(feature.terrain) ? 0 : 1; i < corners; ++i) {
    if (Segment{feature.points[(i + corners - 1) % corners], feature.points[i]}.PassesWithin(
            at, radius))
      return true;
  }
  return Holds(feature, at);
}

// Rolls every die, and returns whether all of them succeed.
bool LosesLevel(Referee& referee, int firer, int bombard, int what, int level) {
  bool loses = true;
  for (int die = 0; die < level; ++die)
    loses = referee.Die(Purpose::kBombard, firer, 10) >= ScoreToBombard(referee.rules(), bombard) &&
            loses;
  referee.Report(EventKind::kBombard, firer, kNoUnit, what, level, loses ? level - 1 : level);
  return loses;
}

// Troops whose place `holds` get out of what was cover of `level`.
template <typename Test>
void BailOut(Referee& referee, int firer, int level, Test holds) {
  const int deadly = referee.rules().tokens.bail_out[level - 1];
  for (const int id : Members(referee.UnitsWhere(holds) & ~referee.game().vehicles())) {
    const Piece piece = referee.piece(id);
    const FigureSet inside = referee.IsOnTable(id) ? referee.FiguresWhere(piece, holds) : 0;
    if (inside == 0) continue;
    int killed = 0;
    for (int roll = 0; roll < Count(inside); ++roll)
      killed += static_cast<int>(referee.Die(Purpose::kBailOut, id, 10) <= deadly);
    referee.Report(EventKind::kBailOut, id, firer, killed);
    const FigureSet dead = Fallen(inside, killed);
    const FigureSet roofless = referee.FiguresWhere(
        piece, [&](SpotId spot) { return referee.board().IsRoom(spot) && holds(spot); });
    if ((roofless & ~dead) != 0) MakeWay(referee, id, roofless);

    if (referee.IsInPlay(id)) LoseFigures(referee, id, dead, firer);
  }
}

void BombardBuilding(Referee& referee, int firer, int bombard, int index) {
  const Board& board = referee.board();
  TerrainChanges& terrain = referee.edit().terrain;
  const int level = board.BuildingLevel(index, terrain);
  if (level == 0 || !LosesLevel(referee, firer, bombard, kMaxFeatures + index, level)) return;
  const int original = level + terrain.building_wear[index];
  if (level > 1) return terrain.WearBuilding(index, terrain.building_wear[index] + 1);
  terrain.Demolish(board.map(), index, true);
  BailOut(referee, firer, original,
          [&](SpotId spot) { return board.spot(spot).building == index; });
}

void BombardFeature(Referee& referee, int firer, int bombard, int index) {
  const Board& board = referee.board();
  const Feature& feature = board.map().features[index];
  TerrainChanges& terrain = referee.edit().terrain;
  const int level = board.FeatureLevel(index, terrain);
  if (level == 0 || !LosesLevel(referee, firer, bombard, index, level)) return;
  terrain.WearFeature(index, terrain.feature_wear[index] + 1);
  if (level > 1) return;
  BailOut(referee, firer, feature.cover,
          [&](SpotId spot) { return !board.IsRoom(spot) && Holds(feature, board.At(spot)); });
}

}  // namespace

void Bombard(Referee& referee, int firer, int bombard, Point at, Length radius) {
  const Map& map = referee.game().map();
  for (int index = 0; index < std::ssize(map.features); ++index) {
    if (IsWithin(map.features[index], at, radius)) BombardFeature(referee, firer, bombard, index);
  }
  for (int index = 0; index < std::ssize(map.buildings); ++index) {
    const Building& building = map.buildings[index];
    if (building.material != Material::kConcrete &&
        Within(building.footprint.Nearest(at), at, radius))
      BombardBuilding(referee, firer, bombard, index);
  }
}

const Rule kBombardRule(
    EventType{.kind = EventKind::kBombard,
              .fields = {{{"terrain", FieldType::kTerrain}, {"level"}, {"left"}}}},
    EventType{.kind = EventKind::kBailOut, .fields = {{{"lost"}}}});

}  // namespace ortona
