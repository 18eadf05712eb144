// A set of a board's spots.

#ifndef ORTONA_ENV_BOARD_SPOT_SET_H_
#define ORTONA_ENV_BOARD_SPOT_SET_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <utility>

#include "env/base/bits.h"
#include "env/board/board.h"

namespace ortona {

class SpotSet {
 public:
  explicit SpotSet(const Board& board) : used_((board.num_spots() + 63) / 64) {
    // Most tables need no more, and a fixed number is quicker to clear.
    std::fill_n(words_.begin(), kUsualWords, 0);
    if (used_ > kUsualWords) std::fill(&words_[kUsualWords], words_.begin() + used_, 0);
  }

  bool empty() const {
    return std::all_of(words_.begin(), words_.begin() + used_,
                       [](uint64_t word) { return word == 0; });
  }
  bool Has(unsigned spot) const { return ortona::Has(words_[spot / 64], Bit(spot)); }
  void Insert(unsigned spot) { ortona::Insert(words_[spot / 64], Bit(spot)); }
  void Erase(unsigned spot) { ortona::Erase(words_[spot / 64], Bit(spot)); }

  void Insert(Run run) {
    for (int word = run.first / 64; 64 * word < run.end; ++word) words_[word] |= BitsOf(run, word);
  }
  void Remove(const SpotSet& others) { Remove(others.words_); }
  void Remove(std::span<const uint64_t> bits) {
    for (int word = 0; word < used_; ++word) words_[word] &= ~bits[word];
  }

  // Takes out the spots of the lattice within `reach` of `centre`.
  void RemoveWithin(const Lattice& lattice, Point centre, Length reach);
  // Keeps those that are visible from `from`, smoke aside.
  void KeepVisible(const Board& board, SpotId from, const TerrainChanges& changes) {
    for (int word = 0; word < used_; ++word) {
      if (words_[word] != 0) words_[word] = board.VisibleAmong(from, word, words_[word], changes);
    }
  }
  void Add(const SpotSet& others) {
    for (int word = 0; word < used_; ++word) words_[word] |= others.words_[word];
  }
  std::span<const uint64_t> words() const { return std::span(words_).first(used_); }

  // Inserts spots that come in rising order, faster than one at a time.
  class Filler {
   public:
    explicit Filler(SpotSet& set) : set_(set) {}
    ~Filler() { set_.words_[word_] |= bits_; }

    void Insert(unsigned spot) {
      if (spot / 64 != word_)
        set_.words_[std::exchange(word_, spot / 64)] |= std::exchange(bits_, 0);
      bits_ |= uint64_t{1} << spot % 64;
    }

   private:
    SpotSet& set_;
    unsigned word_ = 0;
    uint64_t bits_ = 0;
  };

  // In rising order.
  template <typename Visit>
  void ForEach(Visit visit) const {
    for (int word = 0; word < used_; ++word) {
      for (const int bit : Members(words_[word])) visit(static_cast<SpotId>(64 * word + bit));
    }
  }
  template <typename Visit>
  void ForEachIn(Run run, Visit visit) const {
    for (int word = run.first / 64; 64 * word < run.end; ++word) {
      for (const int bit : Members(words_[word] & BitsOf(run, word)))
        visit(static_cast<SpotId>(64 * word + bit));
    }
  }

 private:
  static constexpr int kUsualWords = 16;

  static int Bit(unsigned spot) { return static_cast<int>(spot % 64); }
  static uint64_t BitsOf(Run run, int word) {
    return FirstN<uint64_t>(run.end - 64 * word) &
           ~FirstN<uint64_t>(std::max(0, run.first - 64 * word));
  }

  int used_;
  std::array<uint64_t, (kMaxSpots + 63) / 64> words_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BOARD_SPOT_SET_H_
