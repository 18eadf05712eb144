// What a cell of an army's spreadsheet means. The readers throw `InputError`.

#ifndef ORTONA_ENV_IO_SCENARIO_SHEET_CELLS_H_
#define ORTONA_ENV_IO_SCENARIO_SHEET_CELLS_H_

#include <string>

#include "env/io/document/node.h"

namespace ortona {

// A heading, or a name from the catalogue, as a TOML file spells it.
std::string Identifier(const std::string& text);

// Such as "Total", "Summe:" or "Total points".
bool IsTotalLabel(const std::string& text);

// Of a column that is for people only, such as "Notes".
bool IsRemarksHeading(const std::string& text);

// `value`, with the place of `cell`.
Node Like(const Node& cell, Node value);

Node LabelIn(const Node& cell);
Node NameIn(const Node& cell);
Node NumberIn(const Node& cell);  // One that is never as large as a thousand.
Node PointsIn(const Node& cell);
Node FlagIn(const Node& cell);
Node LabelsIn(const Node& cell);
Node NamesIn(const Node& cell);
Node SwapsIn(const Node& cell);  // Such as "2 smg; lmg".

}  // namespace ortona

#endif  // ORTONA_ENV_IO_SCENARIO_SHEET_CELLS_H_
