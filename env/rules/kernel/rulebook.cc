#include "env/rules/kernel/rulebook.h"

namespace ortona {

constinit Rulebook Rule::book_;

void Rulebook::Add(const Procedure& procedure) {
  tasks[procedure.kind] = {.kind = procedure.kind,
                           .operands = procedure.operands,
                           .has_weapons = procedure.has_weapons,
                           .outlives_unit = procedure.outlives_unit};
  procedures[procedure.kind] = procedure.run;
}

Action SafeAnswer(const State& state, const ActionList& legal) {
  const std::optional<Word> safe = RowOf(state.choice().kind).safe_answer;
  return safe && Contains(legal, Say(*safe)) ? Say(*safe) : legal[0];
}

const Rule kDiceRule(EventType{
    .kind = EventKind::kRoll,
    .fields = {{NamedField<Purpose>("purpose"), {"outcomes"}, {"result"}}}});

}  // namespace ortona
