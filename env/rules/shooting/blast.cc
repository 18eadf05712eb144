#include "env/rules/shooting/blast.h"

#include <algorithm>
#include <utility>

#include "env/rules/buildings/buildings.h"
#include "env/rules/buildings/collapse.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

int CircleHits(const Ruleset& rules, const Piece& target, const Shell& shell, int shells,
               int figures, int& touched) {
  if (target.unit.IsVehicle()) return shells;
  const int before = std::exchange(touched, Touched(shell, shells, figures, touched));
  return BlastHits(rules, target, touched) - BlastHits(rules, target, before);
}

std::optional<int> Explode(Referee& referee, int firer, SpotId spot, const Shell& shell, int shells,
                           UnitId target) {
  int hits = 0;
  for (int i = 0; i < shells; ++i) {
    const int rolled = referee.Sum(Purpose::kBlastHits, firer, shell.hits);
    const int taken =
        target == kNoUnit ? 0 : BlastHits(referee.rules(), referee.piece(target), rolled);
    referee.Report(EventKind::kBlast, firer, target, rolled, taken);
    if (referee.board().IsRoom(spot) && !IsBunker(referee, spot) &&
        rolled >= HitsToCollapse(referee.rules(), shell)) {
      BringDown(referee, firer, spot);
      return std::nullopt;
    }
    hits += taken;
  }
  return hits;
}

const Rule kBlastRule(EventType{.kind = EventKind::kBlast, .fields = {{{"rolled"}, {"hits"}}}});

}  // namespace ortona
