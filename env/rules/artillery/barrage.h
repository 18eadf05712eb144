// An artillery observer's barrage (rule 6.4).

#ifndef ORTONA_ENV_RULES_ARTILLERY_BARRAGE_H_
#define ORTONA_ENV_RULES_ARTILLERY_BARRAGE_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

bool CanCallBarrage(const View& view, const Piece& piece);
void ListBarragePoints(const View& view, const Task& task, ActionList& options);
void CallBarrage(Referee& referee, const Task& task, Action spot);

// At the start of a turn: has each barrage that was called rolled for.
void AwaitBarrages(Referee& referee);
void RollForBarrage(Referee& referee, const Task& task);
void ListStrayPoints(const View& view, const Task& task, ActionList& options);
void SendAstray(Referee& referee, const Task& task, Action spot);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ARTILLERY_BARRAGE_H_
