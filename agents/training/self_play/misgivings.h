// Some actions lose too little for a value to see, and yet no player would take them without a
// reason. Self-play charges them a little, so that the policy takes them only for a real gain.

#ifndef ORTONA_AGENTS_TRAINING_SELF_PLAY_MISGIVINGS_H_
#define ORTONA_AGENTS_TRAINING_SELF_PLAY_MISGIVINGS_H_

#include "env/model/action.h"
#include "env/rules/kernel/view.h"

namespace ortona {

// What a legal action is charged, in utility.
float Misgiving(const View& view, Action action);

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_SELF_PLAY_MISGIVINGS_H_
