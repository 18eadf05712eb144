#include "env/rules/kernel/handlers.h"

#include "env/rules/abilities/recce.h"
#include "env/rules/artillery/adjusting.h"
#include "env/rules/artillery/barrage.h"
#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/artillery/smoke.h"
#include "env/rules/assault/assault.h"
#include "env/rules/buildings/barricades.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/missions/deployment.h"
#include "env/rules/morale/casualties.h"
#include "env/rules/movement/movement.h"
#include "env/rules/movement/transports.h"
#include "env/rules/orders/fubar.h"
#include "env/rules/orders/orders.h"
#include "env/rules/orders/turn.h"
#include "env/rules/reactions/ambush.h"
#include "env/rules/shooting/attack.h"
#include "env/rules/shooting/back_blast.h"
#include "env/rules/shooting/breaches.h"
#include "env/rules/shooting/shooting.h"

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
void Perform(Referee& referee, const Task& task, Action) {
  kRule(referee, task);
}

template <void (*kRule)(Referee&, const Task&)>
void IfYes(Referee& referee, const Task& task, Action answer) {
  if (answer == Say(Word::kYes)) kRule(referee, task);
}

constexpr EnumArray<TaskKind, Handler> MakeHandlers() noexcept {
  using enum TaskKind;
  EnumArray<TaskKind, Handler> handlers;
  handlers[kBegin] = {ListBegin, Perform<BeginGame>};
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
  handlers[kMove] = {nullptr, Perform<ContinueMove>};
  handlers[kOpenFire] = {nullptr, Perform<OpenFire>};
  handlers[kAttack] = {nullptr, Perform<ResolveAttack>};
  handlers[kAftermath] = {nullptr, Perform<ResolveAftermath>, true};
  handlers[kFight] = {nullptr, Perform<Fight>};
  handlers[kAfterMove] = {nullptr, Perform<AfterMove>};
  handlers[kBackBlast] = {nullptr, Perform<BackBlast>};
  handlers[kUnload] = {nullptr, Perform<Unload>};
  handlers[kLand] = {nullptr, Perform<Land>};
  handlers[kWarn] = {nullptr, Perform<WarnNext>, true};
  handlers[kShell] = {nullptr, Perform<ShellNext>, true};
  handlers[kBarrages] = {nullptr, Perform<RollForBarrage>};
  handlers[kCommand] = {nullptr, Perform<ContinueCommand>};
  handlers[kNextTurn] = {nullptr, Perform<NextTurn>};
  return handlers;
}

}  // namespace

constinit const EnumArray<TaskKind, Handler> kHandlers = MakeHandlers();

}  // namespace ortona
