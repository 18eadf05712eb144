#include "env/io/scenario/mission_progress.h"

#include <string>

namespace ortona {

void ReadMissionProgress(Fields&, const Game&, State&) {}
void WriteMissionProgress(const Game&, const State&, Node&) {}

}  // namespace ortona
