#include "env/io/scenario/sheet_cells.h"

#include <algorithm>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"

namespace ortona {
namespace {

// Case is ignored only in ASCII letters, so other words are listed in each case that they come in.
constexpr auto kYesWords = Names(
    "yes", "y", "x", "1", "true", "t", "✓", "✔", "wahr", "vrai", "vero", "verdadero", "verdadeiro",
    "waar", "sant", "sand", "sann", "tosi", "prawda", "pravda", "igaz", "DOĞRU", "ИСТИНА", "истина",
    "ja", "oui", "si", "sì", "sí", "sim", "tak", "ano", "да", "Да", "ДА", "はい");
constexpr auto kNoWords =
    Names("no", "n", "0", "false", "f", "falsch", "faux", "falso", "onwaar", "falskt", "falsk",
          "usann", "EPÄTOSI", "FAŁSZ", "fałsz", "nepravda", "hamis", "YANLIŞ", "ЛОЖЬ", "ложь",
          "nein", "non", "nee", "nej", "nei", "não", "nie", "ne", "нет", "Нет", "НЕТ", "いいえ");
constexpr auto kTotalWords =
    Names("total", "totals", "subtotal", "sum", "summe", "gesamt", "gesamtsumme", "zwischensumme",
          "ergebnis", "gesamtergebnis", "totale", "totaal", "totalt", "somme", "somma", "suma",
          "summa", "soma", "razem", "celkem", "Összesen", "yhteensä", "Итого", "итого", "ИТОГО",
          "Всего", "всего", "ВСЕГО", "Сумма", "合計", "小計", "合计", "总计");
constexpr auto kWordsBesideTotal = Names("grand", "sub", "sous", "army", "points", "pts", "cost",
                                         "units", "punkte", "général", "general");
constexpr auto kRemarksWords =
    Names("notes", "note", "remarks", "remark", "comments", "comment", "description", "painted",
          "bemerkung", "bemerkungen", "anmerkung", "anmerkungen", "notizen", "kommentar",
          "remarque", "remarques", "commentaire", "commentaires", "notas", "comentarios",
          "observaciones", "opmerkingen", "uwagi", "poznámky", "Примечание", "Примечания", "備考");

bool IsAmong(const std::string& word, std::span<const std::string_view> words) {
  return std::ranges::any_of(
      words, [&](std::string_view it) { return absl::EqualsIgnoreCase(word, std::string(it)); });
}

std::vector<std::string> WordsOf(const std::string& text) {
  return absl::StrSplit(text, absl::ByAnyChar(" \t\r\n_-:().="), absl::SkipEmpty());
}

// Such as "1.000" or "12,500", with this mark between its thousands.
bool IsGrouped(const std::string& text, const std::string& mark) {
  const std::vector<std::string> groups = absl::StrSplit(text, mark);
  const auto is_three = [](const std::string& group) {
    return group.size() == 3 && std::ranges::all_of(group, absl::ascii_isdigit);
  };
  return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(), is_three);
}

Node ParsedNumber(const Node& cell, std::string text) {
  std::ranges::replace(text, ',', '.');
  double number = 0;
  if (!absl::SimpleAtod(text, &number))
    cell.Fail(absl::StrCat("expected a number, found \"", cell.AsText(), "\""));
  return Like(cell, number);
}

Node ListIn(const Node& cell, Node (*read)(const Node&)) {
  Node list = Like(cell, Node::List());
  for (const auto item :
       absl::StrSplit(cell.AsText(), absl::ByAnyChar(",;\r\n"), absl::SkipWhitespace()))
    list.Append(read(Like(cell, std::string(absl::StripAsciiWhitespace(item)))));
  return list;
}

// Such as "lmg", "2 smg" or "2x smg".
Node FiguresIn(const Node& cell) {
  const std::pair<std::string, std::string> words = absl::StrSplit(
      absl::StrReplaceAll(cell.AsText(), {{" x ", " "}, {"×", " "}}), absl::MaxSplits(' ', 1));
  int count = 0;
  const bool is_counted =
      absl::SimpleAtoi(words.first.substr(0, words.first.find_last_not_of("xX") + 1), &count);
  return Like(cell,
              Node::Table({{"count", Like(cell, is_counted ? count : 1)},
                           {"weapon", NameIn(is_counted ? Like(cell, words.second) : cell)}}));
}

}  // namespace

std::string Identifier(const std::string& text) {
  std::string name = absl::AsciiStrToLower(text);
  absl::RemoveExtraAsciiWhitespace(&name);
  std::ranges::replace_if(
      name, [](char letter) { return letter == '-' || absl::ascii_isspace(letter); }, '_');
  return name;
}

bool IsTotalLabel(const std::string& text) {
  std::vector<std::string> words = WordsOf(text);
  std::erase_if(words, [](const std::string& word) { return IsAmong(word, kWordsBesideTotal); });
  return words.size() == 1 && IsAmong(words[0], kTotalWords);
}

bool IsRemarksHeading(const std::string& text) {
  const std::vector<std::string> words = WordsOf(text);
  return text == "#" || IsTotalLabel(text) ||
         std::ranges::any_of(words, [](const auto& word) { return IsAmong(word, kRemarksWords); });
}

Node Like(const Node& cell, Node value) {
  value.set_source(cell.source());
  return value;
}

Node LabelIn(const Node& cell) { return cell; }
Node NameIn(const Node& cell) { return Like(cell, Identifier(cell.AsText())); }
Node NumberIn(const Node& cell) { return ParsedNumber(cell, cell.AsText()); }

Node PointsIn(const Node& cell) {
  const std::string& text = cell.AsText();
  if (IsGrouped(text, ",") || IsGrouped(text, "."))
    cell.Fail(absl::StrCat(text, " could be a decimal or thousands; write it without the mark"));
  const size_t decimals = std::min(text.find_last_of(",."), text.size());
  const std::string whole = text.substr(0, decimals);
  for (const std::string mark : {",", ".", " ", "'", "’", "\u202F"}) {
    if (IsGrouped(whole, mark) && !text.substr(decimals).starts_with(mark))
      return ParsedNumber(cell, absl::StrReplaceAll(whole, {{mark, ""}}) + text.substr(decimals));
  }
  return NumberIn(cell);
}

Node FlagIn(const Node& cell) {
  const bool is_yes = IsAmong(cell.AsText(), kYesWords);
  if (!is_yes && !IsAmong(cell.AsText(), kNoWords))
    cell.Fail(absl::StrCat("unknown answer \"", cell.AsText(), "\"; write yes or no"));
  return Like(cell, is_yes);
}

Node LabelsIn(const Node& cell) { return ListIn(cell, LabelIn); }
Node NamesIn(const Node& cell) { return ListIn(cell, NameIn); }
Node SwapsIn(const Node& cell) { return ListIn(cell, FiguresIn); }

}  // namespace ortona
