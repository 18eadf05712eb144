#include "agents/api/guide.h"

#include <algorithm>
#include <cmath>

#include "env/rules/missions/mission.h"

namespace ortona {

Outlook Standing(const View& view, const std::array<int, 2>& points) {
  const Game& game = view.game();
  const State& state = view.state();
  float lead = 0;
  int total = 0;
  for (const int id : Members(game.units())) {
    const Unit& unit = game.unit(id);
    const int left = Count(Has(state.exited, id) ? unit.figures : state.units[id].figures);
    lead += static_cast<float>((SideOf(id) == 0 ? 1 : -1) * unit.points * left) /
            static_cast<float>(Count(unit.figures));
    total += unit.points;
  }
  const float margin =
      static_cast<float>(points[0] - points[1]) / static_cast<float>(3 * WinningLead(game));
  return {static_cast<float>(state.is_over() ? state.outcome : OutcomeOf(game, points)),
          margin / std::sqrt(1 + margin * margin),
          std::clamp(2 * lead / static_cast<float>(std::max(1, total)), -1.0F, 1.0F)};
}

Outlook Standing(const View& view) { return Standing(view, VictoryPoints(view)); }

}  // namespace ortona
