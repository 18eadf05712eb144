// What becomes of the passengers of a transport that is destroyed (rule 4.2).

#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/transports.h"

namespace ortona {
namespace {

const DiceSetting kHitsOnPassengers("transport.hits", /*if_absent=*/{.dice = 1});

void Tumble(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  PutDown(referee, unit);
  if (!referee.IsInPlay(unit)) return;

  const Chance kill{referee.rules().damage.score[piece.unit.quality], false};
  const int hits = referee.Sum(Purpose::kBlastHits, unit, kHitsOnPassengers(referee.rules()));
  int killed = 0;
  for (int hit = 0; hit < hits; ++hit)
    killed += static_cast<int>(kill.IsMetBy(referee.Die(Purpose::kDamage, unit)));
  LoseFigures(referee, unit, Fallen(piece.now.figures, killed), kNoUnit);
}

}  // namespace

static void Unload(Referee& referee, const Task&) {
  for (const int id : Members(referee.state().in_play & ~referee.state().on_table)) {
    if (referee.IsAboard(id) && !referee.IsInPlay(referee.piece(id).now.carrier))
      Tumble(referee, id);
  }
}

const Rule kWreckedTransportsRule(Procedure{
    .kind = TaskKind::kUnload, .operands = Operands::kNone, .run = Unload});

}  // namespace ortona
