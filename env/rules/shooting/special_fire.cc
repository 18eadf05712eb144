#include "env/rules/shooting/special_fire.h"

#include "env/rules/artillery/adjusting.h"
#include "env/rules/artillery/barrage.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/artillery/smoke.h"
#include "env/rules/shooting/breaches.h"

namespace ortona {

WordSet SpecialShots(const View& view, const Piece& firer, int volley) {
  WordSet words = 0;
  const auto offer = [&](Word word) { Insert(words, Index(word)); };
  if (volley == 0 && CanCallBarrage(view, firer)) offer(Word::kBarrage);
  if (volley == 0 && firer.unit.has_radio && HasTokenToAdjust(view, firer.side()))
    offer(Word::kAdjust);
  if (!view.IsManned(firer)) return words;

  const ArmSet arms = firer.unit.weapon_groups[volley];
  const ArmSet breaching = BreachingArm(view, firer, arms);
  if (breaching != 0 && HasWallToShoot(view, firer, firer.unit.arms[Lowest(breaching)]))
    offer(Word::kBreach);
  if (const ArmSet gun = GunReadyToFire(view, firer, arms); gun != 0) {
    const Weapon& weapon = firer.unit.arms[Lowest(gun)].weapon;
    offer(Word::kShell);
    if (weapon.smoke > 0) offer(Word::kSmoke);
    if (weapon.gas) offer(Word::kGas);
  } else if (SmokeLayer(view, firer, arms) != 0) {
    offer(Word::kSmoke);
  }
  return words;
}

void BeginSpecialShot(Referee& referee, const Piece& firer, int volley, Word word) {
  const ArmSet arms = firer.unit.weapon_groups[volley];
  referee.edit().shooting.has_fired = 1;
  if (word == Word::kBarrage) return referee.Push(TaskKind::kBarrage, firer.id);
  if (word == Word::kAdjust) return referee.Push(TaskKind::kAdjust, firer.id, kNoUnit, 1);
  if (word == Word::kBreach)
    return referee.Push(TaskKind::kWall, firer.id, kNoUnit, 0, BreachingArm(referee, firer, arms));
  if (const ArmSet gun = GunReadyToFire(referee, firer, arms); gun != 0) {
    const TokenKind cloud = word == Word::kGas ? TokenKind::kGas : TokenKind::kSmoke;
    return FireOrdnance(referee, firer, gun, word == Word::kShell ? TokenKind::kBlast : cloud);
  }
  const ArmSet layer = SmokeLayer(referee, firer, arms);
  referee.Push(TaskKind::kSmoke, firer.id, kNoUnit,
               Count(firer.Carriers(firer.unit.arms[Lowest(layer)])), layer);
}

}  // namespace ortona
