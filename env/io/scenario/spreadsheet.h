// An army as a spreadsheet, with a row for each unit.
//
//   My platoon
//   Nation, german
//   Unit,            Name,       Quality, Swap
//   Grenadier squad, 1st Gruppe, veteran, 2 smg

#ifndef ORTONA_ENV_IO_SCENARIO_SPREADSHEET_H_
#define ORTONA_ENV_IO_SCENARIO_SPREADSHEET_H_

#include <string>
#include <string_view>

#include "env/io/document/mistakes.h"
#include "env/io/document/node.h"

namespace ortona {

bool IsSpreadsheet(const std::string& file);

// The document that a TOML file of the same army would give, less the cells and rows that have
// mistakes. Throws `InputError` if no row can be read.
Node ParseSpreadsheet(std::string_view text, const std::string& file, Mistakes& mistakes);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_SPREADSHEET_H_
