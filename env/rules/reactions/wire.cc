#include "env/rules/reactions/wire.h"

#include "env/rules/kernel/rulebook.h"
#include "env/rules/reactions/hazards.h"

namespace ortona {
namespace {

const LengthSetting kWireSection("wire.section", {2 * kInch, 96 * kInch}, /*if_absent=*/6 * kInch);
const NumberSetting kWireCutOn("wire.cut", {2, 7}, /*if_absent=*/3);

void ReportWire(Referee& referee, int unit, int wire, bool is_crushed, bool is_gone) {
  if (is_gone) referee.edit().terrain.Remove(referee.game().map(), wire);
  referee.Report(EventKind::kWireCut, unit, kNoUnit, wire, is_crushed, is_gone);
}

void OfferToCutWire(Referee& referee, int unit, Order order) {
  OfferToClear(referee, unit, order, Terrain::kWire, TaskKind::kCutWire);
}

void CutWire(Referee& referee, const Task& task) {
  const std::optional<int> wire = HazardInReach(referee, referee.piece(task.unit), Terrain::kWire);
  if (!wire) return;
  const bool cuts = referee.Die(Purpose::kWire, task.unit) >= kWireCutOn(referee.rules());
  ReportWire(referee, task.unit, *wire, /*is_crushed=*/false, cuts);
}

}  // namespace

Length WireSection(const Ruleset& rules) { return kWireSection(rules); }

void CrushWire(Referee& referee, int unit, int wire) {
  ReportWire(referee, unit, wire, /*is_crushed=*/true, /*is_gone=*/true);
}

const Rule kWireRule(OnOrder{OfferToCutWire, /*rank=*/-21},
                     Choice{.kind = TaskKind::kCutWire,
                            .list = ListIfInReach<Terrain::kWire>,
                            .apply = IfYes<CutWire>,
                            .question = "Does {unit} try to cut the wire?",
                            .labels = {{{Word::kYes, "Cut it"}, {Word::kNo, "Leave it"}}},
                            .safe_answer = Word::kYes,
                            .can_arise = HasEngineersAnd<Terrain::kWire>},
                     EventType{.kind = EventKind::kWireCut,
                               .fields = {{{"terrain", FieldType::kTerrain},
                                           {"crushed", FieldType::kFlag},
                                           {"gone", FieldType::kFlag}}}});

}  // namespace ortona
