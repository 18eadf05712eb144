// The part of an `Appraisal` that weighs the danger and the shots of a unit at many sites.

#include <algorithm>

#include "agents/features/appraisal.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/assault/assault.h"

namespace ortona {
namespace {

// Roughly what a shell costs a unit beside its token, and a barrage one in its reach.
constexpr ExpectedDamage kNearToken{.loss = 0.05F, .pins = 0.4F};
constexpr ExpectedDamage kUnderBarrage{.loss = 0.07F, .pins = 1.2F};
constexpr ExpectedDamage kOnCharge{.loss = 0.25F, .pins = 1.2F};
constexpr Length kUsualDrift = Inches(2);

ORTONA_INLINE void AddTo(SiteValues& values, int first, FloatPack more) {
  Store(Load(&values[first]) + more, &values[first]);
}

ORTONA_INLINE GainOf<FloatPack> Select(IntPack is_first, const GainOf<FloatPack>& first,
                                       const GainOf<FloatPack>& second) {
  return {is_first ? first.material : second.material, is_first ? first.mission : second.mission,
          is_first ? first.pinning : second.pinning};
}

}  // namespace

// Takes the enemies one at a time. The unit on its own spot is in all its places.
class Appraisal::Weighing {
 public:
  ORTONA_INLINE Weighing(const Appraisal& appraisal, const Piece& piece, const Sites& sites,
                         const ShotsWanted& wanted, SiteOutlook& outlook)
      : appraisal_(appraisal),
        view_(appraisal.view_),
        piece_(piece),
        sites_(sites),
        wanted_(wanted),
        outlook_(outlook),
        standing_(Ordered(piece.now, Order::kNone)),
        firing_(Ordered(piece.now, Order::kFire)) {
    for (SiteValues* values :
         {&outlook.danger_now, &outlook.danger_later, &outlook.assault_danger, &outlook.next_shot})
      Fill(sites, 0, *values);
    for (int volley = 0; volley < wanted.volleys.size(); ++volley) {
      for (int first = 0; first < sites.size(); first += kPackSize) best_[volley].Set(first, {});
    }
    if (Has(view_.state().split, piece.id))
      in_parts_ = sites.Where(
          sites.all(), [&](SpotId spot) { return spot == view_.state().units[piece.id].spot; });
    if (std::ranges::any_of(piece.unit.arms, [](const Arm& arm) { return arm.weapon.back_blast; }))
      with_back_blast_ = sites.indoors();
  }

  ORTONA_INLINE void Meet(int id) {
    const Piece enemy = view_.piece(id);
    if (CanCharge(enemy.unit)) AddAssaultDanger(enemy);
    const Duel duel(appraisal_.field_, piece_, sites_, id);
    AddFireDanger(duel, enemy);
    SiteDamage damage;
    if (wanted_.next_turn &&
        Given(duel, piece_.As(firing_), enemy, kEveryArm, wanted_.may_turn, damage)) {
      for (int first = 0; first < sites_.size(); first += kPackSize) {
        Store(Max(Load(&outlook_.next_shot[first]), GainAt(damage, first, enemy).Total()),
              &outlook_.next_shot[first]);
      }
    }
    for (int volley = 0; volley < wanted_.volleys.size(); ++volley) {
      if (Given(duel, piece_, enemy, wanted_.volleys[volley], false, damage))
        KeepBetter(damage, enemy, wanted_.volleys[volley], best_[volley]);
    }
  }

  ORTONA_INLINE void Finish() {
    for (int first = 0; first < sites_.size(); first += kPackSize) {
      GainOf<FloatPack> sum;
      for (int volley = 0; volley < wanted_.volleys.size(); ++volley)
        sum = sum + best_[volley].Get(first);
      outlook_.volleys.Set(first, sum);
    }
    for (const int site : Members(NearTokens())) {
      Danger danger{outlook_.danger_now[site], outlook_.danger_later[site]};
      appraisal_.AddTokenDanger(piece_.As(sites_.Put(piece_.now, site)), danger);
      outlook_.danger_now[site] = danger.now;
      outlook_.danger_later[site] = danger.later;
    }
  }

 private:
  ORTONA_INLINE GainOf<FloatPack> GainAt(const SiteDamage& damage, int first,
                                         const Piece& target) const {
    return appraisal_.GainFrom(Load(&damage.loss[first]), Load(&damage.pins[first]), target);
  }

