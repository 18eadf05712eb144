// Small sets held in the bits of an integer.
//
//   for (int unit : Members(state.on_table)) ...

#ifndef ORTONA_ENV_BASE_BITS_H_
#define ORTONA_ENV_BASE_BITS_H_

#include <bit>
#include <concepts>
#include <cstdint>

namespace ortona {

template <std::unsigned_integral Set>
constexpr Set Only(int member) {
  return static_cast<Set>(Set{1} << member);
}

// The set {0, ..., count - 1}.
template <std::unsigned_integral Set>
constexpr Set FirstN(int count) {
  return count >= static_cast<int>(8 * sizeof(Set)) ? static_cast<Set>(~Set{0})
                                                    : static_cast<Set>(Only<Set>(count) - 1);
}

template <std::unsigned_integral Set>
constexpr bool Has(Set set, int member) {
  return ((set >> member) & 1U) != 0;
}

template <std::unsigned_integral Set>
constexpr void Insert(Set& set, int member) {
  set |= Only<Set>(member);
}

template <std::unsigned_integral Set>
constexpr void Erase(Set& set, int member) {
  set &= static_cast<Set>(~Only<Set>(member));
}

constexpr int Count(std::unsigned_integral auto set) { return std::popcount(set); }

// The smallest and largest members of a set that is not empty.
constexpr int Lowest(std::unsigned_integral auto set) { return std::countr_zero(set); }
constexpr int Highest(std::unsigned_integral auto set) {
  return static_cast<int>(std::bit_width(set)) - 1;
}

// A range over a set's members, in rising order.
template <std::unsigned_integral Set>
class Members {
 public:
  constexpr explicit Members(Set set) : rest_(set) {}

  constexpr Members begin() const { return *this; }
  constexpr Members end() const { return Members(0); }
  constexpr int operator*() const { return Lowest(rest_); }
  constexpr void operator++() { rest_ &= static_cast<Set>(rest_ - 1); }
  constexpr bool operator==(const Members&) const = default;

 private:
  Set rest_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_BITS_H_
