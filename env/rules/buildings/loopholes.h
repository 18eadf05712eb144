// Cutting loopholes in a blank wall (rule 9.15).

#ifndef ORTONA_ENV_RULES_BUILDINGS_LOOPHOLES_H_
#define ORTONA_ENV_RULES_BUILDINGS_LOOPHOLES_H_

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// Whether `wall` is a whole outer wall of a room that `piece` is in, with no door or window.
bool CanCutLoopholes(const View& view, const Piece& piece, int wall);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_BUILDINGS_LOOPHOLES_H_
