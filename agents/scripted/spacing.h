// What it costs a unit to stand in its friends' lanes of fire, or within one shell of them.

#ifndef ORTONA_AGENTS_SCRIPTED_SPACING_H_
#define ORTONA_AGENTS_SCRIPTED_SPACING_H_

#include "agents/features/appraisal.h"
#include "agents/scripted/site_factors.h"

namespace ortona {

class Spacing {
 public:
  Spacing(const Appraisal& appraisal, const Piece& piece);

  void AddFactors(const Sites& sites, SiteFactors& factors) const;

 private:
  // For the pack of sites from `first` on.
  FloatPack ShotsMasked(const Sites& sites, int first) const;
  FloatPack SplashRisked(const Sites& sites, int first) const;

  const Appraisal& appraisal_;
  Piece piece_;
  Length radius_;         // Outdoors.
  UnitSet shellers_ = 0;  // The enemies whose shells catch neighbours.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_SPACING_H_
