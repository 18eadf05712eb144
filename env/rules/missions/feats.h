// The marker, the bases and the hunted commander (rules 12.10 to 12.12).

#ifndef ORTONA_ENV_RULES_MISSIONS_FEATS_H_
#define ORTONA_ENV_RULES_MISSIONS_FEATS_H_

#include <optional>

#include "env/rules/kernel/referee.h"

namespace ortona {

// Puts the marker and the bases where they start, and marks the hunted.
void LayOutFeats(const Game& game, State& state);

// Before deployment: has each side that has a base choose its place.
void AskForBases(Referee& referee);

// The index among the tokens of the marker, unless a unit has it, and of the base of `side`.
std::optional<int> MarkerToken(const State& state);
std::optional<int> BaseToken(const State& state, Side side);

// The unit that has the marker, or kNoUnit.
UnitId MarkerCarrier(const State& state);

inline bool CanCarryMarker(const Game& game, const Piece& piece) {
  return piece.unit.type == UnitType::kInfantry && !piece.unit.is_spotter &&
         !Has(game.with(Perk::kNonCombatant), piece.id) &&
         game.mission().ScoringOf(piece.side()).marker;
}

// Whether `side` has a commander who is hunted, and he is dead or captured.
bool HasLostCommander(const View& view, Side side);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_MISSIONS_FEATS_H_
