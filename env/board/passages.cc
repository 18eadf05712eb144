#include "env/board/passages.h"

#include <algorithm>

namespace ortona {

void Passages::SetOut(const PassageTerms& terms, SpotId from) {
  const Board& board = terms.board;
  if (board.IsRoom(from)) {
    for (const int opening : board.WaysOut(from, terms.changes))
      Offer(terms, opening, from, Distance(board.At(from), board.opening(opening).at),
            Crossing::kFirst);
    return;
  }
  board.ForEachEntrance(Box::Around(board.At(from), 0), terms.changes.breached, [&](int entrance) {
    if (board.Doorstep(entrance) == from) Enter(terms, entrance, 0);
  });
}

void Passages::Enter(const PassageTerms& terms, int entrance, Length cost) {
  const SpotId doorstep = terms.board.Doorstep(entrance);
  Offer(terms, entrance, doorstep,
        cost + Distance(terms.board.At(doorstep), terms.board.opening(entrance).at),
        Crossing::kFirst);
}

// Dijkstra's algorithm over openings. Those before `settled` are final.
void Passages::Search(const PassageTerms& terms) {
  const Board& board = terms.board;
  for (int settled = 0; settled < crossings_.size(); ++settled) {
    Crossing* next = crossings_.begin() + settled;
    std::iter_swap(next, std::ranges::min_element(next, crossings_.end(), {}, &Crossing::cost));
    const Crossing last = *next;
    if (!board.IsRoom(last.into) || terms.held[board.spot(last.into).room]) continue;
    const Point here = board.opening(last.opening).at;
    for (const int opening : board.WaysOut(last.into, terms.changes)) {
      if (opening != last.opening)
        Offer(terms, opening, last.into, last.cost + Distance(here, board.opening(opening).at),
              settled);
    }
  }
}

const Crossing* Passages::Into(SpotId spot) const {
  const auto* found = std::ranges::find_if(crossings_, [&](const Crossing& crossing) {
    return crossing.into == spot && crossing.counts;
  });
  return found == crossings_.end() ? nullptr : found;
}

const Crossing* Passages::BestInto(SpotId spot, Length budget) const {
  const Crossing* cheapest = Into(spot);
  if (cheapest == nullptr || !cheapest->is_defended) return cheapest;
  const auto* open = std::find_if(cheapest, crossings_.end(), [&](const Crossing& crossing) {
    return crossing.into == spot && crossing.counts && !crossing.is_defended &&
           crossing.cost <= budget;
  });
  return open == crossings_.end() ? cheapest : open;
}

void Passages::Offer(const PassageTerms& terms, int opening, SpotId from, Length cost,
                     int previous) {
  const Board& board = terms.board;
  if (cost > terms.limit || !terms.changes.IsOpen(board.map(), opening)) return;
  const SpotId into = board.Across(opening, from);
  if (into == kNoSpot || (into == terms.beyond_hole && opening != terms.hole)) return;
  if (board.IsRoom(into) && terms.changes.IsShut(board.spot(into).building)) return;
  if (board.opening(opening).Climbs()) cost += terms.storey_cost;
  if (!board.IsRoom(into)) cost += Distance(board.opening(opening).at, board.At(into));
  if (cost > terms.limit) return;

  const bool counts = terms.hole < 0 || (opening == terms.hole && into == terms.beyond_hole) ||
                      (previous != Crossing::kFirst && crossings_[previous].counts);
  const int room = board.spot(into).room;
  const bool is_defended =
      room >= 0 && terms.held[room] && terms.changes.Defends(board.map(), opening, room);
  const Crossing crossing{
      static_cast<uint16_t>(opening), from,   into,       static_cast<int16_t>(cost),
      static_cast<int16_t>(previous), counts, is_defended};
  Crossing* known = std::ranges::find(crossings_, opening, &Crossing::opening);
  if (known == crossings_.end()) {
    if (!crossings_.full()) crossings_.push_back(crossing);
  } else if (cost < known->cost) {
    *known = crossing;
  }
}

}  // namespace ortona
