#include "env/play/action_features.h"

#include <algorithm>

#include "env/play/observation.h"
#include "env/rules/shot.h"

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

  Length nearest = view.game().map().objectives.empty() ? 0 : kMaxWidth + kMaxDepth;
  for (const Objective& objective : view.game().map().objectives)
    nearest = std::min(nearest, Distance(objective.at, at));
  row[kToObjective] = Scaled(nearest);
  for (const int enemy : Members(view.OnTable(Other(choice.side)))) {
    if (view.Look(view.piece(enemy).now.spot, spot).visible()) row[kSeenBy] += 0.1F;
  }
}

float HitsOfVolley(const View& view, const Piece& target) {
  const Task& choice = view.state().choice();
  const Piece firer = view.piece(choice.unit);
  const std::optional<Situation> situation = Survey(view, firer, target);
  if (!situation) return 0;
  const ArmsBearing bearing = Bearing(firer, target, *situation);
  const ArmSet arms = firer.unit.volleys[choice.amount];
  const bool indirect = (arms & bearing.direct) == 0;
  const Volley volley{static_cast<ArmSet>(arms & (indirect ? bearing.indirect : bearing.direct)),
                      indirect, view.state().shooting.busy};
  const Attack attack =
      PlanAttack(view.rules(), firer, target, Screened(view, firer, target, *situation), volley);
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
    row.Set(kIsSpot, IsSpot(action));
    if (IsSpot(action)) WritePlace(view, ToSpot(action), row);
    if (!IsUnit(action)) continue;
    const Piece piece = view.piece(ToUnit(state.to_move(), action));
    row.Set(kIsEnemy, piece.side() != state.to_move());
    if (view.IsOnTable(piece.id)) WritePlace(view, piece.now.spot, row);
    if (state.choice().kind == TaskKind::kTarget)
      row.Set(kExpectedHits, HitsOfVolley(view, piece), 0.1F);
  }
}

}  // namespace ortona
