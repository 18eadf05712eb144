// What must hold after every step of every game.

#ifndef ORTONA_TESTS_SUPPORT_INVARIANTS_H_
#define ORTONA_TESTS_SUPPORT_INVARIANTS_H_

#include <string>

#include "env/play/step.h"

namespace ortona {

// Empty if all hold. `legal` is what the step left.
std::string BrokenInvariant(const Game& game, const State& before, const State& after,
                            const ActionList& legal);

}  // namespace ortona

#endif  // ORTONA_TESTS_SUPPORT_INVARIANTS_H_
