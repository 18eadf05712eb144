#include "env/analysis/chances.h"

namespace ortona {

std::vector<double> Totals(DiceSum sum) {
  std::vector<double> die(sum.sides + 1, 1.0 / sum.sides);
  die[0] = 0;
  std::vector<double> totals = SumOf(sum.dice, die);
  if (sum.plus >= 0) {
    totals.insert(totals.begin(), sum.plus, 0);
  } else {
    totals.erase(totals.begin(), totals.begin() - sum.plus);
  }
  return totals;
}

std::vector<double> SumOf(const std::vector<double>& one, const std::vector<double>& other) {
  std::vector<double> sum(one.size() + other.size() - 1);
  for (size_t i = 0; i < one.size(); ++i) {
    for (size_t j = 0; j < other.size(); ++j) sum[i + j] += one[i] * other[j];
  }
  return sum;
}

std::vector<double> SumOf(int count, const std::vector<double>& one) {
  std::vector<double> sum = {1};
  for (int added = 0; added < count; ++added) sum = SumOf(sum, one);
  return sum;
}

double Mean(const std::vector<double>& chances) {
  double mean = 0;
  for (size_t count = 0; count < chances.size(); ++count)
    mean += static_cast<double>(count) * chances[count];
  return mean;
}

}  // namespace ortona
