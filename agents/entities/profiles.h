// The columns that never change in a game: of a unit, a weapon, an ability, the mission and the
// rules. As in columns.h, none may move.

#ifndef ORTONA_AGENTS_ENTITIES_PROFILES_H_
#define ORTONA_AGENTS_ENTITIES_PROFILES_H_

#include "agents/entities/cells.h"
#include "env/model/game.h"

namespace ortona {

void AddProfile(const Unit& unit, Cells& cells);
// `weapon` is that of `arm`, or what that becomes after a move.
void AddProfile(const Arm& arm, const Weapon& weapon, Cells& cells);
void AddProfile(const Effect& effect, Cells& cells);
// The same columns as an effect has.
void AddProfile(const Aura& aura, bool is_on_enemies, Cells& cells);
void AddProfile(const Mission& mission, Side viewer, Cells& cells);
void AddProfile(const Ruleset& rules, Cells& cells);

void AddShell(const Shell& shell, std::string_view name, Cells& cells);
void AddMobility(const Mobility& mobility, std::string_view prefix, Cells& cells);

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_PROFILES_H_
