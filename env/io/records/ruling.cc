#include "env/io/records/ruling.h"

#include "env/io/document/fields.h"
#include "env/io/scenario/notation.h"
#include "env/play/step.h"
#include "env/rules/shooting/shot.h"

namespace ortona {

void ReadRuling(const Game& game, const Node& node, Ruling& ruling) {
  Fields fields(node);
  const UnitId firer = ReadUnitName(fields["unit"], game);
  const UnitId target = ReadUnitName(fields["target"], game);
  if (SideOf(firer) == SideOf(target)) fields["target"].Fail("this is no enemy of the firer's");
  if (ruling.firer != firer) ruling = {.firer = firer};
  const bool has_sight = fields["sight"].AsBool();
  if (has_sight || ruling.target == target)
    ruling = {.unseen = ruling.unseen, .firer = firer, .target = has_sight ? target : kNoUnit};
  has_sight ? Erase(ruling.unseen, target) : Insert(ruling.unseen, target);
  if (const Node* cover = has_sight ? fields.Optional("cover") : nullptr)
    ruling.cover = static_cast<uint16_t>(1 + Index(cover->As<Cover>()));
  if (const Node* range = has_sight ? fields.Optional("range") : nullptr)
    ruling.range = range->AsLength(Inches(1) / 2, Inches(200));
  fields.Finish();
}

Node RulingNode(const Game& game, const Ruling& ruling) {
  Node list = Node::List();
  const auto on = [&](int target, bool has_sight) {
    return Node::Table({{"unit", UnitName(game, ruling.firer)},
                        {"target", UnitName(game, target)},
                        {"sight", has_sight}});
  };
  for (const int target : Members(ruling.unseen)) list.Append(on(target, false));
  if (ruling.target == kNoUnit) return list;
  Node seen = on(ruling.target, true);
  if (ruling.cover != 0) seen.Set("cover", Name(static_cast<Cover>(ruling.cover - 1)));
  if (ruling.range != 0) seen.Set("range", ToInches(ruling.range));
  list.Append(std::move(seen));
  return list;
}

State Overruled(const Game& game, State state, const Node& node) {
  if (state.phase != Phase::kOrders)
    throw InputError("a shot can be overruled only while orders are being given");
  ReadRuling(game, node, state.ruling);
  ActionList legal;
  ListLegalActions(game, state, legal);
  if (legal.empty()) throw InputError("that would leave no choice: undo the shot first");
  return state;
}

}  // namespace ortona
