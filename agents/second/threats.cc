#include "agents/second/threats.h"

#include <algorithm>

#include "agents/features/gunnery.h"
#include "env/rules/artillery/ordnance.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/assault/assault.h"

namespace ortona {
namespace {

void AddShelling(const Appraisal& appraisal, Threats& threats) {
  using enum ThreatColumn;
  const View& view = appraisal.view();
  for (const Token& token : view.state().placed_tokens()) {
    const bool is_blast = token.kind == TokenKind::kBlast;
    if (!(is_blast ? view.IsOnTable(token.unit) : token.kind == TokenKind::kBarrage)) continue;
    const Piece firer = view.piece(token.unit);
    const int arm = is_blast ? Lowest(firer.unit.ordnance) : kBarrageArm;
    const Length radius = RadiusOfShell(view.rules(), firer, arm);
    for (const int id : Members(view.state().on_table)) {
      const float chance = ChanceToLandOn(view.At(id), token.at.point(), radius);
      if (chance == 0) continue;
      const float gain =
          kGainScale * chance * GainOfShell(appraisal, firer, arm, view.piece(id), false).Total();
      const bool is_friend = SideOf(id) == firer.side();
      threats[firer.id][Index(kShellGain)] += is_friend ? -gain : gain;
      threats[id][Index(kShellDanger)] += is_friend ? 0 : gain;
    }
  }
  for (const int id : Members(YetToLay(view))) threats[id][Index(kIsYetToLay)] = 1;
}

}  // namespace

float ProfitOfCharge(const PlaceWriter& places, const Piece& charger, const Piece& target) {
  const View& view = places.appraisal().view();
  const auto [lost, won] = EstimateAssault(view, charger, target,
                                           InitiativeAgainst(view.rules(), view.IsInside(target)));
  return places.GainInAssault(won, target) - places.GainInAssault(lost, charger);
}

Threats ThreatsIn(const PlaceWriter& places, const Crossfire& crossfire, const Sallies& sallies) {
  using enum ThreatColumn;
  const View& view = places.appraisal().view();
  Threats threats{};
  const auto row_of = [&](int unit) { return Row<ThreatColumn>(threats[unit].data()); };
  const auto raise = [](float& cell, float value) { cell = std::max(cell, value); };
  for (const int id : Members(view.state().on_table)) {
    const Piece piece = view.piece(id);
    const Row<ThreatColumn> own = row_of(id);
    const bool is_to_act = Has(places.to_act(), id);
    std::array<float, kMaxUnits> gains;
    float squares = 1e-6F;
    for (const int enemy : Members(view.Enemies(piece))) {
      const Piece target = view.piece(enemy);
      const Row<ThreatColumn> its = row_of(enemy);
      const Sallies::Sally& sally = sallies.Of(id, enemy);
      const auto gain_of = [&](const ExpectedDamage& damage) {
        return damage.loss + damage.pins > 0 ? places.GainOf(damage, target) : 0;
      };
      const float fire =
          Has(crossfire.EngagedWith(id), enemy) ? gain_of(crossfire.Shot(id, enemy)) : 0;
      const float advance = gain_of(sally.shot);
      const float charge = sally.may_charge ? ProfitOfCharge(places, piece, target) / 2 : 0;
      raise(own[kSallyGain], advance);
      raise(own[kChargeGain], charge);
      raise(its[kChargeDanger], charge);
      if (is_to_act) raise(its[kChargeDangerNow], charge);
      its[kSallyDanger] += std::max(0.0F, advance - fire) / 2;
      its[kSallyDangerNow] += is_to_act ? std::max(0.0F, advance - fire) / 2 : 0;
      own[kHunts] += sally.at_will.loss * places.worth(enemy) / 2;
      its[kHunted] += sally.at_will.loss / 2;
      gains[enemy] = std::max({0.0F, fire, advance, 2 * charge});
      raise(own[kBestAttack], gains[enemy] / 2);
      squares += gains[enemy] * gains[enemy];
    }
    own[kBestAttackNow] = is_to_act ? own[kBestAttack] : 0;
    // It shares itself out among its targets, mostly to the best.
    for (const int enemy : Members(own[kBestAttack] > 0 ? view.Enemies(piece) : 0)) {
      const float drawn = gains[enemy] * gains[enemy] * gains[enemy] / squares / 2;
      row_of(enemy)[kFocus] += drawn;
      row_of(enemy)[kFocusNow] += is_to_act ? drawn : 0;
    }
  }
  AddShelling(places.appraisal(), threats);
  return threats;
}

float Perils::SallyOf(const Piece& firer, const Piece& target, Cover cover) const {
  const UnitState advanced = Ordered(firer.now, Order::kAdvance);
  return places_.GainOf(
      ShotInSight(field_, firer.As(advanced), target, firer.unit.longest_range / 2, cover), target);
}

void Perils::Write(SpotId spot, const Exchange& exchange, Row<OptionColumn> row) {
  using enum OptionColumn;
  const View& view = field_.view();
  const Board& board = view.board();
  const Point at = board.At(spot);
  const Cover cover = CoverOfLevel(view.rules(), board.CoverAt(spot, view.state().terrain));
  UnitState moved = piece_.now;
  moved.spot = spot;
  const auto once = [](std::optional<float>& cell, auto work_out) {
    if (!cell) cell = work_out();
    return *cell;
  };
  const auto is_within_sally = [&](const Piece& firer, const Piece& enemy) {
    return Within(at, view.At(enemy), firer.unit.longest_range + firer.unit.mobility.advance);
  };
  for (const int id : Members(view.Enemies(piece_))) {
    const Piece enemy = view.piece(id);
    const int number = id % kMaxUnitsPerSide;
    Known& known = known_[number];
    const float now = Has(places_.to_act(), id) ? 1 : 0;
    if (Has(exchange.takes, number)) {
      const float gain = std::max(1e-6F, places_.GainOf(exchange.taken[number], piece_) / 2);
      const float drawn =
          gain * gain / (gain + ThreatOf(scene_, cast_, id, ThreatColumn::kBestAttack));
      row[kDrawnFire] += 2 * drawn;
      row[kDrawnFireNow] += 2 * drawn * now;
    } else if (is_within_sally(enemy, enemy)) {
      const float gain =
          once(known.sally_at_it[Index(cover)], [&] { return SallyOf(enemy, piece_, cover); });
      row[kLurkingDanger] += gain / 4;
      row[kLurkingDangerNow] += gain / 4 * now;
    }
    if (is_within_sally(piece_, enemy)) {
      row[kNextSally] =
          std::max(row[kNextSally],
                   once(known.own_sally, [&] { return SallyOf(piece_, enemy, Cover::kSoft); }));
    }
    if (IsWithinCharge(view, enemy, spot)) {
      const float profit = once(known.charge_at_it[board.IsRoom(spot) ? 1 : 0],
                                [&] { return ProfitOfCharge(places_, enemy, piece_.As(moved)); });
      row[kOpenToCharge] = std::max(row[kOpenToCharge], profit / 2);
      row[kOpenToChargeNow] = std::max(row[kOpenToChargeNow], profit / 2 * now);
    }
    if (CanCharge(piece_.unit) && Within(at, view.At(enemy), piece_.unit.mobility.run)) {
      row[kNextCharge] =
          std::max(row[kNextCharge], once(known.own_charge, [&] {
                                       return ProfitOfCharge(places_, piece_.As(moved), enemy);
                                     }) / 2);
    }
  }
}

}  // namespace ortona
