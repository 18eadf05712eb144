// The chance that a unit is gone, once it has faced what an attack has done to it.

#ifndef ORTONA_ENV_ANALYSIS_REMOVAL_H_
#define ORTONA_ENV_ANALYSIS_REMOVAL_H_

#include "env/rules/kernel/view.h"

namespace ortona {

// What has happened to the target so far.
struct Harm {
  int lost = 0;
  int pins = 0;
  int volley_hits = 0;  // Yet to be rolled for.
  int touched = 0;      // By circles.
  int officers = 0;     // Under sixths.
  bool picked = false;
  bool immobilised = false;
  bool scorched = false;

  auto operator<=>(const Harm&) const = default;
};

// What the rest of the game adds to a unit's nerve.
struct Support {
  int officer_bonus = 0;
  const Unit* promoted = nullptr;  // What green troops become,
  bool is_steadied = false;        // and whether they roll for it twice.
};

Support SupportOf(const View& view, const Piece& piece);

class Removal {
 public:
  Removal(const Ruleset& rules, const Piece& piece, bool inside, const Support& support)
      : rules_(rules), piece_(piece), inside_(inside), support_(support) {}

  double Chance(const Harm& harm) const;

  // That of passing one morale test.
  double ChanceToHold(const Harm& harm) const { return ChanceToHold(piece_.As(After(harm))); }

 private:
  UnitState After(const Harm& harm) const;
  double ChanceToHold(const Piece& after) const;
  double ChanceOnceLed(const Harm& harm, UnitState now) const;
  double ChanceOnceBlooded(const Harm& harm, const Piece& after) const;
  double ChanceToBreakBySixths(const Harm& harm, const Piece& after) const;
  double ChanceToBreakByTenths(const Harm& harm, const Piece& after) const;

  const Ruleset& rules_;
  const Piece& piece_;
  bool inside_;
  Support support_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_ANALYSIS_REMOVAL_H_
