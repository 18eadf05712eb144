// The names by which files, events and Python know an enum's values.
//
// An enum opts in with a function beside it that lists its names in order:
//
//   enum class Quality : uint8_t { kInexperienced, kRegular, kVeteran };
//   constexpr auto NamesOf(Quality) {
//     return Names("inexperienced", "regular", "veteran");
//   }

#ifndef ORTONA_ENV_BASE_NAMES_H_
#define ORTONA_ENV_BASE_NAMES_H_

#include <array>
#include <cstddef>
#include <string_view>

namespace ortona {

template <typename... Text>
constexpr std::array<std::string_view, sizeof...(Text)> Names(Text... names) {
  return {names...};
}

template <typename Enum>
inline constexpr auto kNames = NamesOf(Enum{});

template <typename Enum>
inline constexpr int kCount = static_cast<int>(kNames<Enum>.size());

template <typename Enum>
constexpr int Index(Enum value) {
  return static_cast<int>(value);
}

template <typename Enum>
constexpr std::string_view Name(Enum value) {
  return kNames<Enum>[Index(value)];
}

// An array with one `T` for each value of `Enum`.
template <typename Enum, typename T>
struct EnumArray {
  constexpr T& operator[](Enum key) { return values[Index(key)]; }
  constexpr const T& operator[](Enum key) const { return values[Index(key)]; }

  bool operator==(const EnumArray&) const = default;

  std::array<T, kCount<Enum>> values{};
};

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_NAMES_H_
