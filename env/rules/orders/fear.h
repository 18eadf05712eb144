// Firing at a tank that is feared, which spares a unit its fear (rule 13.4).

#ifndef ORTONA_ENV_RULES_ORDERS_FEAR_H_
#define ORTONA_ENV_RULES_ORDERS_FEAR_H_

#include "env/rules/kernel/view.h"

namespace ortona {

bool MayFaceFear(const View& view, const Piece& piece);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ORDERS_FEAR_H_
