// A large array of zeros, of which only the pages that are written take memory.

#ifndef ORTONA_ENV_BASE_LAZY_ARRAY_H_
#define ORTONA_ENV_BASE_LAZY_ARRAY_H_

#include <sys/mman.h>

#include <cassert>
#include <cstddef>
#include <memory>
#include <new>
#include <type_traits>

namespace ortona {

// It asks the system for its pages, and gives them back. `malloc` does that only until the first
// large block is freed. It then takes such blocks from its heap, where they are resident whether
// they are used or not, and where a process that goes through many boards never gets them back.
template <typename T>
class LazyArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  LazyArray() = default;
  explicit LazyArray(size_t size) {
    if (size == 0) return;
    const size_t bytes = size * sizeof(T);
    void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_NOHUGEPAGE
    madvise(pages, bytes, MADV_NOHUGEPAGE);  // Or one write could bring in two megabytes.
#endif
    values_ = {static_cast<T*>(pages), Unmap{bytes}};
  }

  T* data() const { return values_.get(); }
  T& operator[](size_t index) const {
    assert(index * sizeof(T) < values_.get_deleter().bytes);
    return data()[index];
  }

 private:
  struct Unmap {
    void operator()(T* values) const { munmap(values, bytes); }
    size_t bytes;
  };

  std::unique_ptr<T, Unmap> values_;
};

}  // namespace ortona

#endif  // ORTONA_ENV_BASE_LAZY_ARRAY_H_
