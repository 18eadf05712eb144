// The arrays that only some games have: statuses, later kinds of token, and hazards.

#include <algorithm>

#include "env/observe/observation.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

void WriteStatuses(StatusSet shown, StatusSet columns, bool is_mine, float* row) {
  for (const int index : Members(shown & columns)) {
    if (is_mine || !Rule::book().statuses.values[index].is_secret)
      row[Count(columns & FirstN<StatusSet>(index))] = 1;
  }
}

void WriteHazard(const Feature& feature, Row<HazardFeature> row) {
  using enum HazardFeature;
  row[feature.terrain == Terrain::kWire ? kIsWire : kIsMines] = 1;
  row[kWest] = Scaled(feature.bounds.low.x);
  row[kSouth] = Scaled(feature.bounds.low.y);
  row[kEast] = Scaled(feature.bounds.high.x);
  row[kNorth] = Scaled(feature.bounds.high.y);
}

}  // namespace

void Observer::WriteExtras(const State& state, Side viewer, float* out) const {
  const Extras& extras = shape_.extras;
  const ptrdiff_t columns = Count(extras.statuses);
  out += extras_at();
  for (const int id : Members(state.in_play)) {
    WriteStatuses(state.units[id].statuses, extras.statuses, SideOf(id) == viewer,
                  out + RowOf(viewer, id) * columns);
  }
  out += unit_rows() * columns;

  if (extras.token_kinds) {
    static_assert(Index(TokenKind::kSmokeBarrage) + kCount<TokenKindFeature> == kCount<TokenKind>);
    for (int index = 0; index < std::min<int>(state.num_tokens, shape_.tokens); ++index) {
      const int column = Index(state.tokens[index].kind) - Index(TokenKind::kSmokeBarrage);
      if (column >= 0) out[index * kCount<TokenKindFeature> + column] = 1;
    }
    out += ptrdiff_t{shape_.tokens} * kCount<TokenKindFeature>;
  }

  const Map& map = game_.map();
  for (int index = 0; map.has_hazards && index < std::ssize(map.features); ++index) {
    if (IsHazard(map.features[index].terrain) && !game_.board().IsFeatureGone(index, state.terrain))
      WriteHazard(map.features[index], {out, index});
  }
}

}  // namespace ortona
