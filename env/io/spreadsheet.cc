#include "env/io/spreadsheet.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "env/io/csv.h"
#include "env/io/text.h"

namespace ortona {
namespace {

constexpr size_t kLongestCell = 2000;

// A heading, or a name from the catalogue, as a file spells it.
std::string Identifier(const std::string& text) {
  return absl::StrReplaceAll(absl::AsciiStrToLower(text), {{" ", "_"}, {"-", "_"}});
}

Node Like(const Node& cell, Node value) {
  value.set_source(cell.source());
  return value;
}

Node LabelIn(const Node& cell) { return cell; }
Node NameIn(const Node& cell) { return Like(cell, Identifier(cell.AsText())); }

Node NumberIn(const Node& cell) {
  std::string text = cell.AsText();
  const size_t mark = text.find_first_of(",.");
  if (mark != std::string::npos && text.size() - mark == 4 && !text.ends_with(".000"))
    cell.Fail(absl::StrCat(text, " could be a decimal or thousands; write it without the mark"));
  std::ranges::replace(text, ',', '.');
  double number = 0;
  if (!absl::SimpleAtod(text, &number))
    cell.Fail(absl::StrCat("expected a number, found \"", cell.AsText(), "\""));
  return Like(cell, number);
}

Node FlagIn(const Node& cell) {
  constexpr auto kNoThenYes = Names("no", "yes", "false", "true", "n", "y", "0", "1", "-", "x");
  return Like(cell, cell.AsOneOf(kNoThenYes, "answer") % 2 == 1);
}

template <Node (*kRead)(const Node&)>
Node ListIn(const Node& cell) {
  Node list = Like(cell, Node::List());
  for (const auto item :
       absl::StrSplit(cell.AsText(), absl::ByAnyChar(",;\n"), absl::SkipWhitespace()))
    list.Append(kRead(Like(cell, std::string(absl::StripAsciiWhitespace(item)))));
  return list;
}

// Such as "lmg" or "2 smg".
Node FiguresIn(const Node& cell) {
  const std::pair<std::string, std::string> words =
      absl::StrSplit(cell.AsText(), absl::MaxSplits(' ', 1));
  int count = 0;
  const bool is_counted = absl::SimpleAtoi(words.first, &count);
  return Like(cell,
              Node::Table({{"count", Like(cell, is_counted ? count : 1)},
                           {"weapon", NameIn(is_counted ? Like(cell, words.second) : cell)}}));
}

using Readers = std::map<std::string_view, Node (*)(const Node&)>;

const Readers& Columns() {
  static const Readers kColumns = {{"unit", NameIn},
                                   {"name", LabelIn},
                                   {"count", NumberIn},
                                   {"quality", NameIn},
                                   {"men", NumberIn},
                                   {"swap", ListIn<FiguresIn>},
                                   {"crew", NumberIn},
                                   {"guns", NumberIn},
                                   {"armour", NumberIn},
                                   {"points", NumberIn},
                                   {"traits", ListIn<NameIn>},
                                   {"unmodelled", ListIn<LabelIn>},
                                   {"anti_tank_grenades", FlagIn},
                                   {"spotter", FlagIn},
                                   {"radio", FlagIn},
                                   {"arrives", NameIn},
                                   {"aboard", LabelIn},
                                   {"x", NumberIn},
                                   {"y", NumberIn},
                                   {"storey", NumberIn},
                                   {"facing", NameIn},
                                   {"notes", LabelIn}};
  return kColumns;
}

// What a row above the header may give, as a key and a value.
const Readers& Settings() {
  static const Readers kSettings = {{"name", LabelIn},
                                    {"nation", NameIn},
                                    {"traits", ListIn<NameIn>},
                                    {"unmodelled", ListIn<LabelIn>},
                                    {"version", NumberIn}};
  return kSettings;
}

std::vector<std::string_view> KeysOf(const Readers& readers) {
  std::vector<std::string_view> keys;
  for (const auto& [key, read] : readers) keys.push_back(key);
  return keys;
}

int LikenessToHeader(const CsvRow& row) {
  int likeness = 0;
  for (const auto& [column, text] : row.cells) {
    const std::string heading = Identifier(text);
    likeness += heading == "unit" ? 2 : static_cast<int>(Columns().contains(heading));
  }
  return likeness;
}

class Sheet {
 public:
  Sheet(std::string_view text, const std::string& file)
      : file_(std::make_shared<std::string>(file)) {
    int best = 0;
    for (const char separator : {',', ';', '\t'}) {
      Csv csv = ParseCsv(text, separator);
      const auto header = std::ranges::max_element(csv.rows, {}, LikenessToHeader);
      const int likeness = header == csv.rows.end() ? 0 : LikenessToHeader(*header);
      if (likeness <= best && separator != ',') continue;
      best = likeness;
      header_ = header - csv.rows.begin();
      csv_ = std::move(csv);
    }
    if (!csv_.fault.empty()) At(csv_.fault_line, "", {}).Fail(csv_.fault);
    if (best == 0) At(1, "", {}).Fail("found no header: a row such as Unit, Name, Quality");
  }

