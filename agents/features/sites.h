// Spots at which one unit might stand, laid out to be weighed eight at a time.

#ifndef ORTONA_AGENTS_FEATURES_SITES_H_
#define ORTONA_AGENTS_FEATURES_SITES_H_

#include <array>
#include <cassert>

#include "env/base/simd.h"
#include "env/rules/buildings/buildings.h"
#include "env/rules/kernel/view.h"

namespace ortona {

inline constexpr int kMaxSites = 64;

using SiteSet = uint64_t;
using SiteNumbers = std::array<int, kMaxSites>;
using SiteValues = std::array<float, kMaxSites>;

class Sites {
 public:
  explicit Sites(const View& view) : view_(view) {}

  void Add(SpotId spot, Facing facing) {
    assert(!full());
    const Spot& place = view_.board().spot(spot);
    if (size_ % kPackSize == 0) {  // The rest of a pack is worked on too.
      std::fill_n(&spots_[size_], kPackSize, spot);
      std::fill_n(&x_[size_], kPackSize, 0);
      std::fill_n(&y_[size_], kPackSize, 0);
      std::fill_n(&ahead_x_[size_], kPackSize, 0);
      std::fill_n(&ahead_y_[size_], kPackSize, 0);
    }
    bounds_ = size_ == 0 ? Box{place.at, place.at} : bounds_.With({place.at, place.at});
    spots_[size_] = spot;
    facings_[size_] = facing;
    x_[size_] = place.at.x;
    y_[size_] = place.at.y;
    ahead_x_[size_] = Direction(facing).x;
    ahead_y_[size_] = Direction(facing).y;
    high_ |= static_cast<SiteSet>(place.is_high) << size_;
    indoors_ |= static_cast<SiteSet>(view_.board().IsRoom(spot)) << size_;
    ++size_;
  }

  int size() const { return size_; }
  bool full() const { return size_ == kMaxSites; }
  SiteSet all() const { return FirstN<SiteSet>(size_); }
  SiteSet indoors() const { return indoors_; }
  SiteSet high() const { return high_; }
  const Box& bounds() const { return bounds_; }

  SpotId spot(int site) const { return spots_[site]; }
  const SpotId* spots() const { return spots_.data(); }
  Point At(int site) const { return {x_[site], y_[site]}; }
  UnitState Put(UnitState now, int site) const {
    now.spot = spots_[site];
    now.facing = facings_[site];
    return now;
  }
  // Those of `among` whose spots pass `test`.
  template <typename Test>
  SiteSet Where(SiteSet among, Test test) const {
    SiteSet sites = 0;
    for (const int site : Members(among)) sites |= static_cast<SiteSet>(test(spots_[site])) << site;
    return sites;
  }

  // Of the pack that starts at `first`.
  ORTONA_INLINE IntPack x(int first) const { return Load(&x_[first]); }
  ORTONA_INLINE IntPack y(int first) const { return Load(&y_[first]); }
  ORTONA_INLINE IntPack ahead_x(int first) const { return Load(&ahead_x_[first]); }
  ORTONA_INLINE IntPack ahead_y(int first) const { return Load(&ahead_y_[first]); }
  ORTONA_INLINE IntPack SquaredDistancesTo(Point point, int first) const {
    return (x(first) - point.x) * (x(first) - point.x) +
           (y(first) - point.y) * (y(first) - point.y);
  }
  ORTONA_INLINE SiteSet Within(Point point, Length range) const {
    SiteSet sites = 0;
    for (int first = 0; first < size_; first += kPackSize)
      sites |= SiteSet{BitsOf(SquaredDistancesTo(point, first) <= range * range)} << first;
    return sites & all();
  }

 private:
  View view_;
  int size_ = 0;
  SiteSet indoors_ = 0;
  SiteSet high_ = 0;
  Box bounds_;
  std::array<SpotId, kMaxSites> spots_;
  std::array<Facing, kMaxSites> facings_;
  SiteNumbers x_, y_, ahead_x_, ahead_y_;
};

// Sets the values of all `sites`, and of the rest of their last pack.
ORTONA_INLINE void Fill(const Sites& sites, float value, SiteValues& values) {
  Store(FloatPack{} + value, values.data());
  for (int first = kPackSize; first < sites.size(); first += kPackSize)
    Store(FloatPack{} + value, &values[first]);
}

ORTONA_INLINE void AddAll(const Sites& sites, const SiteValues& more, SiteValues& values) {
  for (int first = 0; first < sites.size(); first += kPackSize)
    Store(Load(&values[first]) + Load(&more[first]), &values[first]);
}

// `Circle::IsInTheWayOf`, for circles that lie `to` from the starts of rays that run `along`.
// `length` is that of the ray, rounded up.
ORTONA_INLINE uint32_t RaysThroughCircles(IntPack along_x, IntPack along_y, IntPack length,
                                          IntPack to_x, IntPack to_y, IntPack radius) {
  const IntPack squared = along_x * along_x + along_y * along_y;
  const IntPack ahead = to_x * along_x + to_y * along_y;
  const IntPack aside = Abs(along_x * to_y - along_y * to_x);
  uint32_t crossing = BitsOf((ahead > 0) & (ahead < squared) & (aside <= radius * length));
  for (const int lane : Members(crossing & BitsOf(aside > radius * (length - 1)))) {
    if (int64_t{aside[lane]} * aside[lane] > int64_t{radius[lane]} * radius[lane] * squared[lane])
      Erase(crossing, lane);
  }
  return crossing;
}

}  // namespace ortona

#endif  // ORTONA_AGENTS_FEATURES_SITES_H_
