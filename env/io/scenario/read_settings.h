// The keys of a ruleset that rules declare for themselves (see env/model/setting.h).

#ifndef ORTONA_ENV_IO_SCENARIO_READ_SETTINGS_H_
#define ORTONA_ENV_IO_SCENARIO_READ_SETTINGS_H_

#include <string_view>

#include "env/io/document/fields.h"
#include "env/model/setting.h"

namespace ortona {

// Reads them all, whatever their sections. `top` is the whole ruleset.
void ReadSettings(Fields& top, Ruleset& rules);

// Notes that the settings of a section are no unknown keys.
void AllowSettings(Fields& fields, std::string_view section);

// Like `Section`, for one that may hold settings too.
template <typename Read>
void RulesSection(Fields& top, std::string_view section, Read read) {
  Section(top, section, [&](Fields& fields) {
    AllowSettings(fields, section);
    read(fields);
  });
}

// Refuses unknown keys in the sections that hold only settings. Call it after reading the others.
void FinishSettings(Fields& top);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_READ_SETTINGS_H_
