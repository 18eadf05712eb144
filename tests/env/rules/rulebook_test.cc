// Every task and event has all its parts, and what its row says is true in play.

#include "env/rules/kernel/rulebook.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_replace.h"
#include "env/analysis/reasons.h"
#include "env/base/random.h"
#include "env/observe/layout.h"
#include "tests/support/games.h"
#include "tests/support/table.h"

namespace ortona {
namespace {

TEST(Rulebook, EachTaskIsAChoiceWithAllItsPartsOrAProcedure) {
  const std::vector<TaskKind> observed = ObservedChoices(*GameFrom("skirmish"));
  for (int index = 0; index < kCount<TaskKind>; ++index) {
    const auto kind = static_cast<TaskKind>(index);
    SCOPED_TRACE(Name(kind));
    const Choice& row = RowOf(kind);
    ASSERT_EQ(row.kind, kind) << "no rule describes it";
    EXPECT_NE(IsChoice(kind), Rule::book().procedures[kind] != nullptr);
    EXPECT_TRUE(row.has_weapons == nullptr || row.operands != Operands::kNone);
    if (!IsChoice(kind)) continue;
    EXPECT_NE(row.apply, nullptr);
    EXPECT_THAT(row.question, Not(IsEmpty()));
    if (row.takes.units || row.takes.spots || row.takes.openings) {
      EXPECT_TRUE(row.why_not != nullptr || !row.refusal.empty()) << "it gives no reasons";
    }
    if (row.list == ListNoOrYes) {
      EXPECT_TRUE(row.safe_answer.has_value());
    }
    EXPECT_EQ(row.standing.title.empty(), !row.standing.always && !row.standing.never);
    EXPECT_TRUE(row.can_arise != nullptr || std::ranges::count(observed, kind) == 1)
        << "no observation would show it";
  }
}

TEST(Rulebook, EachEventIsDescribed) {
  for (int index = 0; index < kCount<EventKind>; ++index) {
    SCOPED_TRACE(kNames<EventKind>[index]);
    const EventType& event = Rule::book().events.values[index];
    EXPECT_EQ(event.kind, static_cast<EventKind>(index));
    std::string rest = absl::StrReplaceAll(std::string(event.sentence),
                                           {{"{unit}", ""}, {"{target}", ""}, {"{at}", "{spot}"}});
    for (const EventField& field : event.fields)
      absl::StrReplaceAll({{"{" + std::string(field.name) + "}", ""}}, &rest);
    EXPECT_THAT(rest, Not(HasSubstr("{"))) << "its sentence names a field that it lacks";
  }
}

TEST(Rulebook, NoTwoSettingsShareAKey) {
  std::set<std::pair<std::string_view, std::string_view>> keys;
  for (const SettingKey& setting : SettingKeys())
    EXPECT_TRUE(keys.emplace(setting.section, setting.key).second) << setting.key;
}

void ExpectTrueToItsRow(const Game& game, const State& state, const ActionList& legal,
                        Action other) {
  const Task& task = state.choice();
  const Choice& row = RowOf(task.kind);
  SCOPED_TRACE(Name(task.kind));
  EXPECT_EQ(task.unit != kNoUnit, row.operands >= Operands::kUnit);
  EXPECT_EQ(task.target != kNoUnit, row.operands >= Operands::kUnitAndTarget);
  EXPECT_TRUE(std::ranges::all_of(legal, [&](Action action) {
    if (IsWord(action)) return true;
    if (IsUnit(action)) return row.takes.units;
    return IsSpot(game.board(), action) ? row.takes.spots : row.takes.openings;
  }));
  EXPECT_TRUE(Contains(legal, SafeAnswer(state, legal)));
  EXPECT_THAT(ObservedChoices(game), Contains(task.kind));
  if (row.takes.spots && !Contains(legal, other)) {
    EXPECT_THAT(WhyNot(View(game, state), other), Not(IsEmpty()));
  }
}

TEST(Rulebook, ChoicesInPlayAreAsTheirRowsSay) {
  Random random(1);
  for (const char* scenario : {"ortona", "barrage", "armour", "village"}) {
    const auto game = GameFrom(scenario);
    for (int seed = 0; seed < 5; ++seed) {
      State state = NewState(*game);
      Dice dice = Dice::Seeded(seed);
      ActionList legal;
      for (ListLegalActions(*game, state, legal); !state.is_over();) {
        ExpectTrueToItsRow(*game, state, legal,
                           SpotAction(random.Below(game->board().num_spots())));
        Step(*game, state, legal[random.Below(legal.size())], dice, legal);
      }
    }
  }
}

}  // namespace
}  // namespace ortona
