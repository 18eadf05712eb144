// The cells of a spreadsheet that was saved as text.

#ifndef ORTONA_ENV_IO_DOCUMENT_CSV_H_
#define ORTONA_ENV_IO_DOCUMENT_CSV_H_

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ortona {

struct CsvRow {
  int line = 0;
  std::map<int, std::string> cells;  // By column from 0. Trimmed, and none is empty.
};

struct Csv {
  std::vector<CsvRow> rows;  // None is empty.
  // If it could not be read to its end, then why and where.
  std::string fault;
  int fault_line = 0;
};

Csv ParseCsv(std::string_view text, char separator);

}  // namespace ortona

#endif  // ORTONA_ENV_IO_DOCUMENT_CSV_H_
