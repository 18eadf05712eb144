// Why an action is not open to a player, in his own terms.

#ifndef ORTONA_ENV_ANALYSIS_REASONS_H_
#define ORTONA_ENV_ANALYSIS_REASONS_H_

#include <string>

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// A sentence, for an action of this game that is not legal now. It is empty if
// the action is no answer to this kind of choice at all.
std::string WhyNot(const View& view, Action action);

}  // namespace ortona

#endif  // ORTONA_ENV_ANALYSIS_REASONS_H_
