#include "env/observe/planes.h"

#include <algorithm>
#include <ranges>
#include <stdexcept>
#include <utility>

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

PlaneWriter::PlaneWriter(const Game& game, const Lattice& padded, std::span<float> out)
    : game_(&game), out_(out), columns_(padded.columns), pixels_(padded.rows * padded.columns) {
  const Board& board = game.board();
  if (board.rows() > padded.rows || board.columns() > padded.columns ||
      std::ssize(out) != PlanesSize(padded))
    throw std::logic_error("the planes of this table do not fit their buffer");
}

int PlaneWriter::PixelOf(int spot) const {
  const int columns = game_->board().columns();
  return columns == columns_ ? spot : spot + spot / columns * (columns_ - columns);
}

int PlaneWriter::PixelAt(Point point) const {
  return PixelOf(game_->board().NearestLatticeSpot(point));
}

float& PlaneWriter::Draw(Plane plane, int pixel) {
  float& value = Value(plane, pixel);
  strokes_.push_back({static_cast<int>(&value - out_.data()), value});
  return value;
}

void PlaneWriter::Show(const State& state, Side viewer) {
  for (const auto [pixel, before] : std::views::reverse(strokes_)) out_[pixel] = before;
  strokes_.clear();
  const Map& map = game_->map();
  const uint64_t ground = state.terrain.GroundHash(map);
  if (std::exchange(ground_, ground) != ground) DrawGround(state.terrain);
  const View view(*game_, state);
  for (const int id : Members(state.wrecks)) ++Draw(Plane::kVehicle, PixelAt(view.At(id)));
  for (int index = 0; index < std::ssize(map.objectives); ++index) {
    if (!Has(state.mission.removed, index))
      ++Draw(Plane::kObjective, PixelAt(map.objectives[index].at));
  }
  DrawTokens(state, viewer);
  DrawUnits(view, viewer);
}

void PlaneWriter::DrawGround(const TerrainChanges& terrain) {
  const Board& board = game_->board();
  std::ranges::fill(out_, 0.0F);
  std::fill_n(&Value(Plane::kImpassable, 0), pixels_, 1.0F);
  for (int spot = 0; spot < board.first_doorstep(); ++spot) {
    const auto set = [&, pixel = PixelOf(spot)](Plane plane, auto value) {
      Value(plane, pixel) = static_cast<float>(value);
    };
    const Ground ground = board.GroundAt(spot, terrain);
    set(Plane::kImpassable, (ground & kImpassable) != 0);
    set(Plane::kRough, (ground & kRough) != 0);
    set(Plane::kRoad, (ground & kOffRoad) == 0);
    set(Plane::kObstacle, HasObstacleBeside(board, spot, terrain));
    set(Plane::kCover, board.CoverAt(spot, terrain) / 3.0);
    set(Plane::kHigh, board.spot(spot).is_high);
    set(Plane::kBuilding, board.spot(spot).building >= 0 && (ground & kImpassable) != 0);
    if (!board.IsIn(Terrain::kMines, spot, terrain)) continue;
    // What belongs to neither side is in the planes of both.
    for (const Plane plane : {Plane::kMyTokens, Plane::kTheirTokens}) set(plane, 1);
  }
}

void PlaneWriter::DrawTokens(const State& state, Side viewer) {
  const Lattice& lattice = game_->board().lattice();
  for (const Token& token : state.placed_tokens()) {
    const Point at = token.at.point();
    if (token.kind == TokenKind::kMarker) {
      for (const Plane plane : {Plane::kMyTokens, Plane::kTheirTokens})
        Draw(plane, PixelAt(at)) = 1;
      continue;
    }
    Plane plane = SideOf(token.unit) == viewer ? Plane::kMyTokens : Plane::kTheirTokens;
    if (token.kind == TokenKind::kSmoke) plane = Plane::kSmoke;
    if (token.kind == TokenKind::kGas) plane = Plane::kGas;
    const Length radius = token.radius();
    const Run rows = lattice.Rows(at.y - radius, at.y + radius);
    for (int row = rows.first; row < rows.end; ++row) {
      const Length north = lattice.Y(row) - at.y;
      const Length east = Root(radius * radius - north * north);
      const Run spots = lattice.Spots(row, at.x - east, at.x + east);
      for (int spot = spots.first; spot < spots.end; ++spot) Draw(plane, PixelOf(spot)) = 1;
    }
  }
}

void PlaneWriter::DrawUnits(const View& view, Side viewer) {
  const Board& board = view.board();
  const auto pixel_of = [&](SpotId spot) {
    return spot < board.first_doorstep() ? PixelOf(spot) : PixelAt(board.At(spot));
  };
  for (const int id : Members(view.state().on_table)) {
    const Piece piece = view.piece(id);
    const int pixel = pixel_of(piece.now.spot);
    for (const Group& group : view.GroupsOf(piece)) {
      Draw(piece.side() == viewer ? Plane::kMyFigures : Plane::kTheirFigures,
           pixel_of(group.spot)) += static_cast<float>(Count(group.figures) / 10.0);
    }
    if (piece.unit.IsVehicle()) ++Draw(Plane::kVehicle, pixel);
    if (piece.now.pins > 0) Draw(Plane::kPins, pixel) += static_cast<float>(piece.now.pins / 10.0);
    if (view.AwaitsOrder(id)) ++Draw(Plane::kWaiting, pixel);
    if (id == view.state().choice().unit) ++Draw(Plane::kActor, pixel);
  }
}

}  // namespace ortona
