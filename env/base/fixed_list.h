// A list with a fixed capacity, for code that must not allocate.

#ifndef ORTONA_ENV_BASE_FIXED_LIST_H_
#define ORTONA_ENV_BASE_FIXED_LIST_H_

#include <array>
#include <cassert>
#include <type_traits>

namespace ortona {

// Unused slots are left uninitialised, so a large list on the stack costs
// nothing until it is filled. The caller guarantees that the capacity suffices.
template <typename T, int kCapacity>
class FixedList {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  // Not defaulted: `FixedList{}` would then zero every slot.
  FixedList() {}  // NOLINT(modernize-use-equals-default)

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
