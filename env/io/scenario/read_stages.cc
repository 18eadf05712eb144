#include "env/io/scenario/read_stages.h"

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "env/io/document/fields.h"
#include "env/rules/shooting/stage_types.h"

namespace ortona {
namespace {

// Any stage may keep or cancel a hit. A list may also have one stage of the `special` shapes.
StageList ReadStageList(const Node& list, std::initializer_list<StageShape> special) {
  std::vector<std::string_view> names;
  for (const StageType& type : StageTypes()) names.push_back(type.name);
  StageList stages;
  std::string_view special_stage;
  bool has_keep = false;
  for (const Node& item : list.AsList(0, kMaxStages)) {
    const auto index = static_cast<uint8_t>(item.AsOneOf(names, "stage"));
    const StageType& type = StageTypes()[index];
    const std::string name = "the stage " + std::string(type.name);
    if (std::ranges::find(stages, index) != stages.end()) item.Fail(name + " is listed twice");
    if (type.shape == StageShape::kKeep) {
      has_keep = true;
    } else if (type.shape != StageShape::kCancel) {
      if (std::ranges::find(special, type.shape) == special.end())
        item.Fail(name + " does not belong in this list");
      if (!special_stage.empty()) item.Fail(name + " cannot go with " + std::string(special_stage));
      if (type.shape == StageShape::kPick && !has_keep)
        item.Fail(name + " follows a 6, so it comes after a roll such as damage");
      special_stage = type.name;
    }
    stages.push_back(index);
  }
  return stages;
}

}  // namespace

AttackStages ReadAttackStages(const Node& table) {
  using enum StageShape;
  Fields fields(table);
  const AttackStages attack{.troops = ReadStageList(fields["troops"], {kPick}),
                            .volley = ReadStageList(fields["volley"], {kPick, kFaces}),
                            .armour = ReadStageList(fields["armour"], {kPierce})};
  if (attack.armour.empty() || StageTypes()[attack.armour.back()].shape != kPierce)
    fields["armour"].Fail("the stages against armour end with penetration");
  fields.Finish();
  return attack;
}

}  // namespace ortona
