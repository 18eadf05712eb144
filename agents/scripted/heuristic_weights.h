// How a scripted player weighs candidates: a weight for each factor, how those
// bend to the state of the game, and which unit it would rather move first.

#ifndef ORTONA_AGENTS_SCRIPTED_HEURISTIC_WEIGHTS_H_
#define ORTONA_AGENTS_SCRIPTED_HEURISTIC_WEIGHTS_H_

#include "agents/api/candidate.h"
#include "agents/features/appraisal.h"
#include "env/io/document/fields.h"

namespace ortona {

// Factors whose weights rise and fall together.
enum class Mood : uint8_t { kCaution, kResolve, kHaste, kFerocity };

// Each is from 0 to 1, but for `kAhead`, which is from -1.
enum class Temper : uint8_t { kHunting, kDefending, kLate, kAhead };

// What a unit, or its best plan, has that may make it worth moving before the others.
enum class Precedence : uint8_t { kWorth, kStake, kAttack, kGround, kSafety };

struct HeuristicWeights {
  Factors WeightsFor(const Appraisal& appraisal, Side side) const;
  // To add to the score of each candidate of the unit whose best is `best`.
  float Priority(const Appraisal& appraisal, const Candidate& best) const;

  // Sets any numbers that are named, as in `cover`, `caution_when_late` and `first_attack`.
  void Read(Fields& options);

  Factors weights;
  // In full measure, an outlook adds this share to the weights of a mood.
  EnumArray<Mood, EnumArray<Temper, float>> bends;
  // The share that each weight gains in a mission that has a deployment. Its armies start farther
  // from what they fight over, and do better to close on it together.
  Factors in_later_missions;
  EnumArray<Precedence, float> precedence;
};

enum class Style : uint8_t { kBalanced, kBold, kCautious };

HeuristicWeights GreedyWeights();
HeuristicWeights TacticianWeights(Style style = Style::kBalanced);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_HEURISTIC_WEIGHTS_H_
