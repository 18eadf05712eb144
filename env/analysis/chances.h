// Random counts, each as the chance of every number from 0 up.

#ifndef ORTONA_ENV_ANALYSIS_CHANCES_H_
#define ORTONA_ENV_ANALYSIS_CHANCES_H_

#include <algorithm>
#include <vector>

#include "env/rules/shooting/shot.h"

namespace ortona {

std::vector<double> Totals(DiceSum sum);

std::vector<double> SumOf(const std::vector<double>& one, const std::vector<double>& other);
// The sum of `count` that are each like `one`.
std::vector<double> SumOf(int count, const std::vector<double>& one);

double Mean(const std::vector<double>& chances);

inline double AsChance(int chance) { return static_cast<double>(chance) / kCertain; }

// The chance that a D6 is less than `score`.
inline double ChanceBelow(int score) { return std::clamp(score - 1, 0, 6) / 6.0; }

// The chance that a D6 ends on `face`, after any re-roll of a failure.
inline double FaceChance(Chance chance, int face) {
  const double rerolled = chance.reroll ? 1 - AsChance(ChanceOf({chance.needed, false})) : 0;
  return ((chance.reroll && !chance.IsMetBy(face) ? 0 : 1) + rerolled) / 6;
}

}  // namespace ortona

#endif  // ORTONA_ENV_ANALYSIS_CHANCES_H_
