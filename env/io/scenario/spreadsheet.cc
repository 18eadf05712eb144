#include "env/io/scenario/spreadsheet.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "env/io/document/csv.h"
#include "env/io/scenario/merge.h"
#include "env/io/scenario/sheet_cells.h"
#include "env/io/scenario/slips.h"

namespace ortona {
namespace {

constexpr size_t kLongestCell = 2000;

using Readers = std::map<std::string_view, Node (*)(const Node&)>;
using Rows = std::span<const CsvRow>;
using Headings = std::map<int, std::string>;  // By column. That of a column to skip is empty.

const Readers& Columns() {
  static const Readers kColumns = {
      {"unit", NameIn},     {"name", LabelIn},    {"count", NumberIn},
      {"quality", NameIn},  {"men", NumberIn},    {"swap", SwapsIn},
      {"crew", NumberIn},   {"guns", NumberIn},   {"armour", NumberIn},
      {"points", PointsIn}, {"traits", NamesIn},  {"unmodelled", LabelsIn},
      {"spotter", FlagIn},  {"radio", FlagIn},    {"anti_tank_grenades", FlagIn},
      {"arrives", NameIn},  {"aboard", LabelIn},  {"x", NumberIn},
      {"y", NumberIn},      {"storey", NumberIn}, {"facing", NameIn},
      {"notes", LabelIn}};
  return kColumns;
}

// What a row above the header may give, as a key and its values.
const Readers& Settings() {
  static const Readers kSettings = {{"name", LabelIn},
                                    {"nation", NameIn},
                                    {"traits", NamesIn},
                                    {"unmodelled", LabelsIn},
                                    {"version", NumberIn}};
  return kSettings;
}

std::vector<std::string_view> KeysOf(const Readers& readers) {
  std::vector<std::string_view> keys;
  for (const auto& [key, read] : readers) keys.push_back(key);
  return keys;
}

std::string KeyIn(const std::string& text) {
  return Identifier(std::string(absl::StripSuffix(text, ":")));
}

bool IsSetting(const std::string& text) { return Settings().contains(KeyIn(text)); }
bool StartsWithSetting(const CsvRow& row) { return IsSetting(row.cells.begin()->second); }
bool IsUnitHeading(const std::string& text) { return KeyIn(text) == "unit"; }
bool IsNearlyUnitHeading(const std::string& text) { return IsOneEditFrom(KeyIn(text), "unit"); }

bool IsHeading(const std::string& text) {
  return Columns().contains(KeyIn(text)) || IsRemarksHeading(text) || IsNearlyUnitHeading(text);
}

int LikenessToHeader(const CsvRow& row) {
  int likeness = 0;
  for (const std::string& text : std::views::values(row.cells))
    likeness += IsUnitHeading(text) ? 2 : static_cast<int>(Columns().contains(KeyIn(text)));
  return likeness;
}

// It may be one with a mistake, which must not pass for a title.
bool LooksLikeHeader(const CsvRow& row) {
  const auto cells = std::views::values(row.cells);
  if (std::ranges::any_of(cells, IsUnitHeading)) return true;
  return !StartsWithSetting(row) &&
         LikenessToHeader(row) + std::ranges::count_if(cells, IsNearlyUnitHeading) >= 2;
}

size_t FirstHeader(Rows rows) {
  const auto best = std::ranges::max_element(rows, {}, LikenessToHeader);
  for (auto row = rows.begin(); row != best; ++row) {
    // Such as "Unit, 3rd Infantry", which has no units under it.
    const bool is_remark = std::all_of(row + 1, best, StartsWithSetting);
    if (LooksLikeHeader(*row) && !is_remark) return row - rows.begin();
  }
  return best - rows.begin();
}

const std::string* CellUnder(const CsvRow& row, const Headings& headings, std::string_view key) {
  const auto found = std::ranges::find(headings, key, &Headings::value_type::second);
  const auto cell = found == headings.end() ? row.cells.end() : row.cells.find(found->first);
  return cell == row.cells.end() ? nullptr : &cell->second;
}

bool IsNextHeader(const CsvRow& row, const Headings& headings) {
  const std::string* unit = CellUnder(row, headings, "unit");
  return LooksLikeHeader(row) && (unit == nullptr || IsHeading(*unit));
}

bool IsLeftOut(const CsvRow& row) { return row.cells.begin()->second.starts_with('#'); }

// Whether each figure in `row` is the sum of two or more in its column.
bool AddsUp(const CsvRow& row, Rows above, bool counts_those_left_out) {
  return std::ranges::all_of(row.cells, [&](const auto& cell) {
    double rest = 0;
    if (!absl::SimpleAtod(cell.second, &rest)) return false;
    int terms = 0;
    for (const CsvRow& other : above) {
      if (IsLeftOut(other) && !counts_those_left_out) continue;
      const auto found = other.cells.find(cell.first);
      double term = 0;
      if (found == other.cells.end() || !absl::SimpleAtod(found->second, &term)) continue;
      rest -= term;
      ++terms;
    }
    return terms >= 2 && rest == 0;
  });
}

// A total or a comment. `above` are the rows between it and its header.
bool IsForPeople(const CsvRow& row, const Headings& headings, Rows above) {
  const std::string& first = row.cells.begin()->second;
  if (const std::string* unit = CellUnder(row, headings, "unit")) {
    return IsTotalLabel(*unit) || unit->starts_with('#') ||
           (IsTotalLabel(first) && absl::ascii_isdigit(unit->front()));
  }
  const auto is_remark = [&](int column) {
    return headings.contains(column) && headings.at(column).empty();
  };
  return std::ranges::any_of(std::views::values(row.cells), IsTotalLabel) ||
         std::ranges::all_of(std::views::keys(row.cells), is_remark) ||
         (IsLeftOut(row) && row.cells.size() == 1) || AddsUp(row, above, true) ||
         AddsUp(row, above, false);
}

class Sheet {
 public:
  Sheet(std::string_view text, const std::string& file, Mistakes& mistakes)
      : file_(std::make_shared<std::string>(file)), mistakes_(mistakes) {
    int best = 0;
    for (const char separator : {',', ';', '\t', '|'}) {
      Csv csv = ParseCsv(text, separator);
      const auto header = std::ranges::max_element(csv.rows, {}, LikenessToHeader);
      const int likeness = header == csv.rows.end() ? 0 : LikenessToHeader(*header);
      if (likeness <= best && separator != ',') continue;
      best = likeness;
      csv_ = std::move(csv);
    }
    if (!csv_.fault.empty()) At(csv_.fault_line, "", {}).Fail(csv_.fault);
    if (best == 0) At(1, "", {}).Fail("found no header: a row such as Unit, Name, Quality");
  }

