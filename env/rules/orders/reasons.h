// Why a unit cannot act, take an order or end its move somewhere, in a player's words.

#ifndef ORTONA_ENV_RULES_ORDERS_REASONS_H_
#define ORTONA_ENV_RULES_ORDERS_REASONS_H_

#include <string>

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

std::string WhyNotUnit(const View& view, const Task& task, Action action);
std::string WhyNotOrder(const View& view, const Task& task, Action action);
std::string WhyNotDestination(const View& view, const Task& task, Action action);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_REASONS_H_
