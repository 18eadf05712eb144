// Advice is about whole activations, and a guide answers one choice at a time. These join the two.

#ifndef ORTONA_AGENTS_SEARCH_GUIDED_ADVICE_H_
#define ORTONA_AGENTS_SEARCH_GUIDED_ADVICE_H_

#include "agents/api/evaluator.h"
#include "agents/api/guide.h"
#include "agents/api/proposer.h"

namespace ortona {

// It lists the activations that the guide is likeliest to play, and then those of `explainer`.
// That also gives each its factors, which are only for telling a person the reasons.
ProposerMaker GuidedProposer(GuideMaker guide, ProposerMaker explainer);

// Its values are the guide's, and its logits are the candidates' own scores.
EvaluatorMaker GuidedEvaluator(GuideMaker guide);

}  // namespace ortona

#endif  // ORTONA_AGENTS_SEARCH_GUIDED_ADVICE_H_
