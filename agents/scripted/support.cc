#include "agents/scripted/support.h"

#include <algorithm>

#include "agents/features/bombing.h"
#include "agents/features/gunnery.h"
#include "agents/scripted/placement.h"
#include "env/rules/artillery/air_strike.h"
#include "env/rules/artillery/barrage.h"
#include "env/rules/artillery/demolition.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/artillery/smoke.h"
#include "env/rules/kernel/tokens.h"
#include "env/rules/shooting/breaches.h"

namespace ortona {
namespace {

// A barrage is kept until it is worth this much.
constexpr float kBarrageWorth = 0.25F;
// The chance that a barrage falls where and when it is wanted.
constexpr float kOnTime = 0.65F;
// The chance that a cloud is still in place in the next turn, and that it lands there by token.
constexpr float kSmokeStays = 0.5F;
constexpr float kLandsTrue = 0.4F;
// The share of its worth that a cloud keeps once the opponent has moved it.
constexpr float kStraySmokeWorth = 0.15F;
// An air strike is kept until it is worth this much.
constexpr float kAirStrikeWorth = 0.3F;
// The chance that a unit which has laid a charge gets to set it off.
constexpr float kGetsAway = 0.7F;
// What a charge on an objective is worth, with an enemy this near to it.
constexpr float kTrapWorth = 0.05F;
constexpr Length kTrapRange = Inches(18);

// The best of `worth(point)` over the enemy's spots that the firer can aim at.
template <typename Worth>
Gain BestOnEnemies(const View& view, const Piece& firer, const FieldOfFire& field, Worth worth) {
  Gain best;
  for (const int id : Members(view.Enemies(firer))) {
    if (!Covers(view, firer, field, view.At(id))) continue;
    if (field.needs_sight && !view.Look(firer.now.spot, view.piece(id).now.spot).visible())
      continue;
    if (field.needs_lane && !HasLane(view, firer, view.piece(id).now.spot)) continue;
    const Gain gain = worth(view.At(id));
    if (gain.Total() > best.Total()) best = gain;
  }
  return best;
}

// Calls `visit(point)` for each blast token that the gun can fire at.
template <typename Visit>
void ForEachToken(const View& view, const Piece& firer, const Arm& gun, Visit visit) {
  for (const Token& token : view.state().placed_tokens()) {
    if (IsBlastTokenOf(token, firer.side()) &&
        Covers(view, firer, IndirectField(view.rules(), gun), token.at.point()))
      visit(token.at.point());
  }
}

Gain GainOfFiring(const Appraisal& appraisal, const Piece& firer, int arm, bool is_gas) {
  const View& view = appraisal.view();
  const Arm& gun = firer.unit.arms[arm];
  const bool is_direct = !FiresIndirectly(view, firer, gun);
  Gunnery gunnery(appraisal, firer, arm, is_direct, false);
  if (is_gas) gunnery.LoadGas(firer, arm);
  const int guns = Count(firer.Carriers(gun));
  if (is_direct) {
    const auto worth = [&](Point at) { return gunnery.Landing(at); };
    return BestOnEnemies(view, firer, DirectField(gun), worth) *
           static_cast<float>(is_gas ? 1 : guns);
  }
  FixedList<Gain, kMaxTokens> gains;
  ForEachToken(view, firer, gun, [&](Point token) { gains.push_back(gunnery.Adjusted(token)); });
  std::ranges::sort(gains, std::greater(), &Gain::Total);
  Gain total;
  for (int shot = 0; shot < std::min(guns, gains.size()); ++shot) total = total + gains[shot];
  return total;
}

// Calls `visit(spot)` for a cloud just in front of each enemy who has a shot, where it does most.
template <typename Visit>
void ForEachScreen(const Appraisal& appraisal, const Piece& firer, const FieldOfFire& field,
                   int across, Visit visit) {
  const View& view = appraisal.view();
  for (const int id : Members(view.Enemies(firer))) {
    if (appraisal.Opportunity(id) == 0) continue;
    const Facing front = NearestFacing(BearingOfEnemy(view, SideOf(id), view.At(id)));
    const SpotId spot = view.board().NearestLatticeSpot(
        view.At(id) + Toward(front, Inches(across) / 2 + 3 * kInch / 2));
    if (CanAimAt(view, firer, field, spot)) visit(spot);
  }
}

float WorthOfSmokeBarrage(const Appraisal& appraisal, const Piece& observer) {
  const View& view = appraisal.view();
  const int across = BarrageAcross(view.rules(), TokenKind::kSmokeBarrage);
  float best = 0;
  ForEachScreen(appraisal, observer, {.needs_sight = true}, across, [&](SpotId spot) {
    best = std::max(best,
                    WorthOfSmoke(appraisal, observer.side(), view.board().At(spot), across, true));
  });
  return best;
}

Gain BestAirStrike(const Appraisal& appraisal, const Piece& observer) {
  Gain best;
  for (const int id : Members(TargetsFromTheAir(appraisal.view(), observer))) {
    const Gain gain = GainOfAirStrike(appraisal, observer, id);
    if (gain.Total() > best.Total()) best = gain;
  }
  return best;
}

Factors BestCharge(const Appraisal& appraisal, const Piece& piece) {
  const auto worth = [](const Factors& factors) {
    using enum Factor;
    return factors[kDamage] + factors[kMissionDamage] + factors[kPinning] + factors[kPreference];
  };
  ActionList spots;
  ListChargeSpots(appraisal.view(), piece, spots);
  Factors best;
  for (const Action spot : spots) {
    const Factors factors = FactorsOfLayingCharge(appraisal, piece, ToSpot(spot));
    if (worth(factors) > worth(best)) best = factors;
  }
  return best;
}

float WorthOfLayingSmoke(const Appraisal& appraisal, const Piece& firer, ArmSet arms) {
  const View& view = appraisal.view();
  const ArmSet ordnance = GunReadyToFire(view, firer, arms);
  const int arm = Lowest(ordnance != 0 ? ordnance : SmokeLayer(view, firer, arms));
  const Arm& gun = firer.unit.arms[arm];
  float best = 0;
  const auto consider = [&](Point at, float chance) {
    best = std::max(best, chance * WorthOfSmoke(appraisal, firer.side(), at, gun.weapon.smoke));
  };
  if (ordnance != 0 && FiresIndirectly(view, firer, gun)) {
    ForEachToken(view, firer, gun, [&](Point token) { consider(token, kLandsTrue); });
    return best;
  }
  const FieldOfFire field = ordnance != 0 ? DirectField(gun) : SmokeField(view, firer, gun);
  ForEachScreen(appraisal, firer, field, gun.weapon.smoke, [&](SpotId spot) {
    float chance = 1;
    if (ordnance == 0 && SmokeStray(view.rules()) > 0) {
      const float hits =
          static_cast<float>(ChanceToHit(PlanSmoke(view, firer, arm, spot).hit)) / kCertain;
      chance = hits + (1 - hits) * kStraySmokeWorth;
    }
    consider(view.board().At(spot), chance);
  });
  return best;
}

Factors BestBreach(const Appraisal& appraisal, const Piece& firer, int arm) {
  const View& view = appraisal.view();
  Factors best;
  const auto worth = [](const Factors& factors) {
    return factors[Factor::kOpportunity] + factors[Factor::kPreference];
  };
  for (const int id : Members(view.Enemies(firer))) {
    for (const Group& group : view.GroupsOf(view.piece(id))) {
      if (!view.board().IsRoom(group.spot)) continue;
      for (const int wall : view.board().RoomAt(group.spot).openings) {
        if (!CanShootAtWall(view, firer, firer.unit.arms[arm], wall)) continue;
        const Factors factors = FactorsOfBreach(appraisal, firer, arm, wall);
        if (worth(factors) > worth(best)) best = factors;
      }
    }
  }
  return best;
}

Gain BestAdjustment(const Appraisal& appraisal, const Piece& piece) {
  const View& view = appraisal.view();
  Gain best;
  for (const Token& token : view.state().placed_tokens()) {
    if (!IsBlastTokenOf(token, piece.side())) continue;
    const Gain gain = GainOfAdjusting(
        appraisal, piece, false, view.board().NearestLatticeSpot(token.at.point()), std::nullopt);
    if (gain.Total() > best.Total()) best = gain;
  }
  return best;
}

}  // namespace

Factors FactorsOfSpecialShot(const Appraisal& appraisal, const Piece& firer, int volley,
                             Word word) {
  const View& view = appraisal.view();
  const ArmSet arms = firer.unit.weapon_groups[volley];
  if (word == Word::kBreach)
    return BestBreach(appraisal, firer, Lowest(BreachingArm(view, firer, arms)));
  Factors factors;
  if (word == Word::kSmoke) {
    factors[Factor::kScreening] = WorthOfLayingSmoke(appraisal, firer, arms);
  } else if (word == Word::kAdjust) {
    AddGain(BestAdjustment(appraisal, firer), factors);
  } else if (word == Word::kLayCharge) {
    factors = BestCharge(appraisal, firer);
  } else if (word == Word::kAirStrike) {
    AddGain(BestAirStrike(appraisal, firer), factors);
    factors[Factor::kPreference] = -kAirStrikeWorth * appraisal.future() * appraisal.future();
  } else if (word == Word::kSmokeBarrage) {
    factors[Factor::kScreening] = kOnTime * WorthOfSmokeBarrage(appraisal, firer);
    factors[Factor::kPreference] = -kBarrageWorth * appraisal.future() * appraisal.future();
  } else if (word == Word::kBarrage) {
    const Gunnery gunnery(appraisal, firer, kBarrageArm, false, true);
    const Gain gain = BestOnEnemies(view, firer, {.needs_sight = true},
                                    [&](Point at) { return gunnery.Landing(at); });
    AddGain(gain * (kOnTime * appraisal.chance_of_next_turn()), factors);
    factors[Factor::kPreference] = -kBarrageWorth * appraisal.future() * appraisal.future();
  } else {
    AddGain(GainOfFiring(appraisal, firer, Lowest(GunReadyToFire(view, firer, arms)),
                         word == Word::kGas),
            factors);
  }
  // None of these is worth doing for its own sake.
  factors[Factor::kPreference] -= 0.005F;
  return factors;
}

Factors FactorsOfLaying(const Appraisal& appraisal, const Piece& firer, bool indirect) {
  const View& view = appraisal.view();
  const Arm& gun = firer.unit.MainGun();
  const Gunnery gunnery(appraisal, firer, Lowest(firer.unit.ordnance), !indirect, true);
  const auto worth = [&](Point at) { return indirect ? gunnery.AtToken(at) : gunnery.Landing(at); };
  Factors factors;
  AddGain(BestOnEnemies(view, firer, indirect ? IndirectField(view.rules(), gun) : DirectField(gun),
                        worth),
          factors);
  return factors;
}

Gain GainOfAirStrike(const Appraisal& appraisal, const Piece& observer, int target) {
  const View& view = appraisal.view();
  return GainOfAirAttack(appraisal, observer, view.piece(target)) *
         (kOnTime * appraisal.chance_of_next_turn() * ChanceToGetThrough(view, observer, target));
}

Factors FactorsOfLayingCharge(const Appraisal& appraisal, const Piece& piece, SpotId spot) {
  const View& view = appraisal.view();
  Factors factors;
  AddGain(
      GainOfCharge(appraisal, piece, spot, true) * (kGetsAway * appraisal.chance_of_next_turn()),
      factors);
  for (const int id : Members(view.game().ObjectivesAt(spot) != 0 ? view.Enemies(piece) : 0)) {
    const float way = static_cast<float>(Distance(view.At(id), view.board().At(spot))) / kTrapRange;
    factors[Factor::kPreference] =
        std::max(factors[Factor::kPreference], kTrapWorth * (1 - way) * appraisal.future());
  }
  return factors;
}

void AddChargeFactors(const Appraisal& appraisal, const Piece& piece, const Piece& moved,
                      Factors& factors) {
  if (!piece.now.Is(Status::kChargeLaid)) {
    const Factors laying = BestCharge(appraisal, moved);
    factors[Factor::kOpportunity] = std::max(
        factors[Factor::kOpportunity], laying[Factor::kDamage] + laying[Factor::kMissionDamage]);
  } else if (moved.now.order == Order::kRun) {
    AddGain(GainOfDetonating(appraisal, piece, moved.now.spot), factors);
  }
}

float WorthOfSmoke(const Appraisal& appraisal, Side side, Point at, int across, bool later) {
  const View& view = appraisal.view();
  const Length radius = Inches(across) / 2;
  float worth = 0;
  for (const int firer : Members(view.state().on_table)) {
    const float best = appraisal.Opportunity(firer);
    if (best == 0) continue;
    float left = 0;
    for (const int target : Members(appraisal.TargetsWorthAShot(firer))) {
      const float shot = appraisal.Opportunity(firer, target);
      if (shot <= left) continue;
      const Segment ray{view.At(firer), view.At(target)};
      const bool is_at_an_end = Within(ray.from, at, radius) || Within(ray.to, at, radius);
      if (is_at_an_end || !ray.PassesWithin(at, radius))
        left = std::max(left, is_at_an_end ? 0.8F * shot : shot);
    }
    const float now = view.AwaitsOrder(firer) ? 1 : 0;
    const float shots = later ? appraisal.chance_of_next_turn()
                              : now + kSmokeStays * appraisal.chance_of_next_turn();
    worth += (SideOf(firer) == side ? -shots : shots) * (best - left);
  }
  return worth;
}

// A breach shows enemies who were out of sight, and lets friends in past their barricades.
Factors FactorsOfBreach(const Appraisal& appraisal, const Piece& firer, int arm, int wall) {
  const View& view = appraisal.view();
  const Opening& point = view.board().opening(wall);
  const SpotId room = view.board().RoomSpot(point.room);
  const Length range = Distance(view.At(firer), point.at);
  const float hits =
      static_cast<float>(ChanceToHit(PlanWallShot(view.rules(), firer, arm, range).hit)) / kCertain;
  const bool is_fortified =
      std::ranges::any_of(view.board().RoomAt(room).openings, [&](int opening) {
        return view.state().terrain.Defends(view.game().map(), opening, point.room);
      });
  Factors factors;
  for (const int id :
       Members(view.UnitsWhere([&](SpotId spot) { return spot == room; }) & view.Enemies(firer))) {
    const Piece enemy = view.piece(id);
    if (!view.Look(firer.now.spot, room).visible()) {
      const Situation exposed{.range = range, .cover = Cover::kHard, .target_inside = true};
      const ExpectedDamage damage =
          appraisal.estimator().Shoot(firer, enemy, exposed, firer.unit.AllArms());
      factors[Factor::kOpportunity] +=
          2 * hits * appraisal.GainFrom(damage, enemy).Total() * appraisal.chance_of_next_turn();
    }
    if (!is_fortified || view.board().Doorstep(wall) == kNoSpot) continue;
    for (const int own : Members(view.OnTable(firer.side()))) {
      const Piece stormer = view.piece(own);
      if (stormer.unit.type != UnitType::kInfantry || stormer.strength() < enemy.strength() ||
          !Within(view.At(own), point.at, stormer.unit.mobility.run))
        continue;
      factors[Factor::kPreference] = hits * appraisal.GainFrom({.loss = 0.15F}, enemy).Total();
    }
  }
  return factors;
}

Gain GainOfAdjusting(const Appraisal& appraisal, const Piece& piece, bool is_own_gun, SpotId token,
                     std::optional<Point> to) {
  const View& view = appraisal.view();
  const Point from = view.board().At(token);
  const UnitId gunner =
      is_own_gun ? piece.id : view.state().tokens[BlastTokenAt(view, piece.side(), token)].unit;
  const Piece firer = view.piece(gunner);
  if (firer.unit.ordnance == 0 || (!is_own_gun && !view.AwaitsOrder(gunner))) return {};
  const FieldOfFire field = IndirectField(view.rules(), firer.unit.MainGun());
  if (!Covers(view, firer, field, to.value_or(from))) return {.material = to ? -1.0F : 0};
  Gunnery gunnery(appraisal, firer, Lowest(firer.unit.ordnance), false, false);
  if (view.state().shooting.round == TokenKind::kGas)
    gunnery.LoadGas(firer, Lowest(firer.unit.ordnance));
  const Gain after = to ? gunnery.AtToken(*to) : gunnery.Adjusted(from);
  // The gun will make one adjustment of its own, so a radio's counts for less.
  return (after + gunnery.AtToken(from) * -1) * (is_own_gun ? 1 : 0.6F);
}

}  // namespace ortona
