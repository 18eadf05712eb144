// What a volley may do in place of naming a unit: breach a wall, shell a token,
// lay smoke or gas, call a barrage or adjust a token. Each is carried out at once.

#ifndef ORTONA_ENV_RULES_SHOOTING_SPECIAL_FIRE_H_
#define ORTONA_ENV_RULES_SHOOTING_SPECIAL_FIRE_H_

#include <cstdint>

#include "env/model/action.h"
#include "env/rules/kernel/referee.h"

namespace ortona {

// A set of `Word`s.
using WordSet = uint64_t;

WordSet SpecialShots(const View& view, const Piece& firer, int volley);

// Whether the unit's other weapons then do not shoot either.
constexpr bool ReplacesShooting(Action action) {
  return action == Say(Word::kBarrage) || action == Say(Word::kAdjust);
}

void BeginSpecialShot(Referee& referee, const Piece& firer, int volley, Word word);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_SPECIAL_FIRE_H_
