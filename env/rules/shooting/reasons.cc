#include "env/rules/shooting/reasons.h"

#include "absl/strings/str_cat.h"
#include "env/rules/movement/reasons.h"
#include "env/rules/shooting/engagement.h"
#include "env/rules/shooting/shooting.h"

namespace ortona {
namespace {

std::string WhyNotShoot(const View& view, const Piece& firer, const Piece& target, ArmSet arms) {
  if (target.side() == firer.side()) return target.id == firer.id ? "" : "It is a friend.";
  if (!view.IsOnTable(target.id)) return "It is not on the table.";
  const bool is_in_sight = view.FiguresWhere(target, [&](SpotId there) {
    return view.FiguresWhere(firer, [&](SpotId here) { return view.IsVisible(here, there); }) != 0;
  }) != 0;
  const std::optional<Situation> situation = Survey(view, firer, target);
  if (!is_in_sight && !situation) return "It is out of sight.";
  if (firer.now.Is(Status::kFacingFear) && (Bearing(view, firer, target).Any() & arms) != 0)
    return "This unit has chosen to fire at the tank that it fears.";
  const Length range = Distance(view.At(firer), view.At(target));
  const Arm* longest = nullptr;
  for (const int index : Members(Manned(view, firer, arms))) {
    const Arm& arm = firer.unit.arms[index];
    if (longest == nullptr || arm.weapon.range > longest->weapon.range) longest = &arm;
  }
  if (longest == nullptr) return "Nobody is left to fire this weapon.";
  const Weapon& weapon = longest->weapon;
  if (weapon.ordnance > 0) return "This weapon fires at blast tokens, not at units.";
  if (IsKeptForVehicles(firer, weapon) && target.unit.IsTroops())
    return "This weapon is kept for vehicles.";
  if (target.IsEnclosed() && !weapon.IsHeavy()) return "Small arms cannot hurt its armour.";
  if (HasPerk(firer, Perk::kNonCombatant)) return "This unit does not fight.";
  if (!IsReady(firer, *longest))
    return weapon.fixed ? "A fixed weapon cannot shoot after it has moved."
                        : "This unit cannot shoot after it has moved.";
  if (range > weapon.LongestRange())
    return absl::StrCat("It is beyond the range of ", InInches(weapon.LongestRange()), ".");
  if (firer.unit.capacity > 0 && (view.MannedArms(firer) & arms) == 0)
    return "No passenger is aboard to fire this weapon.";
  if (situation && (situation->usable & arms) == 0) return "A friend is too near it.";
  if (const UnitId other = FriendInTheLane(view, firer, target); other != kNoUnit && weapon.direct)
    return absl::StrCat(view.game().unit(other).name, " is in the line of fire.");
  if (!IsInArc(view, firer, *longest, view.At(target))) return "It is outside the weapon's arc.";
  if (!weapon.direct && weapon.indirect_from && range < *weapon.indirect_from)
    return absl::StrCat("It is inside the least range of ", InInches(*weapon.indirect_from), ".");
  if (weapon.indirect_from && IsBunker(view, target.now.spot))
    return "Indirect fire cannot hurt troops in a bunker.";
  return "No weapon bears on it from here.";
}

}  // namespace

std::string WhyNotTarget(const View& view, const Task& task, Action action) {
  if (action == Say(Word::kHoldFire)) return "A Fire order must shoot at something.";
  if (IsWord(action)) return "";
  const Piece firer = view.piece(task.unit);
  return WhyNotShoot(view, firer, view.piece(ToUnit(task.side, action)),
                     firer.unit.weapon_groups[task.amount]);
}

}  // namespace ortona
