#include "agents/second/columns.h"

#include "absl/strings/str_cat.h"
#include "agents/second/profile.h"

namespace ortona {
namespace {

using NameList = std::vector<std::string>;

// With spare ones up to `columns`, for values to come.
template <typename Enum>
void AddNames(NameList& names, std::string_view prefix = "", int columns = kCount<Enum>) {
  for (int index = 0; index < columns; ++index) {
    names.push_back(index < kCount<Enum> ? absl::StrCat(prefix, kNames<Enum>[index])
                                         : absl::StrCat(prefix, "spare_", index));
  }
}

EnumArray<Sheet, NameList> AllColumnNames() {
  using enum Sheet;
  EnumArray<Sheet, NameList> names;
  AddNames<PieceColumn>(names[kTokens]);
  AddNames<SpotColumn>(names[kTokens]);
  AddNames<PrizeColumn>(names[kTokens]);
  AddNames<ThreatColumn>(names[kTokens]);
  names[kKinds] = KindNames();
  AddNames<SideColumn>(names[kSides]);
  names[kSettings] = SettingNames();
  AddNames<ChoiceColumn>(names[kChoices]);
  AddNames<PieceColumn>(names[kChoices], "actor.");
  AddNames<SpotColumn>(names[kChoices], "actor.");
  AddNames<TaskKind>(names[kChoices], "choice.", kChoiceColumns);
  AddNames<OptionColumn>(names[kOptions]);
  AddNames<SpotColumn>(names[kOptions]);
  AddNames<Word>(names[kOptions], "word.", kFirstUnitAction);
  return names;
}

}  // namespace

const std::vector<std::string>& ColumnNames(Sheet sheet) {
  static const EnumArray<Sheet, NameList> kAll = AllColumnNames();
  return kAll[sheet];
}

}  // namespace ortona
