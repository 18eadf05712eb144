#include "env/io/scenario/mission_progress.h"

#include <string>

#include "env/io/scenario/notation.h"
#include "env/io/scenario/read_place.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/missions/feats.h"

namespace ortona {
namespace {

ObjectiveSet ReadObjectiveSet(Fields& fields, std::string_view key, const Game& game) {
  ObjectiveSet objectives = 0;
  for (const Node& name : fields.List(key, kMaxObjectives))
    Insert(objectives, ReadName(name, game.map().objectives, "objective"));
  return objectives;
}

Node ObjectiveNames(const Game& game, ObjectiveSet objectives) {
  Node names = Node::List();
  for (const int index : Members(objectives)) names.Append(game.map().objectives[index].name);
  return names;
}

void ReadProgressOf(Side side, Fields& fields, const Game& game, MissionState& mission) {
  mission.taken[side] = ReadObjectiveSet(fields, "taken", game);
  if (mission.taken[side] != 0 && !game.mission().victory.stay_taken)
    fields["taken"].Fail("objectives do not stay taken in this mission");
  if ((mission.taken[side] & (mission.taken[Other(side)] | mission.removed)) != 0)
    fields["taken"].Fail("one of these objectives is the other side's, or is removed");
  if (const Node* edge = fields.Optional("last_edge"))
    mission.last_edge[side] = Only<uint8_t>(Index(ReadSide(*edge)));
  const Scoring& scoring = game.mission().ScoringOf(side);
  for (const Node& name : fields.List("feats", kCount<Feat>)) {
    const int feat = Index(name.As<Feat>());
    if (!std::array{scoring.marker, scoring.base, scoring.capture}.at(feat))
      name.Fail("this side does not score for that in this mission");
    Insert(mission.feats[side], feat);
  }
}

// Keeps only the last of those tokens, or none.
template <typename Test>
void ThinOutTokens(State& state, bool keeps_one, Test test) {
  for (int index = state.num_tokens - 1; index >= 0; --index) {
    if (test(state.tokens[index]) && !std::exchange(keeps_one, false)) RemoveToken(state, index);
  }
}

}  // namespace

void ReadMissionProgress(Fields& fields, const Game& game, State& state) {
  const Node* table = fields.Optional("progress");
  if (table == nullptr) return;
  Fields progress(*table);
  state.mission.removed = ReadObjectiveSet(progress, "removed", game);
  for (const Side side : {0, 1}) {
    if (progress.Optional(kSideNames[side]) == nullptr) continue;
    Section(progress, kSideNames[side],
            [&](Fields& own) { ReadProgressOf(side, own, game, state.mission); });
  }
  progress.Finish();
}

void SettleMissionProgress(const Node& document, const Game& game, State& state) {
  const View view(game, state);
  int carriers = 0;
  for (const int id : Members(state.in_play)) {
    const Piece piece = view.piece(id);
    const std::string name = UnitName(game, id);
    if (piece.now.Is(Status::kCarriesMarker) &&
        (++carriers > 1 || !CanCarryMarker(game, piece) || !view.IsOnTable(view.BearerOf(id))))
      document.Fail(name + " cannot have the marker: only one unit of infantry in the battle can");
    const bool has_flank = piece.now.Is(Status::kLeftFlank) || piece.now.Is(Status::kRightFlank);
    if (has_flank && (!piece.now.Is(Status::kOutflanking) ||
                      piece.now.Is(Status::kLeftFlank) == piece.now.Is(Status::kRightFlank)))
      document.Fail(name + " may have one flank, and only if it is outflanking");
    for (const Status status : {Status::kFirstWave, Status::kInReserve, Status::kOutflanking,
                                Status::kLeftFlank, Status::kRightFlank}) {
      if (view.IsOnTable(id) || view.IsAboard(id)) state.units[id].Set(status, false);
    }
  }
  const MissionState& done = state.mission;
  const bool is_gone = done.HasDone(0, Feat::kMarker) || done.HasDone(1, Feat::kMarker);
  ThinOutTokens(state, carriers == 0 && !is_gone,
                [](const Token& it) { return it.kind == TokenKind::kMarker; });
  for (const Side side : {0, 1}) {
    ThinOutTokens(state, !done.HasDone(Other(side), Feat::kBase), [&](const Token& it) {
      return it.kind == TokenKind::kBase && SideOf(it.unit) == side;
    });
  }
}

void WriteMissionProgress(const Game& game, const State& state, Node& table) {
  const MissionState& mission = state.mission;
  if (mission == MissionState{}) return;
  Node& progress =
      table.Set("progress", Node::Table({{"removed", ObjectiveNames(game, mission.removed)}}));
  for (const Side side : {0, 1}) {
    Node feats = Node::List();
    for (const int feat : Members(mission.feats[side])) feats.Append(kNames<Feat>[feat]);
    Node& own = progress.Set(
        kSideNames[side],
        Node::Table({{"taken", ObjectiveNames(game, mission.taken[side])}, {"feats", feats}}));
    if (mission.last_edge[side] != 0)
      own.Set("last_edge", kNames<Facing>[Lowest(mission.last_edge[side])]);
  }
}

}  // namespace ortona
