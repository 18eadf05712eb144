#include "agents/features/crossfire.h"

#include <algorithm>
#include <ranges>

#include "env/model/differences.h"

namespace ortona {
namespace {

auto SmokeIn(const State& state) {
  return state.placed_tokens() |
         std::views::filter([](const Token& token) { return token.kind == TokenKind::kSmoke; });
}

}  // namespace

bool Crossfire::SeesAlike(const View& view) const {
  const State& state = view.state();
  return !is_new_ && !state.terrain.Differs(last_.terrain, view.game().map()) &&
         std::ranges::equal(SmokeIn(state), SmokeIn(last_));
}

Crossfire::Changes Crossfire::Update(const Battlefield& field) {
  const View& view = field.view();
  const State& state = view.state();
  const Game& game = view.game();
  Changes changes;
  changes.moved = is_new_ ? game.units() : state.on_table ^ last_.on_table;
  changes.resized = changes.moved | UnitsRearranged(game, state, last_);
  changes.units = changes.resized | UnitsThatDiffer(state, last_, game.units()) |
                  (state.in_play ^ last_.in_play);
  const bool sees_alike = SeesAlike(view);
  if (changes.units == 0 && sees_alike) return changes;

  UnitSet firers =
      changes.resized | (state.in_play ^ last_.in_play);  // Their own orders do not count.
  for (const int id : Members(changes.units)) {
    UnitState was = last_.units[id];
    const UnitState& now = state.units[id];
    was.order = now.order;
    was.rolls = now.rolls;
    firers |= static_cast<UnitSet>(was != now) << id;
    changes.moved |= static_cast<UnitSet>(was.spot != now.spot) << id;
    changes.resized |= static_cast<UnitSet>(was.spot != now.spot || was.figures != now.figures ||
                                            was.statuses != now.statuses)
                       << id;
  }
  if (!sees_alike) changes.moved = game.units();
  LookAgain(view, changes.moved);

  for (const int id : Members(state.on_table)) {
    const UnitState firing = Ordered(state.units[id], Order::kFire);
    const Piece firer = view.piece(id).As(firing);
    const UnitSet own = AllOf(SideOf(id));
    const bool needs_friends = firer.unit.lobs || firer.unit.capacity > 0;
    UnitSet targets = view.Enemies(firer);
    if (sees_alike && (firers & (needs_friends ? own : Only<UnitSet>(id))) == 0)
      targets &= changes.units | LanesDisturbed(view, id, changes.resized & own & ~game.vehicles());
    for (const int target : Members(targets)) {
      const ExpectedDamage shot = firer.unit.lobs || Has(seen_[id], target)
                                      ? field.Shot(firer, view.piece(target), kEveryArm, false)
                                      : ExpectedDamage{};
      ExpectedDamage& known = shots_[id][target % kMaxUnitsPerSide];
      const bool is_same = !Has(changes.moved, id) && !Has(changes.moved, target) &&
                           known.loss == shot.loss && known.pins == shot.pins;
      changes.shots[id] |= static_cast<uint32_t>(!is_same) << target % kMaxUnitsPerSide;
      known = shot;
      if (shot.loss + shot.pins == 0) continue;
      Insert(engaged_[id], target);
      Insert(engaged_[target], id);
    }
  }
  CopyUnits(game, state, changes.units, last_);
  is_new_ = false;
  if (!sees_alike) {
    last_.terrain = state.terrain;
    CopyTokens(state, last_);
  }
  return changes;
}

void Crossfire::LookAgain(const View& view, UnitSet moved) {
  const State& state = view.state();
  for (const int id : Members(moved != 0 ? view.game().units() : 0)) {
    const UnitSet kept = Has(moved, id) ? 0 : ~moved;
    seen_[id] &= kept;
    engaged_[id] &= kept;
  }
  UnitSet others = state.on_table;
  for (const int one : Members(moved & state.on_table)) {
    Erase(others, one);
    const SpotId here = state.units[one].spot;
    for (const int other : Members(others)) {
      const SpotId there = state.units[other].spot;
      const Sight sight = view.Look(here, there);
      ranges_[one][other] = ranges_[other][one] =
          static_cast<int16_t>(Distance(view.At(one), view.At(other)));
      sight_[one][other] = sight.Pack();
      sight_[other][one] = sight.visible() ? view.Look(there, here).Pack() : 0;
      const auto sees = static_cast<UnitSet>(sight.visible() && SideOf(one) != SideOf(other));
      seen_[one] |= sees << other;
      seen_[other] |= sees << one;
    }
  }
}

UnitSet Crossfire::LanesDisturbed(const View& view, int firer, UnitSet friends) const {
  if (((view.state().split | last_.split) & friends) != 0) return seen_[firer];
  const Length radius = view.rules().footprint.widest;
  UnitSet disturbed = 0;
  for (const int id : Members(friends)) {
    const Circle before{view.board().At(last_.units[id].spot), radius};
    const Circle after{view.At(id), radius};
    for (const int target : Members(seen_[firer] & ~disturbed)) {
      const Segment lane{view.At(firer), view.At(target)};
      if (before.IsInTheWayOf(lane) || after.IsInTheWayOf(lane)) Insert(disturbed, target);
    }
  }
  return disturbed;
}

}  // namespace ortona