  // Works out again, with `shot(site)`, those at which either unit is in several places.
  template <typename Shot>
  ORTONA_INLINE bool WithParts(SiteSet shots, const Piece& enemy, SiteDamage& damage,
                               Shot shot) const {
    const SiteSet in_parts = Has(view_.state().split, enemy.id) ? sites_.all() : in_parts_;
    if (in_parts == 0) return shots != 0;
    if (shots == 0) {
      Fill(sites_, 0, damage.loss);
      Fill(sites_, 0, damage.pins);
    }
    for (const int site : Members(in_parts)) {
      const ExpectedDamage one = shot(site);
      damage.loss[site] = one.loss;
      damage.pins[site] = one.pins;
    }
    return true;
  }
  ORTONA_INLINE bool Taken(const Duel& duel, const Piece& enemy, const Piece& target,
                           SiteDamage& damage) const {
    return WithParts(duel.ShotsTaken(enemy, target, damage), enemy, damage, [&](int site) {
      return appraisal_.DamageOn(enemy, target.As(sites_.Put(target.now, site)), kEveryArm, false);
    });
  }
  ORTONA_INLINE bool Given(const Duel& duel, const Piece& firer, const Piece& enemy, ArmSet arms,
                           bool may_turn, SiteDamage& damage) const {
    return WithParts(
        duel.ShotsGiven(firer, enemy, arms, may_turn, damage), enemy, damage, [&](int site) {
          return appraisal_.DamageOn(firer.As(sites_.Put(firer.now, site)), enemy, arms, may_turn);
        });
  }

  // An enemy that has better things to shoot at is less of a danger.
  ORTONA_INLINE FloatPack DrawnFire(const SiteDamage& damage, int first, const Piece& target,
                                    float opportunity) const {
    const FloatPack gain = GainAt(damage, first, target).Total();
    return gain > 0 ? gain * gain / (gain + opportunity) : 0;
  }

  ORTONA_INLINE void AddFireDanger(const Duel& duel, const Piece& enemy) {
    const UnitState firing = Ordered(enemy.now, Order::kFire);
    SiteDamage upright;
    if (!Taken(duel, enemy.As(firing), piece_.As(standing_), upright)) return;
    const bool is_to_act = view_.AwaitsOrder(enemy.id);
    SiteDamage prone;
    const bool is_prone =
        is_to_act && piece_.IsDown() && Taken(duel, enemy.As(firing), piece_, prone);
    const bool is_ambushed =
        enemy.now.order == Order::kAmbush &&
        (piece_.now.order == Order::kAdvance || piece_.now.order == Order::kRun);
    const float opportunity = appraisal_.Opportunity(enemy.id);
    for (int first = 0; first < sites_.size(); first += kPackSize) {
      const FloatPack drawn = DrawnFire(upright, first, piece_.As(standing_), opportunity);
      AddTo(outlook_.danger_later, first, drawn * appraisal_.chance_of_next_turn());
      if (is_prone) {
        AddTo(outlook_.danger_now, first,
              drawn == 0 ? 0 : DrawnFire(prone, first, piece_, opportunity));
      } else if (is_to_act) {
        AddTo(outlook_.danger_now, first, drawn);
      }
      if (is_ambushed) AddTo(outlook_.danger_now, first, drawn);
    }
  }

  // Within its reach, all that matters of a site is whether it is indoors.
  ORTONA_INLINE void AddAssaultDanger(const Piece& enemy) {
    const Board& board = view_.board();
    const Length reach = enemy.unit.mobility.run - board.spot(enemy.now.spot).storey * kClimb;
    const SiteSet near = reach < 0 ? 0 : sites_.Within(view_.At(enemy), reach);
    if (near == 0) return;
    const SiteSet rooms = enemy.unit.type == UnitType::kInfantry ? near & sites_.indoors() : 0;
    const SiteSet indoors = sites_.Where(rooms, [&](SpotId spot) {
      const Length left = reach - board.spot(spot).storey * kClimb;
      return left >= 0 && Within(view_.At(enemy), board.At(spot), left);
    });
    for (const SiteSet alike : {near & ~sites_.indoors(), indoors}) {
      if (alike == 0) continue;
      const float danger =
          appraisal_.AssaultDanger(enemy, piece_.As(sites_.Put(piece_.now, Lowest(alike))));
      for (int first = 0; first < sites_.size(); first += kPackSize) {
        const FloatPack worst = Load(&outlook_.assault_danger[first]);
        Store(MaskOf(alike >> first) ? Max(worst, danger) : worst, &outlook_.assault_danger[first]);
      }
    }
  }

