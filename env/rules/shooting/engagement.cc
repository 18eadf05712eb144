#include "env/rules/shooting/engagement.h"

namespace ortona {

ArmsBearing BearingAt(const View& view, const Piece& firer, const Piece& target, SpotId aim) {
  ArmsBearing all;
  ForEachPartFiring(view, firer, target, aim,
                    [&](const Piece& part, const Piece& aimed, const Situation& situation) {
                      const ArmsBearing some = Bearing(part, aimed, situation);
                      all.direct |= some.direct;
                      all.indirect |= some.indirect;
                    });
  return all;
}

ArmsBearing Bearing(const View& view, const Piece& firer, const Piece& target) {
  if (!view.IsSplit(firer) && !view.IsSplit(target)) {
    const std::optional<Situation> situation = Survey(view, firer, target);
    return situation ? Bearing(firer, target, *situation) : ArmsBearing{};
  }
  ArmsBearing all;
  for (const Group& group : view.GroupsOf(target)) {
    const ArmsBearing some = BearingAt(view, firer, target, group.spot);
    all.direct |= some.direct;
    all.indirect |= some.indirect;
  }
  return all;
}

Engagement Engage(const View& view, const Piece& firer, const Piece& target, SpotId aim,
                  const Firing& firing) {
  Engagement engagement;
  ForEachPartFiring(
      view, firer, target, aim,
      [&](const Piece& part, const Piece& aimed, const Situation& surveyed) {
        const Situation situation = Screened(view, part, aimed, surveyed);
        const ArmsBearing bearing = Bearing(part, aimed, situation);
        const Firing share{static_cast<ArmSet>(
                               firing.arms & (firing.indirect ? bearing.indirect : bearing.direct)),
                           firing.indirect, firing.busy & part.now.figures};
        if (engagement.attack.empty()) engagement.situation = situation;
        for (const Salvo& salvo : PlanAttack(view.rules(), part, aimed, situation, share))
          engagement.attack.push_back(salvo);
      });
  return engagement;
}

}  // namespace ortona