  Node Army() {
    const Rows rows = csv_.rows;
    size_t header = FirstHeader(rows);
    for (const CsvRow& row : rows.first(header)) mistakes_.Try([&] { ReadPreamble(row); });
    Node army = At(1, "", Node::Table({{"kind", "army"}, {"version", 1}}));
    army.Set("name", title_.is_null() ? At(1, "name", std::filesystem::path(*file_).stem().string())
                                      : title_);
    Merge(army, Like(army, settings_));

    Node& units = army.Set("units", At(rows[header].line, "units", Node::List()));
    Headings headings = HeadingsIn(rows[header]);
    for (size_t at = header + 1; at < rows.size(); ++at) {
      if (IsNextHeader(rows[at], headings)) {
        header = at;
        headings = HeadingsIn(rows[header]);
      } else if (!IsForPeople(rows[at], headings, rows.subspan(header + 1, at - header - 1))) {
        units.Append(UnitIn(rows[at], headings));
      }
    }
    return army;
  }

 private:
  Node At(int line, const std::string& key, Node value) const {
    value.set_source({file_, line, key});
    if (value.is_text() && value.AsText().size() > kLongestCell)
      value.Fail(absl::StrCat("a cell may hold ", kLongestCell, " bytes"));
    return value;
  }

  void Give(int line, const std::string& key, const std::string& text) {
    const Node value = Settings().at(key)(At(line, key, text));
    const Node* old = settings_.Find(key);
    if (old != nullptr && !value.is_list() && *old != value)
      value.Fail(absl::StrCat("this setting takes one value, and \"", text, "\" is a second"));
    Merge(settings_, Node::Table({{key, value}}));
  }

  // Each setting takes the cells that follow it, up to the next.
  void ReadPreamble(const CsvRow& row) {
    if (absl::StartsWithIgnoreCase(row.cells.begin()->second, "sep=")) return;  // A hint for Excel.
    RefuseFalseSetting(row);
    std::string key;
    bool awaits_value = false;
    for (const std::string& text : std::views::values(row.cells)) {
      const size_t colon = text.find(':');
      const std::string label = KeyIn(text.substr(0, colon));
      if (!awaits_value && IsSetting(text)) {
        key = KeyIn(text);
        awaits_value = true;
      } else if (!awaits_value && Settings().contains(label) && label != "version") {
        key = label;
        Give(row.line, key, std::string(absl::StripAsciiWhitespace(text.substr(colon + 1))));
      } else if (!key.empty()) {
        Give(row.line, key, text);
        awaits_value = false;
      } else if (title_.is_null()) {
        title_ = At(row.line, "name", text);
      }
    }
  }

