#include "env/observe/planes.h"

#include <algorithm>
#include <stdexcept>

#include "env/rules/kernel/view.h"

namespace ortona {
namespace {

// Whether an obstacle lies between a spot and its neighbour to the east or north.
bool HasObstacleBeside(const Board& board, int spot, const TerrainChanges& terrain) {
  const int pixels = board.first_doorstep();
  const int east = (spot + 1) % board.columns() == 0 ? spot : spot + 1;
  const int north = spot + board.columns() < pixels ? spot + board.columns() : spot;
  const Ground between = board.Leg(spot, east, terrain) | board.Leg(spot, north, terrain);
  return (between & (kObstacle | kWire)) != 0;
}

}  // namespace

void WritePlanes(const Game& game, const State& state, Side viewer, const Lattice& padded,
                 std::span<float> out) {
  const View view(game, state);
  const Board& board = game.board();
  if (board.rows() > padded.rows || board.columns() > padded.columns ||
      std::ssize(out) != PlanesSize(padded))
    throw std::logic_error("the planes of this table do not fit their buffer");
  const int spots = board.first_doorstep();
  const int pixels = padded.rows * padded.columns;
  const int margin = padded.columns - board.columns();
  const auto pixel = [&](Plane plane, int spot) -> float& {
    return out[Index(plane) * pixels + spot + spot / board.columns() * margin];
  };
  const auto add = [&](Plane plane, int spot, auto value) {
    pixel(plane, spot) += static_cast<float>(value);
  };
  std::ranges::fill(out, 0.0F);
  std::ranges::fill(out.subspan(Index(Plane::kImpassable) * pixels, pixels), 1.0F);

  for (int spot = 0; spot < spots; ++spot) {
    const Ground ground = board.GroundAt(spot, state.terrain);
    pixel(Plane::kImpassable, spot) = static_cast<float>((ground & kImpassable) != 0);
    add(Plane::kRough, spot, (ground & kRough) != 0);
    add(Plane::kRoad, spot, (ground & kOffRoad) == 0);
    add(Plane::kObstacle, spot, HasObstacleBeside(board, spot, state.terrain));
    add(Plane::kCover, spot, board.CoverAt(spot, state.terrain) / 3.0);
    add(Plane::kHigh, spot, board.spot(spot).is_high);
    add(Plane::kBuilding, spot, board.spot(spot).building >= 0 && (ground & kImpassable) != 0);
  }
  // What belongs to neither side is in the planes of both.
  const auto mark_neutral = [&](int spot) {
    pixel(Plane::kMyTokens, spot) = pixel(Plane::kTheirTokens, spot) = 1;
  };
  for (int spot = 0; board.HasTerrain(Terrain::kMines) && spot < spots; ++spot) {
    if (board.IsIn(Terrain::kMines, spot, state.terrain)) mark_neutral(spot);
  }
  for (const int id : Members(state.wrecks))
    add(Plane::kVehicle, board.NearestLatticeSpot(view.At(id)), 1);
  for (int index = 0; index < std::ssize(game.map().objectives); ++index) {
    add(Plane::kObjective, board.NearestLatticeSpot(game.map().objectives[index].at),
        !Has(state.mission.removed, index));
  }
  for (const Token& token : state.placed_tokens()) {
    if (token.kind == TokenKind::kMarker) {
      mark_neutral(board.NearestLatticeSpot(token.at.point()));
      continue;
    }
    Plane plane = SideOf(token.unit) == viewer ? Plane::kMyTokens : Plane::kTheirTokens;
    if (token.kind == TokenKind::kSmoke) plane = Plane::kSmoke;
    if (token.kind == TokenKind::kGas) plane = Plane::kGas;
    for (int spot = 0; spot < spots; ++spot) {
      if (Within(board.At(spot), token.at.point(), token.radius())) pixel(plane, spot) = 1;
    }
  }
  for (const int id : Members(state.on_table)) {
    const Piece piece = view.piece(id);
    const int spot = board.NearestLatticeSpot(view.At(piece));
    for (const Group& group : view.GroupsOf(piece)) {
      add(piece.side() == viewer ? Plane::kMyFigures : Plane::kTheirFigures,
          board.NearestLatticeSpot(board.At(group.spot)), Count(group.figures) / 10.0);
    }
    add(Plane::kVehicle, spot, piece.unit.IsVehicle());
    add(Plane::kPins, spot, piece.now.pins / 10.0);
    add(Plane::kWaiting, spot, view.AwaitsOrder(id));
    add(Plane::kActor, spot, id == state.choice().unit);
  }
}

}  // namespace ortona
