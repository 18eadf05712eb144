#include "env/rules/handlers.h"

#include "env/rules/ambush.h"
#include "env/rules/assault.h"
#include "env/rules/attack.h"
#include "env/rules/casualties.h"
#include "env/rules/deployment.h"
#include "env/rules/fubar.h"
#include "env/rules/movement.h"
#include "env/rules/orders.h"
#include "env/rules/shooting.h"
#include "env/rules/turn.h"

namespace ortona {
namespace {

void ListBegin(const View&, const Task&, ActionList& options) {
  options.push_back(Say(Word::kBegin));
}

void ListNoOrYes(const View&, const Task&, ActionList& options) {
  options.push_back(Say(Word::kNo));
  options.push_back(Say(Word::kYes));
}

template <void (*kRule)(Referee&, const Task&)>
void Run(Referee& referee, const Task& task, Action) {
  kRule(referee, task);
}

template <void (*kRule)(Referee&, const Task&)>
void IfYes(Referee& referee, const Task& task, Action answer) {
  if (answer == Say(Word::kYes)) kRule(referee, task);
}

constexpr EnumArray<TaskKind, Handler> MakeHandlers() noexcept {
  using enum TaskKind;
  EnumArray<TaskKind, Handler> handlers;
  handlers[kBegin] = {ListBegin, Run<BeginGame>};
  handlers[kDeployUnit] = {ListWaitingUnits, ChooseUnitToDeploy};
  handlers[kDeploySpot] = {ListDeploymentSpots, Deploy};
  handlers[kUnit] = {ListWaitingUnits, ChooseUnit};
  handlers[kOrder] = {ListOrders, GiveOrder};
  handlers[kDestination] = {ListDestinations, ChooseDestination};
  handlers[kFacing] = {ListFacings, Face};
  handlers[kTarget] = {ListTargets, DeclareTarget};
  handlers[kTrajectory] = {ListTrajectories, ChooseTrajectory};
  handlers[kAmbush] = {ListNoOrYes, IfYes<SpringAmbush>};
  handlers[kGoDown] = {ListNoOrYes, IfYes<GoDown>};
  handlers[kDefensiveFire] = {ListNoOrYes, IfYes<FireDefensively>};
  handlers[kCasualty] = {ListCasualties, PickCasualty};
  handlers[kFriendlyFire] = {ListFriendsToShoot, ShootFriend};
  handlers[kRegroup] = {ListRegroupSpots, Regroup};
  handlers[kKeepOrder] = {ListNoOrYes, KeepOrder};
  handlers[kMove] = {nullptr, Run<ContinueMove>};
  handlers[kOpenFire] = {nullptr, Run<OpenFire>};
  handlers[kAttack] = {nullptr, Run<ResolveAttack>};
  handlers[kAftermath] = {nullptr, Run<ResolveAftermath>};
  handlers[kFight] = {nullptr, Run<Fight>};
  handlers[kNextTurn] = {nullptr, Run<NextTurn>};
  return handlers;
}

}  // namespace

constinit const EnumArray<TaskKind, Handler> kHandlers = MakeHandlers();

}  // namespace ortona
