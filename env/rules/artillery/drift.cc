#include "env/rules/artillery/drift.h"

#include <algorithm>

#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

constexpr int kDriftNorth = 9;

// Never more than `inches`, so that a blast with that reach covers its aim on a diagonal too.
Point Drifted(Facing way, int inches) {
  const Point step = Toward(way, Inches(inches));
  return Within({}, step, Inches(inches)) ? step : step - Direction(way);
}

}  // namespace

int RollDriftDistance(Referee& referee, int unit, int ordnance) {
  const Ruleset& rules = referee.rules();
  if (rules.drift == Drift::kOrdnance) return ordnance;
  const int roll = referee.Die(Purpose::kDriftDistance, unit, rules.tokens.most_drift);
  return rules.drift == Drift::kD5Capped ? std::min(roll, ordnance) : roll;
}

Point RollScatter(Referee& referee, int unit, DiceSum inches) {
  const auto way =
      static_cast<Facing>(referee.Die(Purpose::kDriftDirection, unit, kCount<Facing>) - 1);
  return Drifted(way, referee.Sum(Purpose::kDriftDistance, unit, inches));
}

Point DriftOf(const Map& map, int direction, int inches) {
  if (direction <= kWildDrift || direction >= kNoDrift) return {};
  return Drifted(Turned(map.north_corner, direction - kDriftNorth), inches);
}

Impact Aimed(Impact impact, Word word) {
  if (word == Word::kAimLeft) --impact.direction;
  if (word == Word::kAimRight) ++impact.direction;
  if (word == Word::kAimShorter) --impact.distance;
  if (word == Word::kAimLonger) ++impact.distance;
  return impact;
}

Impact Blown(const Map& map, Impact impact, Facing way) {
  const int eighths = Index(Turned(way, -Index(map.north_corner)));
  impact.direction = static_cast<uint8_t>(eighths == 0 ? kDriftNorth : eighths + 1);
  return impact;
}

void GainAim(Referee& referee, int unit, Order order) {
  if (!Has(referee.game().ordnance(), unit)) return;
  const auto& tokens = referee.rules().tokens;
  int gained = 0;
  if (order == Order::kFire) gained = tokens.aim_for_fire;
  if (order == Order::kAmbush) gained = tokens.aim_for_ambush;
  uint8_t& aim = referee.edit(unit).aim;
  aim = static_cast<uint8_t>(std::min(aim + gained, tokens.most_aim));
}

static void ListAims(const View& view, const Task& task, ActionList& options) {
  if (view.piece(task.unit).now.aim == 0) return;
  const Impact& impact = view.state().impact;
  options.push_back(Say(Word::kNo));
  if (impact.direction > kWildDrift) options.push_back(Say(Word::kAimLeft));
  if (impact.direction < kNoDrift) options.push_back(Say(Word::kAimRight));
  if (impact.distance > 0) options.push_back(Say(Word::kAimShorter));
  if (impact.distance < view.rules().tokens.most_drift) options.push_back(Say(Word::kAimLonger));
}

static void Aim(Referee& referee, const Task& task, Action word) {
  if (word == Say(Word::kNo)) return;
  Impact& impact = referee.edit().impact;
  impact = Aimed(impact, static_cast<Word>(word));
  --referee.edit(task.unit).aim;
  referee.Report(EventKind::kAim, task.unit, kNoUnit, impact.direction, impact.distance);
  referee.Push(task);
}

static void ListDrifts(const View& view, const Task&, ActionList& options) {
  const Impact& impact = view.state().impact;
  if (impact.direction != kWildDrift || impact.distance == 0 ||
      view.state().shooting.round != TokenKind::kBlast)
    return;
  for (int way = 0; way < kCount<Facing>; ++way) options.push_back(Say(static_cast<Facing>(way)));
}

static void ChooseDrift(Referee& referee, const Task&, Action facing) {
  referee.edit().impact = Blown(referee.game().map(), referee.state().impact, ToFacing(facing));
}

const Rule kDriftRule(
    OnOrder{GainAim},
    Choice{
        .kind = TaskKind::kAim,
        .list = ListAims,
        .apply = Aim,
        .question = "The drift roll is {drift[0]}, for {drift[1]}\". Spend an aim token of {unit}?",
        .labels = {{{Word::kNo, "Let it fall"}}},
        .safe_answer = Word::kNo},
    Choice{.kind = TaskKind::kDrift,
           .list = ListDrifts,
           .apply = ChooseDrift,
           .question = "The shell of {unit} goes wild. Which way does it drift?"},
    EventType{.kind = EventKind::kAim, .fields = {{{"direction"}, {"distance"}}}},
    EventType{.kind = EventKind::kDrift,
              .fields = {{{"x", FieldType::kLength},
                          {"y", FieldType::kLength},
                          NamedField<TokenKind>("token"),
                          {"distance", FieldType::kLength}}}});

}  // namespace ortona
