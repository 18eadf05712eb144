#include "env/io/document/csv.h"

#include <algorithm>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace ortona {
namespace {

constexpr size_t kMostRows = 500;
constexpr size_t kMostCellsInRow = 64;

// Takes a cell off `text`, up to its separator. Nothing if its quotes never close.
std::optional<std::string> TakeCell(std::string_view& text, char separator) {
  std::string cell;
  while (text.starts_with(' ')) text.remove_prefix(1);
  // A doubled quote is the end of one quoted run and the start of the next.
  for (bool is_first = true; text.starts_with('"'); is_first = false) {
    const size_t end = text.find('"', 1);
    if (end == std::string_view::npos) return std::nullopt;
    cell.append(is_first ? text.substr(1, end - 1) : text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  const size_t end = std::min(text.find_first_of(std::string{separator, '\r', '\n'}), text.size());
  cell.append(text.substr(0, end));
  text.remove_prefix(end);
  return cell;
}

std::string Trimmed(const std::string& cell) {
  std::string plain = absl::StrReplaceAll(cell, {{"\u00A0", " "}, {"\uFEFF", ""}, {"\u200B", ""}});
  absl::StripAsciiWhitespace(&plain);
  return plain;
}

}  // namespace

Csv ParseCsv(std::string_view text, char separator) {
  Csv csv;
  for (int line = 1; !text.empty(); ++line) {
    CsvRow row{line};
    csv.fault_line = line;
    for (int column = 0;; ++column) {
      const std::optional<std::string> cell = TakeCell(text, separator);
      if (!cell) {
        csv.fault = "a quote that opens in this row is never closed";
        return csv;
      }
      line += static_cast<int>(std::ranges::count(*cell, '\n'));
      if (std::string plain = Trimmed(*cell); !plain.empty()) row.cells[column] = std::move(plain);
      if (row.cells.size() > kMostCellsInRow || csv.rows.size() > kMostRows) {
        csv.fault =
            absl::StrCat("more than ", kMostRows, " rows, or ", kMostCellsInRow, " columns");
        return csv;
      }
      if (!text.starts_with(separator)) break;
      text.remove_prefix(1);
    }
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(1, text.size()));
    if (!row.cells.empty()) csv.rows.push_back(std::move(row));
  }
  return csv;
}

}  // namespace ortona
