// What it costs a unit to stand in its friends' lanes of fire, or within one shell of them.

#ifndef ORTONA_AGENTS_SCRIPTED_SPACING_H_
#define ORTONA_AGENTS_SCRIPTED_SPACING_H_

#include "agents/api/candidate.h"
#include "agents/features/appraisal.h"

namespace ortona {

class Spacing {
 public:
  Spacing(const Appraisal& appraisal, const Piece& piece);

  void AddFactors(SpotId spot, Factors& factors) const;

 private:
  float ShotsMasked(const Circle& circle) const;
  float SplashRisked(const Circle& circle) const;

  const Appraisal& appraisal_;
  Piece piece_;
  UnitSet shellers_ = 0;  // The enemies whose shells catch neighbours.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_SPACING_H_
