// When and where a unit that is not on the table comes on (rule 12.1).

#ifndef ORTONA_ENV_RULES_KERNEL_ARRIVALS_H_
#define ORTONA_ENV_RULES_KERNEL_ARRIVALS_H_

#include <optional>
#include <string>

#include "env/rules/kernel/view.h"

namespace ortona {

// For a unit that is off the table, and in no transport. It may wait, and tests to come on.
bool IsInReserve(const View& view, const Piece& piece);

// Whether it may come on in this turn, and if not, why.
bool MayEnter(const View& view, const Piece& piece);
std::string WhyNotEnter(const View& view, const Piece& piece);

// The modifier on the order test by which it comes on from reserve.
int ModifierToEnter(const View& view, const Piece& piece);

// The spots at which its move onto the table may begin. Nothing if it is all of its side's own
// edge.
std::optional<Starts> EntryStarts(const View& view, const Piece& piece);

// Whether that move may begin at `spot`, which is on `edge`.
bool IsEntrance(const View& view, const Piece& piece, Facing edge, SpotId spot);

// The first turn in which outflankers may come on.
int OutflankingTurn(const Ruleset& rules);

// Whether it, or a passenger, has the marker.
bool BearsMarker(const View& view, const Piece& piece);

// The edge by which a unit on the table may leave it, if any.
std::optional<Facing> ExitEdge(const View& view, const Piece& piece);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_ARRIVALS_H_
