#include "env/rules/shooting/volleys.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/losses.h"

namespace ortona {
namespace {

// Returns whether an officer was in the open near enough to `aim` to take the casualty.
bool FellOfficerNearby(Referee& referee, int firer, const Piece& target, SpotId aim) {
  const Board& board = referee.board();
  const auto is_near = [&](SpotId spot) {
    return !board.IsRoom(spot) &&
           Within(board.At(spot), board.At(aim), referee.rules().losses.volley_officer_range);
  };
  const UnitSet officers =
      referee.game().officers() & referee.OnTable(target.side()) & ~Only<UnitSet>(target.id);
  for (const int id : Members(officers)) {
    const Piece piece = referee.piece(id);
    const FigureSet officer = PickOf(piece, Role::kOfficer, referee.FiguresWhere(piece, is_near));
    if (officer == 0) continue;
    LoseFigures(referee, id, officer, firer);
    return true;
  }
  return false;
}

void FellOwnOfficer(Referee& referee, const Piece& target, Wounds& wounds) {
  const FigureSet leaders = (target.unit.roles[Role::kOfficer] | target.unit.roles[Role::kNco]) &
                            wounds.exposed & ~wounds.named;
  if (MoraleSystemOf(referee.rules(), target.unit) == MoraleSystem::kSixths) {
    LoseOfficer(referee, target.id);
  } else if (leaders != 0) {
    return Insert(wounds.named, Lowest(leaders));
  }
  ++wounds.plain;
}

}  // namespace

const Salvo* LastVolley(const Attack& attack) {
  const Salvo* last = nullptr;
  for (const Salvo& salvo : attack) {
    if (salvo.stages.Find(StageShape::kFaces) != nullptr) last = &salvo;
  }
  return last;
}

void RollVolley(Referee& referee, int firer, const Piece& target, SpotId aim, const Attack& attack,
                const Hits& hits, Wounds& wounds) {
  const Salvo* volley = LastVolley(attack);
  if (volley == nullptr) return;
  CoverSaves saves(referee, firer, target.id);
  const auto passes = [&](std::span<const HitStage> stages) {
    return RollStages(referee, firer, target.id, stages, saves) != HitResult::kStopped;
  };
  int left = 0;
  for (int i = 0; i < attack.size(); ++i) {
    const HitStage* own = attack[i].stages.Find(StageShape::kFaces);
    for (int hit = 0; own != nullptr && hit < hits[i]; ++hit) {
      if (passes(attack[i].stages.Before(*own))) ++left;
    }
  }
  saves.Report();
  const HitStage& stage = *volley->stages.Find(StageShape::kFaces);
  while (left > 0) {
    const int dice = std::min(left, referee.rules().losses.volley_group);
    left -= dice;
    uint8_t faces = 0;
    int sixes = 0;
    for (int die = 0; die < dice; ++die) {
      const int face = referee.Die(stage.purpose, firer);
      Insert(faces, face);
      if (face == 6) ++sixes;
    }
    referee.Report(EventKind::kVolley, firer, target.id, dice, Count(faces));
    for (const int face : Members(faces)) {
      if (!passes(volley->stages.After(stage))) continue;
      if (face < 6 || sixes == 1) {
        ++wounds.plain;
      } else if (sixes == 2 || !FellOfficerNearby(referee, firer, target, aim)) {
        FellOwnOfficer(referee, target, wounds);
      }
    }
    saves.Report();
  }
}

const Rule kVolleysRule(EventType{.kind = EventKind::kVolley, .fields = {{{"dice"}, {"faces"}}}});

}  // namespace ortona
