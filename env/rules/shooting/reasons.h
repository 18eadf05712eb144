// Why a unit cannot shoot at something, in a player's words.

#ifndef ORTONA_ENV_RULES_SHOOTING_REASONS_H_
#define ORTONA_ENV_RULES_SHOOTING_REASONS_H_

#include <string>

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

std::string WhyNotTarget(const View& view, const Task& task, Action action);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_REASONS_H_