  // A row that seems to set something, and would be taken for a title.
  void RefuseFalseSetting(const CsvRow& row) const {
    const std::string key = KeyIn(row.cells.begin()->second);
    if (row.cells.size() < 2 || Settings().contains(key)) return;
    const auto is_meant = [&](std::string_view setting) { return IsOneEditFrom(key, setting); };
    if (std::ranges::any_of(KeysOf(Settings()), is_meant))
      At(row.line, "", {}).Fail(Unknown("setting", key, KeysOf(Settings())));
    if (key == "nationality") At(row.line, "", {}).Fail("this setting is called Nation");
    constexpr auto kOfUnits = Names("quality", "arrives", "facing", "swap", "anti_tank_grenades");
    if (std::ranges::find(kOfUnits, key) != kOfUnits.end())
      At(row.line, key, {}).Fail("this is set for each unit: give it a column");
  }

  Headings HeadingsIn(const CsvRow& row) {
    const Node place = At(row.line, "", {});
    Headings headings;
    const auto has = [&](const std::string& key) {
      return std::ranges::count(headings, key, &Headings::value_type::second) > 0;
    };
    for (const auto& [column, text] : row.cells) {
      const std::string key = KeyIn(text);
      headings[column] = "";
      if (IsRemarksHeading(text)) continue;
      if (!Columns().contains(key)) {
        mistakes_.Add(place, absl::StrCat(Unknown("column", key, KeysOf(Columns())),
                                          " (a column is skipped if its heading says Notes)"));
      } else if (has(key)) {
        mistakes_.Add(place, absl::StrCat("there are two columns ", text));
      } else {
        headings[column] = key;
      }
    }
    if (!has("unit")) place.Fail("a column Unit must name each catalogue unit");
    return headings;
  }

  // Null if the row is past reading.
  Node UnitIn(const CsvRow& row, const Headings& headings) {
    Node unit = At(row.line, "", Node::Table());
    const auto stray = std::ranges::find_if(
        row.cells, [&](const auto& cell) { return !headings.contains(cell.first); });
    if (stray != row.cells.end()) {
      mistakes_.Add(
          unit, absl::StrCat("column ", stray->first + 1, " has no heading; a cell that holds a ",
                             "comma, even a decimal one, goes between double quotes"));
      return {};
    }
    bool is_whole = true;
    for (const auto& cell : row.cells) {
      const std::string& key = headings.at(cell.first);
      const bool is_dash = cell.second == "-" || cell.second == "–" || cell.second == "—";
      if (key.empty() || (is_dash && key != "name")) {
        if (!key.empty() && Columns().at(key) == FlagIn) unit.Set(key, At(row.line, key, false));
        continue;
      }
      is_whole &=
          mistakes_.Try([&] { unit.Set(key, Columns().at(key)(At(row.line, key, cell.second))); });
    }
    const Node x = unit.Take("x");
    const Node y = unit.Take("y");
    if (!x.is_null() && !y.is_null()) {
      unit.Set("at", Like(x, Node::List({x, y})));
    } else if (!is_whole || !x.is_null() || !y.is_null()) {
      if (is_whole) mistakes_.Add(unit, "a place needs both X and Y");
      for (const std::string_view key : {"storey", "facing"}) unit.Take(key);
    }
    if (unit.Find("unit") == nullptr) {
      mistakes_.Add(unit, "this row has nothing in the column Unit");
      return {};
    }
    unit.Set("from", unit.Take("unit"));
    return unit;
  }

  std::shared_ptr<const std::string> file_;
  Mistakes& mistakes_;
  Csv csv_;
  Node title_;
  Node settings_ = Node::Table();
};

}  // namespace

bool IsSpreadsheet(const std::string& file) {
  return absl::EndsWithIgnoreCase(file, ".csv") || absl::EndsWithIgnoreCase(file, ".tsv");
}

Node ParseSpreadsheet(std::string_view text, const std::string& file, Mistakes& mistakes) {
  return Sheet(text, file, mistakes).Army();
}

}  // namespace ortona
