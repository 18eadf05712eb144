// Random counts, each as the chance of every number from 0 up.

#ifndef ORTONA_ENV_ANALYSIS_CHANCES_H_
#define ORTONA_ENV_ANALYSIS_CHANCES_H_

#include <vector>

#include "env/rules/shooting/shot.h"

namespace ortona {

std::vector<double> Totals(DiceSum sum);

// The sum of `count` that are each like `one`.
std::vector<double> SumOf(int count, const std::vector<double>& one);

double Mean(const std::vector<double>& chances);

inline double AsChance(int chance) { return static_cast<double>(chance) / kCertain; }

}  // namespace ortona

#endif  // ORTONA_ENV_ANALYSIS_CHANCES_H_
