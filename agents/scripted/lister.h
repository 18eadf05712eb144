// Lists the activations of one unit, with their factors.

#ifndef ORTONA_AGENTS_SCRIPTED_LISTER_H_
#define ORTONA_AGENTS_SCRIPTED_LISTER_H_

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
  Factors Standing(Order order) const;
  void ListShots();
  // What an Advance that ends as `moved` can shoot.
  void AddShotsOnTheMove(const Appraisal& appraisal, const Piece& moved, UnitSet targets,
                         Factors& factors) const;
  // `obeyed` is how things stand if the unit does as it is told; if not it goes Down.
  void Add(Plan plan, Factors obeyed);

  // These are in lister_moves.cc. `view` has any hole that `plan` makes.
  void ListMoving(Order order);
  void ListMoves(const View& view, MoveMode mode, Plan plan);
  void AddMove(const View& view, MoveMode mode, Plan plan, SpotId spot);
  void AddStragglers(const View& view, MoveMode mode, SpotId room, Factors& factors) const;
  void ListAssaults(const View& view, MoveMode mode, Plan plan);
  void ListHoling();
  void ListSpreading();
  void ListBoarding();
  void ListLeaving(Order order);
  float EagernessToDismount() const;

  // In lister_variety.cc. The moves from `first` on are those that the ground picked.
  void KeepVariedMoves(MoveMode mode, const Plan& plan, const SpotSet& reach, size_t first);
  void AddRefuge(MoveMode mode, const Plan& plan, const SpotSet& reach, size_t first);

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
