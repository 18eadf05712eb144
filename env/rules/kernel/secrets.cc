#include "env/rules/kernel/secrets.h"

#include "env/rules/kernel/rulebook.h"

namespace ortona {

static StatusSet SecretStatuses() {
  static const StatusSet kSecrets = [] {
    StatusSet secrets = 0;
    for (int status = 0; status < kCount<Status>; ++status) {
      if (Rule::book().statuses.values[status].is_secret) Insert(secrets, status);
    }
    return secrets;
  }();
  return kSecrets;
}

// Only a unit that is off the table can keep a secret.
static UnitSet MayKeepSecrets(const State& state, Side from) {
  return state.in_play & ~state.on_table & AllOf(Other(from));
}

State AsSeenBy(State state, Side side) {
  for (const int id : Members(MayKeepSecrets(state, side)))
    state.units[id].statuses &= ~SecretStatuses();
  return state;
}

bool HasSecretsFrom(const State& state, Side side) {
  StatusSet statuses = 0;
  for (const int id : Members(MayKeepSecrets(state, side))) statuses |= state.units[id].statuses;
  return statuses != 0 && (statuses & SecretStatuses()) != 0;
}

}  // namespace ortona
