#include "env/rules/buildings/collapse.h"

#include <algorithm>
#include <climits>

#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/casualties.h"

namespace ortona {
namespace {

// A shell with a smaller circle brings nothing down. One that has no circle is not asked.
const NumberSetting kLeastAcross("building.collapse_across", {0, 12}, /*if_absent=*/0);
// A building longer than this either way falls by sections. At 0 all fall whole.
const LengthSetting kSection("building.section", {0, 96 * kInch}, /*if_absent=*/0);

// Buildings that are joined, as a grid of equal sections. A room is in the one that holds its spot.
class Sections {
 public:
  Sections(const View& view, SpotId struck) : board_(view.board()), struck_(struck) {
    const int building = board_.spot(struck).building;
    buildings_ = WithoutBunkers(view, board_.JoinedWith(building, view.state().terrain));
    bounds_ = board_.map().buildings[building].footprint;
    for (const int each : Members(buildings_))
      bounds_ = bounds_.With(board_.map().buildings[each].footprint);
    if (const Length most = kSection(view.rules()); most > 0)
      grid_ = {(bounds_.Size().x + most - 1) / most, (bounds_.Size().y + most - 1) / most};
  }

  BuildingSet buildings() const { return buildings_; }
  bool Falls(SpotId spot) const {
    return board_.IsRoom(spot) && Has(buildings_, board_.spot(spot).building) &&
           CellOf(spot) == CellOf(struck_);
  }

 private:
  Point CellOf(SpotId room) const {
    const Point offset = board_.At(room) - bounds_.low;
    return {offset.x * grid_.x / bounds_.Size().x, offset.y * grid_.y / bounds_.Size().y};
  }

  const Board& board_;
  SpotId struck_;
  BuildingSet buildings_ = 0;
  Box bounds_;
  Point grid_{1, 1};
};

// A wall against another building is left, or the two would become one.
bool IsOwnWall(const Map& map, int index) {
  const Opening& wall = map.openings[index];
  return wall.kind == OpeningKind::kWall &&
         (wall.IsOuter() || map.rooms[wall.room].building == map.rooms[wall.beyond].building);
}

bool IsGutted(const View& view, SpotId spot) {
  const Map& map = view.game().map();
  const TerrainChanges& terrain = view.state().terrain;
  const std::vector<int>& openings = view.board().RoomAt(spot).openings;
  const auto is_wall = [&](int index) { return IsOwnWall(map, index); };
  return terrain.FurnitureLeft(map, view.board().spot(spot).room) == 0 &&
         std::ranges::any_of(openings, is_wall) && std::ranges::all_of(openings, [&](int index) {
           return !is_wall(index) || terrain.IsOpen(map, index);
         });
}

// Holes its walls, and leaves it no furniture and no barricade.
void Gut(Referee& referee, SpotId spot) {
  const Map& map = referee.game().map();
  TerrainChanges& terrain = referee.edit().terrain;
  const Room& room = referee.board().RoomAt(spot);
  terrain.furniture_used.Set(referee.board().spot(spot).room, room.furniture);
  for (const int index : room.openings) {
    if (terrain.IsBarricaded(index)) terrain.Unbarricade(map, index);
    if (IsOwnWall(map, index)) terrain.Breach(map, index);
  }
}

// Those of the buildings that have nothing left once the section has fallen.
BuildingSet Levelled(const View& view, const Sections& sections) {
  BuildingSet touched = 0;
  BuildingSet standing = 0;
  for (int room = view.board().first_room(); room < view.board().num_spots(); ++room) {
    const int building = view.board().spot(room).building;
    if (sections.Falls(room)) {
      Insert(touched, building);
    } else if (Has(sections.buildings(), building) && !IsGutted(view, room)) {
      Insert(standing, building);
    }
  }
  return touched & ~standing;
}

FigureSet FiguresUnder(const View& view, const Piece& piece, const Sections& sections,
                       BuildingSet levelled) {
  if (!view.IsOnTable(piece.id)) return 0;
  return FiguresIn(view, piece, levelled) |
         view.FiguresWhere(piece, [&](SpotId spot) { return sections.Falls(spot); });
}

}  // namespace

int HitsToCollapse(const Ruleset& rules, const Shell& shell) {
  const bool is_too_small = shell.across > 0 && shell.across < kLeastAcross(rules);
  return is_too_small ? INT_MAX : rules.building.collapse_hits;
}

FigureSet FiguresBuried(const View& view, const Piece& piece, SpotId room) {
  if (!view.board().IsRoom(room)) return 0;
  const Sections sections(view, room);
  return FiguresUnder(view, piece, sections, Levelled(view, sections));
}

void BringDown(Referee& referee, int firer, SpotId room) {
  const Board& board = referee.board();
  const Sections sections(referee, room);
  const BuildingSet levelled = Levelled(referee, sections);
  if (!Has(levelled, board.spot(room).building))
    referee.Report(EventKind::kPartCollapse, firer, kNoUnit, board.spot(room).building, room);
  for (int each = board.first_room(); each < board.num_spots(); ++each) {
    if (sections.Falls(each) && !Has(levelled, board.spot(each).building)) Gut(referee, each);
  }
  for (const int each : Members(levelled)) {
    referee.Report(EventKind::kCollapse, firer, kNoUnit, each);
    referee.edit().terrain.Demolish(board.map(), each, false);
  }
  for (const int id : Members(referee.state().on_table)) {
    const FigureSet buried = FiguresUnder(referee, referee.piece(id), sections, levelled);
    if (buried == 0) continue;
    if (buried == referee.piece(id).now.figures) {
      Destroy(referee, id, Fate::kBuried, firer);
    } else {
      LoseFigures(referee, id, buried, firer);
    }
  }
}

const Rule kCollapseRule(EventType{.kind = EventKind::kCollapse,
                                   .fields = {{{"building", FieldType::kBuilding}}},
                                   .sentence = "{building} comes down."},
                         EventType{.kind = EventKind::kPartCollapse,
                                   .fields = {{{"building", FieldType::kBuilding},
                                               {"spot", FieldType::kSpot}}},
                                   .sentence = "The section around {spot} comes down."});

}  // namespace ortona
