// Builds a row one cell at a time, so that a column's name stands beside its value.

#ifndef ORTONA_AGENTS_ENTITIES_CELLS_H_
#define ORTONA_AGENTS_ENTITIES_CELLS_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "env/base/bits.h"
#include "env/base/names.h"
#include "env/model/types.h"
#include "env/observe/features.h"

namespace ortona {

class Cells {
 public:
  // Names are made only if they are wanted.
  explicit Cells(bool is_naming = false) : is_naming_(is_naming) {}

  const std::vector<float>& values() const { return values_; }
  const std::vector<std::string>& names() const { return names_; }

  // The parts of a name are joined.
  template <typename Value, typename... Name>
  void Add(Value value, const Name&... name) {
    values_.push_back(static_cast<float>(value));
    if (is_naming_) names_.push_back(absl::StrCat(name...));
  }
  template <typename... Name>
  void AddCount(int count, const Name&... name) {
    Add(static_cast<float>(count) * kTenth, name...);
  }
  template <typename... Name>
  void AddLength(Length length, const Name&... name) {
    Add(Scaled(length), name...);
  }
  template <typename... Name>
  void AddDice(DiceSum sum, const Name&... name) {
    AddCount(sum.dice, name..., "_dice");
    AddCount(sum.dice == 0 ? 0 : sum.sides, name..., "_sides");
    AddCount(sum.plus, name..., "_plus");
  }
  // A column for each value of `Enum`, and spare ones up to `columns` for values to come.
  template <typename Enum, typename... Prefix>
  void AddSet(uint64_t members, int columns, const Prefix&... prefix) {
    for (int index = 0; index < kCount<Enum>; ++index)
      Add(index < 64 && Has(members, index), prefix..., kNames<Enum>[index]);
    PadTo(static_cast<int>(values_.size()) + columns - kCount<Enum>);
  }
  template <typename Enum, typename... Prefix>
  void AddOneOf(Enum value, const Prefix&... prefix) {
    AddSet<Enum>(Only<uint64_t>(Index(value)), kCount<Enum>, prefix...);
  }
  void PadTo(int columns) {
    while (std::ssize(values_) < columns) Add(0, "spare_", values_.size());
  }

 private:
  bool is_naming_;
  std::vector<float> values_;
  std::vector<std::string> names_;
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ENTITIES_CELLS_H_
