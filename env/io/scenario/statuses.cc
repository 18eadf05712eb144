#include "env/io/scenario/statuses.h"

#include "env/rules/kernel/rulebook.h"

namespace ortona {

StatusSet ReadStatuses(Fields& unit, const Game& game) {
  StatusSet statuses = 0;
  for (const Node& name : unit.List("statuses", kCount<Status>)) {
    const auto status = static_cast<Status>(name.AsOneOf(kNames<Status>, "status"));
    const auto can_arise = Rule::book().statuses[status].can_arise;
    if (can_arise == nullptr || !can_arise(game))
      name.Fail("no rule or unit of this game brings this status");
    Insert(statuses, Index(status));
  }
  return statuses;
}

Node StatusesNode(StatusSet statuses) {
  Node names = Node::List();
  for (const int status : Members(statuses)) names.Append(kNames<Status>[status]);
  return names;
}

}  // namespace ortona