  Node Army() const {
    Node army = At(1, "", Node::Table({{"kind", "army"}, {"version", 1}}));
    for (const CsvRow& row : std::span(csv_.rows).first(header_)) ReadPreamble(row, army);
    if (army.Find("name") == nullptr)
      army.Set("name", At(1, "name", std::filesystem::path(*file_).stem().string()));
    const std::map<int, std::string> headings = Headings();
    Node& units = army.Set("units", At(csv_.rows[header_].line, "units", Node::List()));
    for (const CsvRow& row : std::span(csv_.rows).subspan(header_ + 1)) {
      if (!absl::EqualsIgnoreCase(row.cells.begin()->second, "total"))
        units.Append(UnitIn(row, headings));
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

  void ReadPreamble(const CsvRow& row, Node& army) const {
    const std::string& first = row.cells.begin()->second;
    if (first.starts_with("sep=")) return;  // A hint for Excel.
    const std::string key = Identifier(std::string(absl::StripSuffix(first, ":")));
    if (row.cells.size() == 2 && Settings().contains(key)) {
      army.Set(key, Settings().at(key)(At(row.line, key, row.cells.rbegin()->second)));
    } else if (row.cells.size() == 2 && !Closest(key, KeysOf(Settings())).empty()) {
      At(row.line, "", {}).Fail(Unknown("setting", key, KeysOf(Settings())));
    } else if (army.Find("name") == nullptr) {
      army.Set("name", At(row.line, "name", first));
    }
  }

  std::map<int, std::string> Headings() const {
    const CsvRow& row = csv_.rows[header_];
    std::map<int, std::string> headings;
    const auto has = [&](const std::string& heading) {
      return std::ranges::any_of(headings, [&](const auto& it) { return it.second == heading; });
    };
    for (const auto& [column, text] : row.cells) {
      const Node heading = At(row.line, "", Identifier(text));
      heading.AsOneOf(KeysOf(Columns()), "column");
      if (has(heading.AsText())) heading.Fail(absl::StrCat("there are two columns ", text));
      headings[column] = heading.AsText();
    }
    if (!has("unit")) At(row.line, "", {}).Fail("a column Unit must name each catalogue unit");
    return headings;
  }

  Node UnitIn(const CsvRow& row, const std::map<int, std::string>& headings) const {
    Node unit = At(row.line, "", Node::Table());
    for (const auto& [column, text] : row.cells) {
      const auto heading = headings.find(column);
      if (heading == headings.end()) {
        unit.Fail(absl::StrCat("column ", column + 1, " has no heading; a cell that holds a comma,",
                               " even a decimal one, goes between double quotes"));
      }
      unit.Set(heading->second, Columns().at(heading->second)(At(row.line, heading->second, text)));
    }
    unit.Take("notes");
    if (unit.Find("unit") == nullptr) unit.Fail("this row has nothing in the column Unit");
    unit.Set("from", unit.Take("unit"));
    const Node x = unit.Take("x");
    const Node y = unit.Take("y");
    if (x.is_null() != y.is_null()) unit.Fail("a place needs both X and Y");
    if (!x.is_null()) unit.Set("at", Like(x, Node::List({x, y})));
    return unit;
  }

  std::shared_ptr<const std::string> file_;
  Csv csv_;
  size_t header_ = 0;
};

}  // namespace

bool IsSpreadsheet(const std::string& file) {
  return absl::EndsWithIgnoreCase(file, ".csv") || absl::EndsWithIgnoreCase(file, ".tsv");
}

Node ParseSpreadsheet(const std::string& bytes, const std::string& file) {
  return Sheet(AsUtf8(bytes, file), file).Army();
}

}  // namespace ortona
