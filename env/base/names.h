// The names by which files, events and Python know an enum's values.
//
// They come from the enumerators, which must count up from 0: `kHalfTrack` is "half_track".
// (magic_enum would do this too, but Debian 12 has no package of it.)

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

namespace internal {

// Such as "HalfTrack". Empty for a number that no enumerator has.
template <auto kValue>
consteval auto Spelling() {
  std::string_view text = __PRETTY_FUNCTION__;  // It ends with "kValue = UnitType::kHalfTrack]".
  text.remove_suffix(1);
  text.remove_prefix(text.find_last_of(" :)") + 1);
  return text.starts_with('k') ? text.substr(1) : std::string_view();
}

template <auto kValue>
inline constexpr auto kLetters = [] {
  std::array<char, 2 * Spelling<kValue>().size() + 1> letters{};
  size_t size = 0;
  for (const char letter : Spelling<kValue>()) {
    const bool is_capital = letter >= 'A' && letter <= 'Z';
    if (is_capital && size > 0) letters[size++] = '_';
    letters[size++] = is_capital ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return letters;
}();

template <typename Enum, int... kFound>
consteval auto NamesAfter() {
  if constexpr (Spelling<static_cast<Enum>(sizeof...(kFound))>().empty()) {
    return Names(kLetters<static_cast<Enum>(kFound)>.data()...);
  } else {
    return NamesAfter<Enum, kFound..., sizeof...(kFound)>();
  }
}

}  // namespace internal

// An enum whose names differ from its enumerators has an overload of this beside it.
template <typename Enum>
constexpr auto NamesOf(Enum) {
  return internal::NamesAfter<Enum>();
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
