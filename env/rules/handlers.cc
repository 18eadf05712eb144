#include "env/rules/handlers.h"

#include "env/rules/adjusting.h"
#include "env/rules/ambush.h"
#include "env/rules/assault.h"
#include "env/rules/attack.h"
#include "env/rules/back_blast.h"
#include "env/rules/barrage.h"
#include "env/rules/barricades.h"
#include "env/rules/breaches.h"
#include "env/rules/casualties.h"
#include "env/rules/deployment.h"
#include "env/rules/drift.h"
#include "env/rules/fubar.h"
#include "env/rules/movement.h"
#include "env/rules/orders.h"
#include "env/rules/ordnance.h"
#include "env/rules/recce.h"
#include "env/rules/shelling.h"
#include "env/rules/shooting.h"
#include "env/rules/smoke.h"
#include "env/rules/tokens.h"
#include "env/rules/transports.h"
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
  handlers[kUnit] = {ListUnitsFreeToAct, ChooseUnit};
  handlers[kOrder] = {ListOrders, GiveOrder};
  handlers[kDestination] = {ListDestinations, ChooseDestination};
  handlers[kFacing] = {ListFacings, Face};
  handlers[kTarget] = {ListTargets, DeclareTarget};
  handlers[kTrajectory] = {ListTrajectories, ChooseTrajectory};
  handlers[kAmbush] = {ListNoOrYes, IfYes<SpringAmbush>};
  handlers[kGoDown] = {ListNoOrYes, IfYes<GoDown>};
  handlers[kDefensiveFire] = {ListNoOrYes, IfYes<FireDefensively>};
  handlers[kCasualty] = {ListCasualties, PickCasualty, true};
  handlers[kFriendlyFire] = {ListFriendsToShoot, ShootFriend};
  handlers[kRegroup] = {ListRegroupSpots, Regroup};
  handlers[kKeepOrder] = {ListNoOrYes, KeepOrder};
  handlers[kAimAt] = {ListPlacesToAimAt, AimAt};
  handlers[kEscape] = {ListEscapes, Escape};
  handlers[kBarricade] = {ListBarricades, Barricade};
  handlers[kWall] = {ListWalls, ShootAtWall};
  handlers[kSmoke] = {ListSmokePoints, LaySmoke};
  handlers[kBarrage] = {ListBarragePoints, CallBarrage};
  handlers[kStrayBarrage] = {ListStrayPoints, SendAstray, true};
  handlers[kLaying] = {ListLayings, Lay};
  handlers[kPlaceToken] = {ListTokenPlaces, PlaceBlastToken};
  handlers[kAdjust] = {ListTokensToAdjust, ChooseTokenToAdjust};
  handlers[kAdjustTo] = {ListAdjustments, Adjust};
  handlers[kGun] = {ListGunTargets, FireGun};
  handlers[kAim] = {ListAims, Aim};
  handlers[kDrift] = {ListDrifts, ChooseDrift};
  handlers[kReact] = {ListReactions, React};
  handlers[kFallBack] = {ListFallBackSpots, FallBackTo};
  handlers[kMove] = {nullptr, Run<ContinueMove>};
  handlers[kOpenFire] = {nullptr, Run<OpenFire>};
  handlers[kAttack] = {nullptr, Run<ResolveAttack>};
  handlers[kAftermath] = {nullptr, Run<ResolveAftermath>, true};
  handlers[kFight] = {nullptr, Run<Fight>};
  handlers[kAfterMove] = {nullptr, Run<AfterMove>};
  handlers[kBackBlast] = {nullptr, Run<BackBlast>};
  handlers[kUnload] = {nullptr, Run<Unload>};
  handlers[kLand] = {nullptr, Run<Land>};
  handlers[kWarn] = {nullptr, Run<WarnNext>, true};
  handlers[kShell] = {nullptr, Run<ShellNext>, true};
  handlers[kBarrages] = {nullptr, Run<RollForBarrage>};
  handlers[kCommand] = {nullptr, Run<ContinueCommand>};
  handlers[kNextTurn] = {nullptr, Run<NextTurn>};
  return handlers;
}

}  // namespace

constinit const EnumArray<TaskKind, Handler> kHandlers = MakeHandlers();

}  // namespace ortona
