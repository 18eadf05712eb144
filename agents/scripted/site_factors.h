// The factors that differ from one site to the next, for each of many sites.

#ifndef ORTONA_AGENTS_SCRIPTED_SITE_FACTORS_H_
#define ORTONA_AGENTS_SCRIPTED_SITE_FACTORS_H_

#include "agents/api/candidate.h"
#include "agents/features/sites.h"

namespace ortona {

struct SiteFactors {
  static constexpr int kSize = Index(Factor::kLeadership) + 1;

  SiteValues& operator[](Factor factor) { return values[Index(factor)]; }
  ORTONA_INLINE void Add(Factor factor, int first, FloatPack more) {
    Store(Load(&(*this)[factor][first]) + more, &(*this)[factor][first]);
  }

  Factors At(int site) const {
    Factors factors;
    for (int index = 0; index < kSize; ++index) factors.values[index] = values[index][site];
    return factors;
  }
  void Set(int site, const Factors& factors) {
    for (int index = 0; index < kSize; ++index) values[index][site] = factors.values[index];
  }

  std::array<SiteValues, kSize> values;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_SITE_FACTORS_H_
