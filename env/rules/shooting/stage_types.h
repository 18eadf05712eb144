// The stages that a ruleset may list under [attack], and the score that each needs.

#ifndef ORTONA_ENV_RULES_SHOOTING_STAGE_TYPES_H_
#define ORTONA_ENV_RULES_SHOOTING_STAGE_TYPES_H_

#include <optional>
#include <span>
#include <string_view>

#include "env/rules/shooting/shot.h"
#include "env/rules/shooting/stages.h"

namespace ortona {

struct StageType {
  std::string_view name;
  StageShape shape;
  Purpose purpose;
  // Nothing if this shot skips the stage.
  std::optional<Chance> (*plan)(const Shot& shot);
};

// A ruleset's `StageList` holds indices into this.
std::span<const StageType> StageTypes();

// The stages of the ruleset's list for this kind of shot and target.
HitStages PlanStages(const Shot& shot);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_SHOOTING_STAGE_TYPES_H_