  ORTONA_INLINE void KeepBetter(const SiteDamage& damage, const Piece& enemy, ArmSet arms,
                                SiteGains& best) const {
    for (int first = 0; first < sites_.size(); first += kPackSize) {
      GainOf<FloatPack> gain = GainAt(damage, first, enemy);
      for (const int lane : Members(static_cast<uint8_t>(with_back_blast_ >> first))) {
        if (gain.Total()[lane] <= 0) continue;
        const Gain cost =
            appraisal_.BackBlastCost(piece_.As(sites_.Put(piece_.now, first + lane)), arms);
        gain.material[lane] -= cost.material;
        gain.mission[lane] -= cost.mission;
        gain.pinning[lane] -= cost.pinning;
      }
      best.Set(first, Select(gain.Total() > best.Get(first).Total(), gain, best.Get(first)));
    }
  }

  ORTONA_INLINE SiteSet NearTokens() const {
    SiteSet near = 0;
    for (const Token& token : view_.state().placed_tokens()) {
      if (token.kind != TokenKind::kSmoke)
        near |= sites_.Within(token.at.point(),
                              token.radius() + kUsualDrift + view_.rules().tokens.unit_radius);
    }
    return near;
  }

  const Appraisal& appraisal_;
  const View& view_;
  const Piece& piece_;
  const Sites& sites_;
  const ShotsWanted& wanted_;
  SiteOutlook& outlook_;
  UnitState standing_;
  UnitState firing_;
  SiteSet in_parts_ = 0;
  SiteSet with_back_blast_ = 0;
  std::array<SiteGains, kMaxArmsPerUnit + 1> best_;  // By volley.
};

ORTONA_WIDE void Appraisal::Weigh(const Piece& piece, const Sites& sites, const ShotsWanted& wanted,
                                  SiteOutlook& outlook) const {
  Weighing weighing(*this, piece, sites, wanted, outlook);
  for (const int id : Members(view_.Enemies(piece))) weighing.Meet(id);
  weighing.Finish();
}

Danger Appraisal::DangerTo(const Piece& piece) const {
  Sites sites(view_);
  sites.Add(piece.now.spot, piece.now.facing);
  SiteOutlook outlook;
  Weigh(piece, sites, {}, outlook);
  return {outlook.danger_now[0], outlook.danger_later[0], outlook.assault_danger[0]};
}

float Appraisal::AssaultDanger(const Piece& enemy, const Piece& piece) const {
  const AssaultEstimate estimate =
      EstimateAssault(view_, enemy, piece, InitiativeAgainst(view_.rules(), view_.IsInside(piece)));
  const float profit = GainFrom({.loss = estimate.defender_loss}, piece).Total() -
                       GainFrom({.loss = estimate.attacker_loss}, enemy).Total();
  return std::max(0.0F, profit) * (view_.AwaitsOrder(enemy.id) ? 1 : chance_of_next_turn() / 2);
}

void Appraisal::AddTokenDanger(const Piece& piece, Danger& danger) const {
  for (const Token& token : view_.state().placed_tokens()) {
    const bool is_blast = token.kind == TokenKind::kBlast;
    if (token.kind == TokenKind::kSmoke || !IsUnder(view_, piece.now.spot, token.at.point(),
                                                    token.radius() + (is_blast ? kUsualDrift : 0)))
      continue;
    if (is_blast) {
      // Its own guns can hold their fire, but then they lose the shot.
      danger.now +=
          GainFrom(kNearToken, piece).Total() * (SideOf(token.unit) == piece.side() ? 0.5F : 1);
    } else if (token.kind == TokenKind::kBarrage) {
      danger.now += GainFrom(kUnderBarrage, piece).Total() * chance_of_next_turn();
    } else if (token.kind == TokenKind::kAirStrike) {
      // Its target cannot get away from it.
      if (token.target != piece.id) danger.now += PinCost(piece) * chance_of_next_turn() / 2;
    } else if (token.kind == TokenKind::kCharge) {
      if (SideOf(token.unit) != piece.side()) danger.later += GainFrom(kOnCharge, piece).Total();
    } else if (token.kind == TokenKind::kGas && piece.unit.type == UnitType::kInfantry) {
      danger.later += PinCost(piece) / 2;
    }
  }
}

}  // namespace ortona
