// Assaults on vehicles, and by them (rules 8.3, 8.4 and 8.6).

#ifndef ORTONA_ENV_RULES_ASSAULT_VEHICLES_H_
#define ORTONA_ENV_RULES_ASSAULT_VEHICLES_H_

#include "env/rules/kernel/referee.h"
#include "env/rules/movement/itinerary.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

// What D6 plus the hits must reach to damage a vehicle in an assault.
inline int AssaultArmour(const Ruleset& rules, const Unit& vehicle) {
  return vehicle.IsArmoured() ? vehicle.armour : SoftDamage(rules, vehicle);
}

bool TanksMayRam(const Ruleset& rules);

// Whether troops that a tank runs over can step aside, if their nerve holds.
bool CanStepAside(const Ruleset& rules, const Piece& troops);

// The hits of `attacker` on `vehicle`, which are 1 or more.
void DamageInAssault(Referee& referee, const Piece& attacker, const Piece& vehicle, int hits);

// `in_the_way` are the figures of `troops` that it drives at.
void Overrun(Referee& referee, const Piece& tank, const Piece& troops, FigureSet in_the_way,
             const Journey& charge);
void Ram(Referee& referee, const Piece& tank, const Piece& vehicle);

// Ends a charge as near to `point` as it may.
void EndBeside(Referee& referee, const Piece& attacker, Point point);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_ASSAULT_VEHICLES_H_
