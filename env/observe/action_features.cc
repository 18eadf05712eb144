#include "env/observe/action_features.h"

#include <algorithm>

#include "env/observe/observation.h"
#include "env/rules/shooting/engagement.h"

namespace ortona {
namespace {

void WritePlace(const View& view, SpotId spot, Row<ActionFeature> row) {
  using enum ActionFeature;
  const Task& choice = view.state().choice();
  const Point at = view.board().At(spot);
  row[kX] = Scaled(at.x);
  row[kY] = Scaled(at.y);
  if (view.board().IsRoom(spot)) row.Set(kStorey, view.board().spot(spot).storey + 1, 0.5F);
  row.Set(kCover, view.board().CoverAt(spot, view.state().terrain), 1.0F / 3);
  if (choice.unit != kNoUnit && view.IsOnTable(choice.unit))
    row[kDistance] = Scaled(Distance(view.At(choice.unit), at));

  const std::vector<Objective>& objectives = view.game().map().objectives;
  Length nearest = objectives.empty() ? 0 : kMaxWidth + kMaxDepth;
  for (int index = 0; index < std::ssize(objectives); ++index) {
    if (!Has(view.state().mission.removed, index))
      nearest = std::min(nearest, Distance(objectives[index].at, at));
  }
  row[kToObjective] = Scaled(nearest);
  for (const int enemy : Members(view.OnTable(Other(choice.side)))) {
    if (view.Look(view.piece(enemy).now.spot, spot).visible()) row[kSeenBy] += 0.1F;
  }
}

void WriteOpening(const View& view, int index, Row<ActionFeature> row) {
  const Opening& opening = view.board().opening(index);
  WritePlace(view, view.board().RoomSpot(opening.room), row);
  row[ActionFeature::kIsOpening] = 1;
  row.Set(ActionFeature::kIsWall, opening.kind == OpeningKind::kWall);
  row[ActionFeature::kX] = Scaled(opening.at.x);
  row[ActionFeature::kY] = Scaled(opening.at.y);
}

float HitsOfGroup(const View& view, const Piece& target, SpotId aim) {
  const Task& choice = view.state().choice();
  const Piece firer = view.piece(choice.unit);
  const ArmsBearing bearing = BearingAt(view, firer, target, aim);
  const ArmSet arms = firer.unit.weapon_groups[choice.amount];
  const bool indirect = (arms & bearing.direct) == 0;
  const Attack attack =
      Engage(view, firer, target, aim, {arms, indirect, view.state().shooting.busy}).attack;
  return static_cast<float>(ExpectedHits(attack)) / (2 * kCertain);
}

}  // namespace

void WriteActionFeatures(const Game& game, const State& state, const ActionList& legal,
                         std::span<float> out) {
  using enum ActionFeature;
  const View view(game, state);
  std::ranges::fill(out, 0.0F);
  for (int index = 0; index < legal.size(); ++index) {
    const Action action = legal[index];
    const Row<ActionFeature> row(out.data(), index);
    row.Set(kIsWord, IsWord(action));
    row.Set(kIsUnit, IsUnit(action));
    row.Set(kIsSpot, IsSpot(game.board(), action));
    if (IsOpening(game.board(), action)) WriteOpening(view, ToOpening(game.board(), action), row);
    if (IsSpot(game.board(), action)) WritePlace(view, ToSpot(action), row);
    if (!IsUnit(action)) continue;
    const Piece piece = view.piece(ToUnit(state.to_move(), action));
    row.Set(kIsEnemy, piece.side() != state.to_move());
    if (view.IsOnTable(piece.id)) WritePlace(view, piece.now.spot, row);
    if (state.choice().kind != TaskKind::kTarget) continue;
    for (const Group& group : view.GroupsOf(piece))
      row[kExpectedHits] =
          std::max(row[kExpectedHits], 0.1F * HitsOfGroup(view, piece, group.spot));
  }
}

}  // namespace ortona
