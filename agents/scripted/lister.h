// Lists the activations of one unit, with their factors.

#ifndef ORTONA_AGENTS_SCRIPTED_LISTER_H_
#define ORTONA_AGENTS_SCRIPTED_LISTER_H_

#include <span>
#include <vector>

#include "agents/scripted/activations.h"
#include "agents/scripted/placement.h"
#include "env/rules/movement/destinations.h"

namespace ortona {

class Lister {
 public:
  Lister(const Appraisal& appraisal, const Factors& weights, Breadth breadth, UnitId unit,
         std::vector<Candidate>& out);

  void List(Order order);

 private:
  using MoveSpots = FixedList<SpotId, kMaxSpots>;

  Factors Standing(Order order) const;
  void ListShots();
  // What to weigh at the end of a move.
  ShotsWanted ShotsAfter(Order order, bool may_turn) const;
  // `obeyed` is how things stand if the unit does as it is told; if not it goes Down.
  Factors Expected(const Plan& plan, Factors obeyed) const;
  void Add(Plan plan, const Factors& obeyed);

  // These are in lister_moves.cc. `view` has any hole that `plan` makes.
  void ListMoving(Order order);
  void ListMoves(const View& view, MoveMode mode, Plan plan);
  // How things stand at each of `spots`, of which there are at most `kMaxSites`.
  void WeighMoves(const View& view, MoveMode mode, std::span<const SpotId> spots,
                  SiteFactors& obeyed) const;
  // What `Add` would give them.
  void ScoreMoves(const Plan& plan, const SiteFactors& obeyed, int count, SiteValues& scores) const;
  void AddMoves(const View& view, MoveMode mode, Plan plan, std::span<const SpotId> spots);
  // The best `kept` of `spots`, and `refuge` unless it is `kNoSpot`.
  void AddBestMoves(const View& view, MoveMode mode, Plan plan, MoveSpots spots, int kept,
                    SpotId refuge);
  void AddStragglers(const View& view, MoveMode mode, SpotId room, Factors& factors) const;
  void ListAssaults(const View& view, MoveMode mode, Plan plan);
  void ListHoling();
  void ListSpreading();
  void ListBoarding();
  void ListLeaving(Order order);
  float EagernessToDismount() const;

  // In lister_variety.cc. The moves from `first` on are those that the ground picked.
  void KeepVariedMoves(MoveMode mode, const Plan& plan, const SpotSet& reach, size_t first);
  void AddUnlessListed(MoveMode mode, const Plan& plan, SpotId spot, size_t first);
  // `kNoSpot` if it is in no danger.
  SpotId Refuge(const SpotSet& reach) const;

  const Appraisal& appraisal_;
  const View& view_;
  const Factors& weights_;
  Breadth breadth_;
  Piece piece_;
  Footings footings_;
  bool is_tested_;  // The order has been given and obeyed.
  std::vector<Candidate>& out_;
  Factors idle_;
  Factors down_;
  float obeys_ = 1;
  UnitState obeying_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_SCRIPTED_LISTER_H_
