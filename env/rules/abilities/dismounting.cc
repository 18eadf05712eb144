// Cavalry that leaves its horses (rule 13.6).

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"

namespace ortona {

static void LeaveHorses(Referee& referee, const Task& task) { PutOnFoot(referee, task.unit); }

const Rule kDismountingRule(Choice{
    .kind = TaskKind::kDismount,
    .list = ListNoOrYes,
    .apply = IfYes<LeaveHorses>,
    .question = "Does {unit} dismount for the rest of the game, and Advance on foot?",
    .labels = {{{Word::kYes, "Dismount"}, {Word::kNo, "Ride on"}}},
    .safe_answer = Word::kNo,
    .standing = {"Dismount", std::nullopt, Word::kNo},
    .can_arise = AnyoneHas<Perk::kMayDismount>});

}  // namespace ortona
