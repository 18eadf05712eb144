// The value of a position as it stands, from a few sums.

#ifndef ORTONA_AGENTS_FEATURES_STATIC_VALUE_H_
#define ORTONA_AGENTS_FEATURES_STATIC_VALUE_H_

#include "agents/features/appraisal.h"

namespace ortona {

// What a position looks like without playing on, each for blue less red.
enum class Sign : uint8_t { kLead, kLateLead, kMaterial, kPins, kOpportunity, kOrdersLeft };
using Signs = EnumArray<Sign, float>;

Signs SignsOf(const Appraisal& appraisal);
float ValueOf(const Signs& weights, const Signs& signs);

// Blue's expected return, from the signs alone.
float StaticValue(const Signs& signs);
inline float StaticValue(const Appraisal& appraisal) { return StaticValue(SignsOf(appraisal)); }

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_STATIC_VALUE_H_
