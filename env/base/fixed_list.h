// A list with a fixed capacity, for code that must not allocate.

#ifndef ORTONA_ENV_BASE_FIXED_LIST_H_
#define ORTONA_ENV_BASE_FIXED_LIST_H_

#include <algorithm>
#include <array>
#include <cassert>
#include <span>
#include <type_traits>

namespace ortona {

// Unused slots are left uninitialised, so a large list on the stack costs
// nothing until it is filled. The caller guarantees that the capacity suffices.
template <typename T, int kCapacity>
class FixedList {
  static_assert(std::is_trivially_copyable_v<T>);
  static constexpr bool kIsSmall = sizeof(T) * kCapacity <= 256;

 public:
  using value_type = T;

  // Not defaulted: `FixedList{}` would then zero every slot.
  FixedList() {}  // NOLINT(modernize-use-equals-default)
  // A large list copies only the slots in use.
  FixedList(const FixedList&)
    requires kIsSmall
  = default;
  FixedList(const FixedList& other)
    requires(!kIsSmall)
  {
    *this = other;
  }
  FixedList& operator=(const FixedList&)
    requires kIsSmall
  = default;
  FixedList& operator=(const FixedList& other)
    requires(!kIsSmall)
  {
    if (this != &other) Assign(other);
    return *this;
  }
  void Assign(std::span<const T> items) {
    size_ = static_cast<int>(items.size());
    std::ranges::copy(items, begin());
  }

  int size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == kCapacity; }

  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }
  const T& back() const { return items_[size_ - 1]; }

  T* begin() { return items_.data(); }
  T* end() { return items_.data() + size_; }
  const T* begin() const { return items_.data(); }
  const T* end() const { return items_.data() + size_; }

  void push_back(const T& item) {
    assert(!full());
    items_[size_++] = item;
  }
  // With no branch to guess. There is room for the item either way.
  void PushIf(bool is_wanted, const T& item) {
    assert(!full());
    items_[size_] = item;
    size_ += static_cast<int>(is_wanted);
  }
  void pop_back() { --size_; }
  void resize(int size) { size_ = size; }
  void clear() { size_ = 0; }

 private:
  int size_ = 0;
  union {  // Keeps the constructor of `T` from running.
    std::array<T, kCapacity> items_;
  };
};

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_FIXED_LIST_H_
