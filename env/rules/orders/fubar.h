// A double six on an order test (rule 3.4).

#ifndef ORTONA_ENV_RULES_ORDERS_FUBAR_H_
#define ORTONA_ENV_RULES_ORDERS_FUBAR_H_

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

void Fubar(Referee& referee, int unit);

void ListFriendsToShoot(const View& view, const Task& task, ActionList& options);
void ShootFriend(Referee& referee, const Task& task, Action target);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_FUBAR_H_
