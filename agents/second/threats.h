// Whom each unit would do best to attack, by fire, after an Advance or by a charge, and so how much
// each has to fear.

#ifndef ORTONA_AGENTS_SECOND_THREATS_H_
#define ORTONA_AGENTS_SECOND_THREATS_H_

#include <array>
#include <optional>

#include "agents/second/place_writer.h"
#include "agents/second/sallies.h"

namespace ortona {

// What a charge gains, less what it loses.
float ProfitOfCharge(const PlaceWriter& places, const Piece& charger, const Piece& target);

using Threats = std::array<std::array<float, kCount<ThreatColumn>>, kMaxUnits>;

Threats ThreatsIn(const PlaceWriter& places, const Crossfire& crossfire, const Sallies& sallies);

// As the scene has it.
inline float ThreatOf(const Scene& scene, const Cast& cast, int unit, ThreatColumn column) {
  const int token = cast.units[unit];
  return token < 0 ? 0
                   : scene.tokens.values[token * kTokenWidth + kFirstThreatColumn + Index(column)];
}

// Much the same, for one unit at each of the spots that it might go to. It is rougher: an enemy
// that an Advance would bring into range is taken to see it.
class Perils {
 public:
  Perils(const Battlefield& field, const PlaceWriter& places, const Scene& scene, const Cast& cast,
         const Piece& piece)
      : field_(field), places_(places), scene_(scene), cast_(cast), piece_(piece) {}

  void Write(SpotId spot, const Exchange& exchange, Row<OptionColumn> row);

 private:
  // With one enemy. Each is worked out when it is first needed.
  struct Known {
    std::array<std::optional<float>, kCount<Cover>> sally_at_it;
    std::optional<float> own_sally, own_charge;
    std::array<std::optional<float>, 2> charge_at_it;  // Outdoors and in.
  };

  float SallyOf(const Piece& firer, const Piece& target, Cover cover) const;

  const Battlefield& field_;
  const PlaceWriter& places_;
  const Scene& scene_;
  const Cast& cast_;
  Piece piece_;
  std::array<Known, kMaxUnitsPerSide> known_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SECOND_THREATS_H_
