// One entry of an army list: its figures, weapons, traits and points.

#ifndef ORTONA_ENV_IO_READ_UNIT_H_
#define ORTONA_ENV_IO_READ_UNIT_H_

#include "env/io/armoury.h"
#include "env/io/fields.h"
#include "env/model/ruleset.h"
#include "env/model/unit.h"

namespace ortona {

// Leaves `fields` unfinished, for the keys that say where the unit starts.
Unit ReadUnit(Fields& fields, const Ruleset& rules, const Armoury& armoury);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_READ_UNIT_H_
