#include "agents/features/duel.h"

#include <cstring>

#include "env/rules/shooting/ranging.h"

namespace ortona {
namespace {

// As `QuartersOff`.
ORTONA_INLINE IntPack QuartersOffAll(IntPack ahead, IntPack leftward) {
  return -(ahead < Abs(leftward)) - (ahead < -Abs(leftward));
}

ORTONA_INLINE IntPack Widened(const uint8_t* bytes) {
  IntPack pack;
#pragma GCC unroll 8
  for (int lane = 0; lane < kPackSize; ++lane) pack[lane] = bytes[lane];
  return pack;
}

}  // namespace

void Battlefield::ListTroops() const {
  int& size = troops_.size = 0;
  const auto add = [&](int unit, Point at, Length radius) {
    troops_.x[size] = at.x;
    troops_.y[size] = at.y;
    troops_.radius[size] = radius - 1;
    troops_.unit[size++] = unit;
  };
  const UnitSet troops = view_.state().on_table & ~view_.game().vehicles();
  for (const int id : Members(view_.rules().footprints ? troops : 0)) {
    const Piece piece = view_.piece(id);
    for (const Group& group : view_.GroupsOf(piece)) {
      if (const Length radius = RadiusOf(view_, piece, group); radius > 0)
        add(id, view_.board().At(group.spot), radius);
    }
  }
  while (size % kPackSize != 0) add(kNoUnit, {}, 0);
}

ORTONA_INLINE void Duel::Look(SiteSet wanted) {
  const View& view = field_.view();
  const Board& board = view.board();
  const TerrainChanges& terrain = view.state().terrain;
  const SpotId from = enemy_.now.spot;
  for (int first = 0; first < sites_.size(); first += kPackSize) {
    for (auto& sights : sight_) std::memset(&sights[first], 0, kPackSize);
  }
  visible_ = board.LookAround(from, sites_.spots(), wanted,
                              sites_.bounds().With({board.At(from), board.At(from)}), terrain,
                              sight_[0].data());
  for (const int site : Members(visible_ & given_.possible))
    sight_[1][site] = board.PackedLookAt(from, sites_.spot(site), terrain);
}

ORTONA_INLINE void Duel::LookThroughSmoke() {
  const View& view = field_.view();
  const Point from = view.At(enemy_);
  SiteSet near = 0;  // Those whose whole lines come near a cloud.
  for (const auto& [centre, radius] : field_.clouds()) {
    for (int first = 0; first < sites_.size(); first += kPackSize) {
      const IntPack aside = (sites_.x(first) - from.x) * (centre.y - from.y) -
                            (sites_.y(first) - from.y) * (centre.x - from.x);
      near |= SiteSet{BitsOf(Abs(aside) <= radius * Load(&ranges_[first]))} << first;
    }
  }
  for (const int site : Members(near & visible_)) {
    const Sight through = view.ThroughSmoke({.views = 1}, {from, sites_.At(site)});
    if (Sight::Unpack(sight_[0][site]).is_next_door) continue;
    for (auto& sights : sight_) {
      Sight sight = Sight::Unpack(sights[site]);
      sight.cover = std::max(sight.cover, through.cover);
      sights[site] = through.visible() ? sight.Pack() : 0;
    }
    if (!through.visible()) Erase(visible_, site);
  }
}

ORTONA_INLINE void Duel::FindBlocked(UnitId unit) {
  const Point from = field_.view().At(enemy_);
  const Battlefield::Troops& troops = field_.troops();
  // Every ray keeps within `spread` of the one to the middle of the sites.
  const Point along = sites_.bounds().Centre() - from;
  const Length length = Distance({}, along);
  const Length spread = Distance({}, sites_.bounds().Size()) / 2 + 3;
  for (int some = 0; some < troops.size; some += kPackSize) {
    const IntPack east = Load(&troops.x[some]) - from.x;
    const IntPack north = Load(&troops.y[some]) - from.y;
    const IntPack ids = Load(&troops.unit[some]);
    const IntPack radii = Load(&troops.radius[some]);
    const IntPack margin = (radii + spread) * length;
    const IntPack ahead = east * along.x + north * along.y;
    const IntPack is_close = (Abs(along.x * north - along.y * east) <= margin) &
                             (ahead >= -margin) & (ahead <= Dot(along, along) + margin) &
                             (ids != unit) & (ids != enemy_.id) & (ids != kNoUnit);
    for (const int lane : Members(BitsOf(is_close))) {
      const int index = some + lane;
      const Point centre{troops.x[index], troops.y[index]};
      const Length radius = troops.radius[index];
      SiteSet blocked = 0;
      for (int first = 0; first < sites_.size(); first += kPackSize) {
        blocked |=
            SiteSet{RaysThroughCircles(sites_.x(first) - from.x, sites_.y(first) - from.y,
                                       Load(&ranges_[first]), IntPack{} + (centre.x - from.x),
                                       IntPack{} + (centre.y - from.y), IntPack{} + radius)}
            << first;
      }
      if (SideOf(troops.unit[index]) != enemy_.side()) {
        if (blocked != 0) given_.blocked |= blocked & ~sites_.Within(centre, radius);
      } else if (!Within(from, centre, radius)) {
        taken_.blocked |= blocked;
      }
    }
  }
}

SiteSet Duel::Spotted(const Piece& firer, const Way& way) const {
  const View& view = field_.view();
  SiteSet spotted = 0;
  for (const int id : Members(SpottersOf(view, firer))) {
    const auto sees = [&](SpotId spot) {
      return view.IsVisible(view.state().units[id].spot, spot);
    };
    if (way.is_from_sites && sees(enemy_.now.spot)) return way.possible;
    if (!way.is_from_sites) spotted |= sites_.Where(way.possible & ~visible_ & ~spotted, sees);
  }
  return spotted;
}

ORTONA_INLINE void Duel::Survey(const Piece& firer, const Piece& target, Way& way) const {
  using Code = SituationCode;
  const View& view = field_.view();
  const Board& board = view.board();
  const bool is_given = way.is_from_sites;
  const bool lobs = firer.unit.lobs;
  way.needs_survey = lobs && (firer.unit.has_launcher || firer.now.ranged_on == target.id);
  if (way.needs_survey) return;

  const SiteSet enemy_inside = view.IsInside(enemy_) ? sites_.all() : 0;
  const std::array<uint8_t, kMaxSites>& sights = sight_[is_given ? 1 : 0];
  SiteSet next_door = 0;
  for (const int site : Members(enemy_inside & sites_.indoors()))
    next_door |= static_cast<SiteSet>(Sight::Unpack(sights[site]).is_next_door) << site;
  const SiteSet seen = visible_ & (~way.blocked | next_door | sites_.high());
  way.possible &= lobs ? visible_ | Spotted(firer, way) : seen;
  if (way.possible == 0) return;

  const SiteSet firer_inside = is_given ? sites_.indoors() : enemy_inside;
  const SiteSet target_inside = is_given ? enemy_inside : sites_.indoors();
  const SiteSet plunging = sites_.Where(way.possible & firer_inside & ~next_door, [&](SpotId spot) {
    const SpotId from = is_given ? spot : enemy_.now.spot;
    return board.spot(from).storey > 0 &&
           IsPlunging(view, from, board.At(is_given ? enemy_.now.spot : spot));
  });
  const SiteSet bombproof = sites_.Where(lobs ? target_inside : 0, [&](SpotId spot) {
    return IsBunker(view, is_given ? enemy_.now.spot : spot);
  });

  const Point there = view.At(enemy_);
  const Point enemy_ahead = Direction(enemy_.now.facing);
  const bool has_aspect = target.unit.has_facing || target.unit.has_shield;
  for (int first = 0; first < sites_.size(); first += kPackSize) {
    if (static_cast<uint8_t>(way.possible >> first) == 0) continue;
    const IntPack sight = Widened(&sights[first]);
    const IntPack level = sight & 3;
    IntPack code = level >= view.rules().table.hard_cover_level ? IntPack{} + Index(Cover::kHard)
                                                                : -(level != 0);
    IntPack range = Load(&ranges_[first]);
    if ((firer_inside | target_inside) != 0) {
      range =
          MaskOf(next_door >> first) ? Min(range, view.rules().to_hit.point_blank_range) : range;
      code |= (MaskOf(firer_inside >> first) & Max(sight >> 2 & 31, 1) << Code::kOpenings) |
              (MaskOf(plunging >> first) & 1 << Code::kPlunging) |
              (MaskOf(next_door >> first) & 1 << Code::kNextDoor) |
              (MaskOf(target_inside >> first) & 1 << Code::kInside) |
              (MaskOf(bombproof >> first) & 1 << Code::kBombproof);
    }
    if (lobs) code |= ~MaskOf(seen >> first) & 1 << Code::kUnseen;
    for (const Length limit : field_.estimator().bands().LimitsOf(firer.id))
      code += (range > limit) & 1 << Code::kBand;
    if (has_aspect || firer.unit.has_facing) {
      const IntPack east = there.x - sites_.x(first);
      const IntPack north = there.y - sites_.y(first);
      const IntPack own_left = sites_.ahead_x(first) * north - sites_.ahead_y(first) * east;
      const IntPack own_off =
          QuartersOffAll(sites_.ahead_x(first) * east + sites_.ahead_y(first) * north, own_left);
      const IntPack enemy_left = enemy_ahead.y * east - enemy_ahead.x * north;
      const IntPack enemy_off =
          QuartersOffAll(-enemy_ahead.x * east - enemy_ahead.y * north, enemy_left);
      if (has_aspect) code |= (is_given ? enemy_off : own_off) << Code::kAspect;
      if (firer.unit.has_facing) {
        const IntPack off = is_given ? own_off : enemy_off;
        const IntPack is_left = (off == 1) & ((is_given ? own_left : enemy_left) > 0);
        const IntPack arc = is_left ? IntPack{} + 8 : off + 1 - (off == 2);  // As `ArcOf`.
        code |= (arc ^ kAllRound) << Code::kBlindArcs;
      }
    }
    Store(code, &way.codes[first]);
  }
}

ORTONA_WIDE void Duel::SurveyAll(const Piece& unit, SiteSet watched) {
  const View& view = field_.view();
  const Point there = view.At(enemy_);
  const SiteSet next_door = view.IsInside(enemy_) ? sites_.indoors() : 0;
  if (view.IsManned(enemy_))
    taken_.possible = sites_.Within(there, enemy_.unit.longest_range) | next_door;
  if (view.IsManned(unit))
    given_.possible = sites_.Within(there, unit.unit.longest_range) | next_door;
  const SiteSet wanted = watched | taken_.possible | given_.possible;
  if (wanted == 0) return;
  Look(wanted);
  if (visible_ == 0 && !enemy_.unit.lobs && !unit.unit.lobs) {
    taken_.possible = given_.possible = 0;
    return;
  }

  for (int first = 0; first < sites_.size(); first += kPackSize)
    Store(RootsRoundedUp(sites_.SquaredDistancesTo(there, first)), &ranges_[first]);
  if (!field_.clouds().empty()) LookThroughSmoke();
  if (!enemy_.unit.lobs) taken_.possible &= visible_;
  if (!unit.unit.lobs) given_.possible &= visible_;
  if (((taken_.possible | given_.possible) & visible_ & ~sites_.high()) != 0 &&
      !view.board().spot(enemy_.now.spot).is_high)
    FindBlocked(unit.id);
  if (taken_.possible != 0) Survey(enemy_, unit, taken_);
  if (given_.possible != 0) Survey(unit, enemy_, given_);
}

Duel::Duel(const Battlefield& field, const Piece& unit, const Sites& sites, int enemy,
           SiteSet watched)
    : field_(field), sites_(sites), enemy_(field.view().piece(enemy)) {
  given_.is_from_sites = true;
  SurveyAll(unit, watched);
}

[[gnu::noinline]] ExpectedDamage Duel::ShotAt(int site, const Way& way, const Piece& firer,
                                              const Piece& target, ArmSet arms,
                                              bool may_turn) const {
  const UnitState there = sites_.Put(way.is_from_sites ? firer.now : target.now, site);
  return way.is_from_sites ? field_.Shot(firer.As(there), target, arms, may_turn)
                           : field_.Shot(firer, target.As(there), arms, may_turn);
}

ORTONA_WIDE SiteSet Duel::LookUp(const Way& way, const Piece& firer, const Piece& target,
                                 ArmSet arms, bool may_turn, SiteDamage& damage) const {
  Fill(sites_, 0, damage.loss);
  Fill(sites_, 0, damage.pins);
  const Estimator& estimator = field_.estimator();
  const ArmSet manned = firer.unit.capacity == 0 ? kEveryArm : field_.view().MannedArms(firer);
  const uint64_t pair = estimator.KeyOf(firer, target, arms & manned, 0);
  const uint32_t kept = may_turn ? ~(uint32_t{kAllRound} << SituationCode::kBlindArcs) : ~0U;
  for (const int site : Members(way.possible)) {
    const ExpectedDamage* known =
        way.needs_survey ? nullptr : estimator.Recall(pair, way.codes[site] & kept);
    const ExpectedDamage shot =
        known != nullptr ? *known : ShotAt(site, way, firer, target, arms, may_turn);
    damage.loss[site] = shot.loss;
    damage.pins[site] = shot.pins;
  }
  return way.possible;
}

}  // namespace ortona
