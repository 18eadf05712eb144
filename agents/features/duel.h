// The shots between one enemy and a unit at each of many sites: `Survey` and `Estimator::Shoot`,
// eight at a time.
//
//   const Battlefield field(view, bands);
//   const Duel duel(field, unit, sites, enemy);
//   SiteDamage damage;
//   if (duel.ShotsTaken(view.piece(enemy), view.piece(unit), damage) != 0) ...

#ifndef ORTONA_AGENTS_FEATURES_DUEL_H_
#define ORTONA_AGENTS_FEATURES_DUEL_H_

#include <array>

#include "agents/features/estimator.h"
#include "agents/features/sites.h"

namespace ortona {

inline UnitState Ordered(UnitState now, Order order) {
  now.order = order;
  return now;
}

// What all the duels of one state share. It is for one thread.
class Battlefield {
 public:
  Battlefield(const View& view, const RangeBands& bands)
      : view_(view), estimator_(view.game(), bands) {
    for (const Token& token : view.state().placed_tokens())
      clouds_.PushIf(token.kind == TokenKind::kSmoke, {token.at.point(), token.radius()});
  }

  const View& view() const { return view_; }
  const Estimator& estimator() const { return estimator_; }
  std::span<const Circle> clouds() const { return clouds_; }

  // From the spot of one to that of the other, even if either is in several places.
  ORTONA_INLINE ExpectedDamage Shot(const Piece& firer, const Piece& target, ArmSet arms,
                                    bool may_turn) const {
    std::optional<Situation> situation = Survey(view_, firer, target);
    if (!situation) return {};
    if (may_turn) situation->arcs = kAllRound;
    return estimator_.Shoot(firer, target, *situation, arms);
  }

  // The circles of troops, in whole packs. A shot that only touches one is not blocked by it.
  struct Troops {
    int size = -1;  // Negative until they are listed.
    std::array<int, kMaxFigures + kPackSize> x, y, radius, unit;
  };
  const Troops& troops() const {
    if (troops_.size < 0) ListTroops();
    return troops_;
  }

 private:
  void ListTroops() const;

  View view_;
  Estimator estimator_;
  FixedList<Circle, kMaxTokens + 1> clouds_;
  mutable Troops troops_;
};

struct SiteDamage {
  SiteValues loss, pins;
};

class Duel {
 public:
  // Sight is worked out for the sites of `watched`, and for those at which either is in range.
  Duel(const Battlefield& field, const Piece& unit, const Sites& sites, int enemy,
       SiteSet watched = 0);

  SiteSet visible() const { return visible_; }

  // Each gives the sites at which there may be a shot, and fills in `damage` unless there are none.
  // `firer` and `target` are those of the duel, with any order. The unit's spot does not matter.
  SiteSet ShotsTaken(const Piece& firer, const Piece& target, SiteDamage& damage) const {
    return Shots(taken_, firer, target, kEveryArm, false, damage);
  }
  SiteSet ShotsGiven(const Piece& firer, const Piece& target, ArmSet arms, bool may_turn,
                     SiteDamage& damage) const {
    return Shots(given_, firer, target, arms, may_turn, damage);
  }

 private:
  // The shots in one direction.
  struct Way {
    bool is_from_sites = false;
    SiteSet possible = 0;  // At first, those in range.
    SiteSet blocked = 0;   // By the firer's friends.
    bool needs_survey = false;
    SiteNumbers codes;  // As `SituationCode` gives them.
  };

  void SurveyAll(const Piece& unit, SiteSet watched);
  void Look(SiteSet wanted);
  void LookThroughSmoke();
  void FindBlocked(UnitId unit);
  void Survey(const Piece& firer, const Piece& target, Way& way) const;
  SiteSet Spotted(const Piece& firer, const Way& way) const;
  SiteSet Shots(const Way& way, const Piece& firer, const Piece& target, ArmSet arms, bool may_turn,
                SiteDamage& damage) const {
    return way.possible == 0 ? 0 : LookUp(way, firer, target, arms, may_turn, damage);
  }
  ExpectedDamage ShotAt(int site, const Way& way, const Piece& firer, const Piece& target,
                        ArmSet arms, bool may_turn) const;
  SiteSet LookUp(const Way& way, const Piece& firer, const Piece& target, ArmSet arms,
                 bool may_turn, SiteDamage& damage) const;

  const Battlefield& field_;
  const Sites& sites_;
  Piece enemy_;
  SiteSet visible_ = 0;
  SiteNumbers ranges_;
  // As `Sight::Pack` gives it: from the enemy, and back.
  std::array<std::array<uint8_t, kMaxSites>, 2> sight_;
  Way taken_;
  Way given_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_DUEL_H_
