#include "agents/features/hazards.h"

#include <algorithm>

#include "env/rules/reactions/hazards.h"
#include "env/rules/reactions/mines.h"

namespace ortona {
namespace {

// Of a vehicle that a mine pierces, over the whole damage table.
constexpr float kLossIfMined = 0.6F;

ExpectedDamage DamageByMine(const Piece& piece, const MineAttack& mine) {
  const float harms = static_cast<float>(ChanceOf({mine.needed, false})) / kCertain;
  const float kills = harms * static_cast<float>(mine.hits.TwiceMean()) / 2;
  return {.loss = piece.unit.IsArmoured()
                      ? harms * kLossIfMined
                      : std::min(1.0F, kills / static_cast<float>(std::max(1, piece.strength()))),
          .pins = static_cast<float>(mine.pins.TwiceMean()) / 2};
}

std::optional<Journey> TraceMove(const View& view, const Piece& piece, MoveMode mode, SpotId to) {
  for (const int id : Members(view.Enemies(piece))) {
    if (view.piece(id).now.spot == to) return ChargeAt(view, piece, mode, view.piece(id), true);
  }
  return JourneyTo(view, piece, mode, to, true);
}

}  // namespace

bool MayMeetMines(const View& view, const Piece& piece, MoveMode mode, SpotId to) {
  const Board& board = view.board();
  if (!board.HasTerrain(Terrain::kMines)) return false;
  const int bearer = view.BearerOf(piece.id);
  const bool has_start = view.IsOnTable(bearer);
  const SpotId from = bearer == piece.id ? piece.now.spot : view.piece(bearer).now.spot;
  if (has_start && from == to) return false;
  const Length reach = MoveLength(piece.unit, mode.order) * piece.unit.mobility.road_factor;
  const Length slack = board.map().spacing;
  const Point end = board.At(to);
  for (int index = 0; index < std::ssize(board.map().features); ++index) {
    const Feature& field = board.map().features[index];
    if (field.terrain != Terrain::kMines || board.IsFeatureGone(index, view.state().terrain))
      continue;
    const auto away = [&](Point point) { return Distance(point, field.bounds.Nearest(point)); };
    if (away(end) + (has_start ? away(board.At(from)) : 0) <= reach + 2 * slack) return true;
  }
  return false;
}

HazardCost EstimateHazards(const View& view, const Piece& piece, MoveMode mode, SpotId to) {
  if (!MayMeetMines(view, piece, mode, to)) return {};
  const std::optional<Journey> journey = TraceMove(view, piece, mode, to);
  if (!journey) return {};
  const Move move = MoveAlong(piece, piece.now.spot, journey->route, journey->placement);
  const MineAttack mine = PlanMineAttack(view.rules(), piece);
  const std::vector<Feature>& features = view.game().map().features;
  float safe = 1;
  for (int index = 0; index < std::ssize(features); ++index) {
    if (features[index].terrain == Terrain::kMines && StepThatMeets(view, move, index))
      safe *= static_cast<float>(mine.goes_off - 1) / 6;
  }
  const ExpectedDamage damage = DamageByMine(piece, mine);
  return {1 - safe, {(1 - safe) * damage.loss, (1 - safe) * damage.pins}};
}

}  // namespace ortona
