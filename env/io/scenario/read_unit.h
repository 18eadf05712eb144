// One entry of an army list: its figures, weapons, traits and points.

#ifndef ORTONA_ENV_IO_SCENARIO_READ_UNIT_H_
#define ORTONA_ENV_IO_SCENARIO_READ_UNIT_H_

#include "env/io/document/fields.h"
#include "env/io/scenario/armoury.h"
#include "env/model/ruleset.h"
#include "env/model/unit.h"

namespace ortona {

// Leaves `fields` unfinished, for the keys that say where the unit starts.
Unit ReadUnit(Fields& fields, const Ruleset& rules, const Armoury& armoury);

Unit SpotterFor(const Unit& weapon, const Ruleset& rules, const Armoury& armoury);

// Call before laying `changes` over a catalogue unit. If the unit names its own price and they do
// not, it keeps a copy of what that price was for, so that the changes are charged on top.
void KeepWhatWasPriced(Node& unit, const Node& changes);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_UNIT_H_
