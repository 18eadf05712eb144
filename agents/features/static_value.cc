#include "agents/features/static_value.h"

namespace ortona {

Signs SignsOf(const Appraisal& appraisal) {
  using enum Sign;
  const View& view = appraisal.view();
  Signs signs;
  signs[kLead] = appraisal.ExpectedLead();
  signs[kLateLead] = signs[kLead] * (1 - appraisal.future());
  for (const int id : Members(view.state().in_play)) {
    const Piece piece = view.piece(id);
    const float side = piece.side() == 0 ? 1 : -1;
    const bool is_to_act = view.AwaitsOrder(id) || view.state().choice().unit == id;
    signs[kMaterial] += side * appraisal.Material(id) * appraisal.future();
    signs[kPins] += side * appraisal.PinCost(piece) * static_cast<float>(piece.now.pins);
    signs[kOpportunity] += side * appraisal.Opportunity(id) * appraisal.chance_of_next_turn();
    if (is_to_act) signs[kOrdersLeft] += side * appraisal.Opportunity(id);
  }
  return signs;
}

float ValueOf(const Signs& weights, const Signs& signs) {
  float sum = 0;
  for (int i = 0; i < kCount<Sign>; ++i) sum += weights.values[i] * signs.values[i];
  return Squash(sum);
}

float StaticValue(const Signs& signs) {
  // From experiments/tuning/fit_value.cc.
  constexpr Signs kWeights{{0.46F, 1.17F, 0.28F, -0.19F, 0.24F, 0.3F}};
  return ValueOf(kWeights, signs);
}

}  // namespace ortona
