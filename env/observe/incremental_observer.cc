#include "env/observe/incremental_observer.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

#include "env/base/wide.h"
#include "env/model/differences.h"
#include "env/rules/missions/mission.h"

namespace ortona {
namespace {

ORTONA_WIDE void Swap(float* __restrict a, float* __restrict b, int count) {
  for (int index = 0; index < count; ++index) std::swap(a[index], b[index]);
}

}  // namespace

void IncrementalObserver::Show(const State& state, Side viewer) {
  const Observer& observer = *observer_;
  for (const int id : Members(marked_)) {
    static_assert(Index(UnitFeature::kWasAsked) == Index(UnitFeature::kIsActor) + 3);
    std::fill_n(&Row<UnitFeature>(out_.data(), observer.RowOf(viewer_, id))[UnitFeature::kIsActor],
                4, 0.0F);
  }
  const bool is_first = viewer_ < 0;
  const bool turns = viewer != viewer_;
  const bool is_rebuilt = is_first || state.mission != shown_.mission ||
                          state.terrain.Differs(shown_.terrain, observer.game().map());
  UnitSet changed = UnitsChanged(observer.game(), state, shown_);
  if (state.dial != shown_.dial) changed |= observer.game().ordnance();
  if (is_first || (is_rebuilt && (state.terrain.AffectsGround() || shown_.terrain.AffectsGround())))
    changed = observer.game().units();
  if (turns && !is_first) {
    TurnRound();
    changed |= naming_;
  }
  viewer_ = viewer;
  if (is_first) Blank(0, observer.size());

  const UnitSet were_indoors = indoors_;
  const Holdings were_held = held_;
  const bool has_moved = (changed != 0 && ShowUnits(state, changed)) || is_rebuilt;
  if (has_moved || state.turn != shown_.turn) {
    const View view(observer.game(), state);
    held_ = HeldObjectives(view);
    points_ = VictoryPoints(view, held_);
    shown_.turn = state.turn;
  }
  if (is_rebuilt) {
    ShowTable(state);
  } else if ((turns || has_moved) &&
             ((were_indoors | indoors_) & (turns ? ~UnitSet{0} : changed)) != 0) {
    ShowOccupants(state);
  }
  if (is_rebuilt || turns || held_ != were_held)
    observer.WriteHolders(state, held_, viewer, out_.data());
  const bool has_new_tokens = turns || !HaveSameTokens(state, shown_);
  if (has_new_tokens) ShowTokens(state);

  Blank(observer.globals_at(), observer.extras_at());
  marked_ = observer.WriteActivation(state, viewer, out_.data());
  observer.WriteScore(state, points_, viewer, out_.data());
  if (observer.num_extras_ > 0 && (has_moved || has_new_tokens)) {
    Blank(observer.extras_at(), observer.size());
    observer.WriteExtras(state, viewer, out_.data());
  }
}

void IncrementalObserver::Prefetch(const State& state) const {
  const auto fetch = [](const void* first, const void* end) {
    for (const char* line = static_cast<const char*>(first); line < end; line += 64)
      __builtin_prefetch(line);
  };
  const int units = observer_->shape().units_per_side;
  for (const State* one : {&state, &shown_}) {
    for (const Side side : {0, 1}) {
      const UnitState* const first = &one->units[UnitOf(side, 0)];
      fetch(first, first + std::min(units + 1, kMaxUnitsPerSide));
    }
    fetch(&one->in_play, &one->terrain.works);
    __builtin_prefetch(&one->terrain.works);
    __builtin_prefetch(&one->terrain.furniture_used);
    __builtin_prefetch(&one->depth);
  }
  fetch(&state.move, &state.shooting + 1);
  fetch(&state.rolls, &state.pending[6]);
  fetch(&out_[observer_->globals_at()], &out_[observer_->extras_at() - 1]);
}

void IncrementalObserver::TurnRound() {
  const int half = observer_->markers_at() / 2;
  Swap(out_.data(), out_.data() + half, half);
  for (int row = 0; row < observer_->shape().units_per_side; ++row) {
    const Row<UnitFeature> mine(out_.data(), row);
    mine[UnitFeature::kIsMine] = mine[UnitFeature::kInPlay];
    Row<UnitFeature>(out_.data() + half, row)[UnitFeature::kIsMine] = 0;
  }
}

bool IncrementalObserver::ShowUnits(const State& state, UnitSet units) {
  const Game& game = observer_->game();
  uint64_t moved = ((state.split | shown_.split) & units) | (state.in_play ^ shown_.in_play) |
                   (state.on_table ^ shown_.on_table) | (state.exited ^ shown_.exited);
  for (const int id : Members(units)) {
    const int at = observer_->RowOf(viewer_, id) * kCount<UnitFeature>;
    std::memcpy(&out_[at], &observer_->blank_[viewer_][at], kCount<UnitFeature> * sizeof(float));
    observer_->WriteUnit(state, viewer_, id, out_.data());
    const UnitState& now = state.units[id];
    const UnitState& was = shown_.units[id];
    moved |= (now.figures ^ was.figures) | (now.spot ^ was.spot) | (now.carrier ^ was.carrier) |
             (now.statuses ^ was.statuses);
    Erase(naming_, id);
    if (state.units[id].ranged_on != kNoUnit || state.units[id].carrier != kNoUnit)
      Insert(naming_, id);
    Erase(indoors_, id);
    indoors_ |= static_cast<UnitSet>(game.board().IsRoom(now.spot)) << id;
  }
  indoors_ = (indoors_ | state.split) & state.on_table;
  CopyUnits(game, state, units, shown_);
  shown_.dial = state.dial;
  return moved != 0;
}

void IncrementalObserver::ShowTokens(const State& state) {
  const int used = std::min<int>(shown_.num_tokens, observer_->shape().tokens);
  std::fill_n(out_.data() + observer_->tokens_at(), used * kCount<TokenFeature>, 0.0F);
  observer_->WriteTokens(state, viewer_, out_.data());
  CopyTokens(state, shown_);
}

void IncrementalObserver::ShowTable(const State& state) {
  Blank(observer_->markers_at(), observer_->tokens_at());
  Blank(observer_->rooms_at(), observer_->globals_at());
  observer_->WriteOccupants(state, viewer_, out_.data());
  observer_->WriteWorks(state.terrain, out_.data());
  shown_.terrain = state.terrain;
  shown_.mission = state.mission;
}

void IncrementalObserver::ShowOccupants(const State& state) {
  for (int room = 0; room < std::ssize(observer_->game().map().rooms); ++room) {
    const Row<RoomFeature> row(out_.data() + observer_->rooms_at(), room);
    row[RoomFeature::kMyFigures] = row[RoomFeature::kTheirFigures] = 0;
  }
  observer_->WriteOccupants(state, viewer_, out_.data());
}

void IncrementalObserver::Blank(int first, int end) const {
  std::copy_n(observer_->blank_[viewer_].begin() + first, end - first, out_.begin() + first);
}

}  // namespace ortona
