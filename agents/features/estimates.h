// Quick estimates of what an attack or an assault would do. They read the same
// plans as the rules, but take means where env/analysis/odds.h is exact.

#ifndef ORTONA_AGENTS_FEATURES_ESTIMATES_H_
#define ORTONA_AGENTS_FEATURES_ESTIMATES_H_

#include <cmath>

#include "env/rules/shooting/shot.h"

namespace ortona {

struct ExpectedDamage {
  float loss = 0;  // The share of the target that it can expect to lose, routs included.
  float pins = 0;
};

ExpectedDamage EstimateDamage(const Ruleset& rules, const Piece& firer, const Piece& target,
                              const Situation& situation, const Firing& firing);

// That of one shell, given that it comes down near enough.
ExpectedDamage EstimateShellDamage(const Ruleset& rules, const Piece& target, const Salvo& salvo,
                                   bool from_above_roof);

// The shares that each side can expect to lose.
struct AssaultEstimate {
  float attacker_loss = 0;
  float defender_loss = 0;
};

AssaultEstimate EstimateAssault(const View& view, const Piece& attacker, const Piece& defender,
                                Initiative initiative);

// Rises from -1 to 1, with slope 1 at 0. Unlike tanh, it is the same on every machine.
inline float Squash(float x) { return x / std::sqrt(1 + x * x); }

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_ESTIMATES_H_
