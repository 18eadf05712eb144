// Escaping from a shot (rule 4.3).

#ifndef ORTONA_ENV_RULES_ABILITIES_RECCE_H_
#define ORTONA_ENV_RULES_ABILITIES_RECCE_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

inline bool CanEscape(const View& view, const Piece& target) {
  return target.unit.is_recce && view.AwaitsOrder(target.id) && !target.now.immobilised;
}

void ListEscapes(const View& view, const Task& task, ActionList& options);
void Escape(Referee& referee, const Task& task, Action spot);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ABILITIES_RECCE_H_
