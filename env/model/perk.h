// The parts of special rules that are more than a change to a roll. An ability grants one with
// `perk = "no_rout"`, and the rule that it bends asks for it with `HasPerk`.
//
// "amount" and "range" are keys of the effect. docs/traits.md describes each perk.

#ifndef ORTONA_ENV_MODEL_PERK_H_
#define ORTONA_ENV_MODEL_PERK_H_

#include <cstdint>

#include "env/base/names.h"

namespace ortona {

enum class Perk : uint8_t {
  // Morale and orders.
  kNoLossTest,
  kNoRout,
  kAlwaysTests,
  kTestsToAdvance,
  kPinsCountTwice,
  kRoutsAtHalf,
  kGreen,           // It becomes regular on "amount" or more.
  kSteadiesGreen,   // Of friends in "range".
  kShootsWaverers,  // Likewise.
  kFeared,          // By enemies in "range".
  kShedsPin,        // On "amount" or more, with an enemy in "range".
  kTestsAfterShedding,
  kReplacesLeader,  // On "amount" or more.
  kNeedsNoLeader,
  kSlowLoad,
  // Assault.
  kChargesUntested,
  kChargeRerolls,
  kBanzai,
  kLeadsCharge,  // Of friends in "range".
  kNoReactionFire,
  kToughFighters,
  kFightsOn,
  kStormsBuildings,
  kStandsUpToTanks,
  kRegroupsFurther,  // With "amount" times the dice.
  kCannotAssault,
  // Moving and shooting.
  kMayDismount,
  kBicycles,
  kRidesTanks,
  kNoMovingFire,
  kAlwaysDown,
  kCatchesFire,
  kDemolitionCharge,
  kEngineers,
  kNonCombatant,
  // Observers.
  kWideBarrage,
  kSecondStrike,
  kPromptAircraft,
  kHeavyAircraft,  // The heaviest kind comes on "amount" or more.
  // Setting up.
  kDeploysForward,
  kPromptReserves,
  kPromptOutflanking,
  kHeavyBombardment,
  kHiddenAmbush,
  kScouts,
};

using PerkSet = uint64_t;
static_assert(kCount<Perk> <= 64);

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_PERK_H_
