// Section 5: shooting.

#include "tests/support/table.h"

namespace ortona {
namespace {

Table AtRange(const Entry& firer, int inches, const Entry& target = Squad(10)) {
  return Table({.blue = {firer.At(3, 11).Facing("east")},
                .red = {target.At(3 + inches, 11).Facing("west")}});
}
Script StepAndShoot() { return {"advance", "5,11", "red:A"}; }

TEST(Rule5_1, APanzerfaustTakesItsOwnTargetOnceAndItsManFiresNoRifle) {
  const Entry squad{
      "figures = [{weapon = 'rifle', one_shot = 'panzerfaust'}, {count = 2, weapon = 'rifle'}]"};
  Table table({.blue = {squad.At(11, 11)}, .red = {Tank(9).At(11, 21), Squad(5).At(21, 11)}});
  EXPECT_THAT(table.Shots(kBlue, {"fire", "hold_fire"}), ElementsAre(3));
  EXPECT_THAT(table.Shots(kBlue, {"fire", "red:A", "red:B"}), ElementsAre(1, 2));
  table.Order(kBlue, {"fire", "red:A", "hold_fire"}, {1});
  EXPECT_THAT(table.Shots(kBlue), ElementsAre(3));
}

TEST(Rule5_1, EachWeaponOfAVehicleTakesItsOwnTargetAndThoseOnOneMakeOneAttack) {
  const Entry tank =
      Tank(9).With("weapons = [{weapon = 'medium_at_gun'}, {weapon = 'mmg'}, {weapon = 'mmg'}]");
  Table table({.blue = {tank.At(11, 11).Facing("north")},
               .red = {Tank(9).At(11, 21), Squad(10).At(13, 21)}});
  table.Order(kBlue, {"fire", "red:A", "red:B", "red:B"},
              Rolls{1} + Rolls{6, 1, 1, 1, 6, 1, 1, 1} + Rolls{1, 1});
  EXPECT_EQ(table.Events(EventKind::kAttack).size(), 2);
  EXPECT_EQ(table.now(kRed + 1).pins, 1);
}

TEST(Rule5_2, Range) {
  EXPECT_EQ(AtRange(Rifles(1), 6).Needed(kBlue), 2);
  EXPECT_EQ(AtRange(Rifles(1), 12).Needed(kBlue), 3);
  EXPECT_EQ(AtRange(Rifles(1), 14).Needed(kBlue), 4);
  EXPECT_EQ(AtRange(Rifles(1), 24).Needed(kBlue), 4);
  EXPECT_THAT(AtRange(Rifles(1), 26).Activate(kBlue).Options(), Not(Contains("fire")));
}

TEST(Rule5_2, TheFirer) {
  EXPECT_EQ(AtRange(Rifles(1), 10).Needed(kBlue, StepAndShoot()), 4);
  EXPECT_EQ(AtRange(Men(1, "assault_rifle"), 10).Needed(kBlue, StepAndShoot()), 3);
  EXPECT_EQ(AtRange(Rifles(1).Of("inexperienced"), 10).Needed(kBlue), 4);
  EXPECT_EQ(AtRange(Team("bazooka"), 10).Needed(kBlue), 4);
  Table pinned = AtRange(Rifles(1), 10);
  pinned.now(kBlue).pins = 3;  // It sheds one by obeying.
  EXPECT_EQ(pinned.Needed(kBlue), 5);
  Table last_man = AtRange(Team("mmg", 3), 10);
  last_man.now(kBlue).figures = 1;
  EXPECT_EQ(last_man.Needed(kBlue), 4);
}

TEST(Rule5_2, TheTarget) {
  EXPECT_EQ(AtRange(Rifles(1), 10, Rifles(2)).Needed(kBlue), 4);
  EXPECT_EQ(AtRange(Rifles(1), 10, From("light_at_gun")).Needed(kBlue), 3);
  for (const auto& [target, needed] :
       {std::pair{Squad(10), 4}, {From("medium_at_gun"), 4}, {From("truck"), 3}}) {
    Table table = AtRange(Rifles(1), 10, target);
    table.now(kRed).order = Order::kDown;
    EXPECT_EQ(table.Needed(kBlue), needed);
  }
}

TEST(Rule5_2, AOneAlwaysMisses) {
  EXPECT_EQ(AtRange(Team("sniper_rifle"), 4).Order(kBlue, {"fire"}, {1}).now(kRed).pins, 0);
}

TEST(Rule5_2, AboveSixItTakesTwoSixes) {
  Table table = AtRange(Rifles(3).Of("inexperienced"), 20, Rifles(2));
  table.now(kRed).order = Order::kDown;
  table.Order(kBlue, {"fire"}, {5, 6, 5, 6, 6, 1});
  EXPECT_THAT(table.Events(EventKind::kSalvo).at(0).values, ElementsAre(0, 3, 7, 1));
}

TEST(Rule5_3, TheScoreToKillIsByQuality) {
  const Rolls rolls = Times(4, 6) + Rolls{2, 3, 4, 5};
  EXPECT_EQ(AtRange(Rifles(4), 10, Squad(10).Of("inexperienced"))
                .Order(kBlue, {"fire"}, rolls)
                .Figures(kRed),
            7);
  EXPECT_EQ(AtRange(Rifles(4), 10).Order(kBlue, {"fire"}, rolls).Figures(kRed), 8);
  EXPECT_EQ(
      AtRange(Rifles(4), 10, Squad(10).Of("veteran")).Order(kBlue, {"fire"}, rolls).Figures(kRed),
      9);
}

TEST(Rule5_3, PenIsAddedButAOneAlwaysFails) {
  EXPECT_EQ(AtRange(Team("hmg"), 10).Order(kBlue, {"fire"}, {6, 6, 1, 2, 3}).Figures(kRed), 9);
  EXPECT_EQ(AtRange(Team("bazooka"), 10).Order(kBlue, {"fire"}, {6, 1}).Figures(kRed), 10);
}

TEST(Rule5_4, PlainSoldiersFallFirst) {
  Table table = AtRange(Rifles(2), 10, From("grenadier_squad"));
  table.Order(kBlue, {"fire"}, {6, 6, 6, 5, 4});
  EXPECT_EQ(table.now(kRed).figures, FirstN<FigureSet>(7));
}

TEST(Rule5_4, TheFirerPicksAfterASixAndASix) {
  Table table = AtRange(Rifles(1), 10, From("grenadier_squad"));
  table.Order(kBlue, {"fire"}, {6, 6, 6});
  EXPECT_EQ(table.state.to_move(), 0);
  EXPECT_THAT(table.Options(), ElementsAre("nco", "gunner", "anti_tank", "soldier"));
  table.Play({"gunner"});
  EXPECT_EQ(table.Figures(kRed), 8);
  EXPECT_THAT(table.Shots(kRed), ElementsAre(2, 7));  // The SMG and the rifles.
}

TEST(Rule5_4, ExceptionalDamageTakesATeamWhole) {
  EXPECT_TRUE(
      AtRange(Rifles(1), 10, Team("mmg", 3)).Order(kBlue, {"fire"}, {6, 6, 6}).IsLost(kRed));
}

TEST(Rule5_5, TheLoaderDoesNotShoot) {
  Table table = AtRange({"figures = [{weapon = 'lmg'}, {count = 4, weapon = 'rifle'}]"}, 10);
  EXPECT_THAT(table.Shots(kBlue), ElementsAre(3, 3));
  EXPECT_EQ(table.Needed(kBlue), 3);
  table.now(kBlue).figures = 1;
  EXPECT_EQ(table.Needed(kBlue), 4);
}

TEST(Rule5_5, AFixedWeaponShootsOnlyToItsFrontAndNotAfterAnAdvance) {
  Table table({.blue = {Team("mmg").At(11, 11).Facing("north")},
               .red = {Squad(5).At(21, 21), Squad(5).At(11, 21), Squad(5).At(23, 21)}});
  EXPECT_THAT(table.Shots(kBlue, {"advance", "11,13", "north"}), IsEmpty());
  EXPECT_THAT(table.Order(kBlue, {"fire"}).Options(), ElementsAre("red:A", "red:B"));
}

TEST(Rule5_6, ASniperIgnoresCoverAndAlwaysPicks) {
  Table table({.blue = {Team("sniper_rifle").At(11, 11)},
               .red = {Squad(10).At(11, 47)},
               .map = "terrain = [{type = 'wall', points = [[0, 46], [30, 46]]}]"});
  table.Order(kBlue, {"fire", "nco"}, {3, 4});
  EXPECT_EQ(table.now(kRed).figures, FirstN<FigureSet>(10) - 1);
}

TEST(Rule5_6, AfterMovingHeIsARifleman) {
  EXPECT_THAT(AtRange(Team("sniper_rifle"), 30).Shots(kBlue, {"advance", "5,11"}), IsEmpty());
  EXPECT_EQ(
      AtRange(Team("sniper_rifle"), 10).Order(kBlue, StepAndShoot(), {4, 4}).now(kRed).figures,
      FirstN<FigureSet>(9));
}

struct Line {
  std::string weapon;
  int range, shots, pen;
};

TEST(WeaponsTable, EveryWeaponHasItsRangeShotsAndPen) {
  const std::vector<Line> lines = {{"pistol", 6, 1, 0},
                                   {"smg", 12, 2, 0},
                                   {"rifle", 24, 1, 0},
                                   {"assault_rifle", 24, 2, 0},
                                   {"automatic_rifle", 30, 2, 0},
                                   {"lmg", 30, 3, 0},
                                   {"mmg", 36, 4, 0},
                                   {"hmg", 36, 3, 1},
                                   {"light_autocannon", 48, 2, 2},
                                   {"heavy_autocannon", 72, 2, 3},
                                   {"quad_autocannon", 48, 8, 2},
                                   {"at_rifle", 36, 1, 2},
                                   {"piat", 12, 1, 5},
                                   {"bazooka", 24, 1, 5},
                                   {"panzerschreck", 24, 1, 6},
                                   {"panzerfaust", 12, 1, 6},
                                   {"light_at_gun", 48, 1, 4},
                                   {"medium_at_gun", 60, 1, 5},
                                   {"heavy_at_gun", 72, 1, 6},
                                   {"super_heavy_at_gun", 84, 1, 7},
                                   {"flamethrower", 6, 1, 2},
                                   {"vehicle_flamethrower", 18, 1, 3},
                                   {"light_mortar", 24, 1, 0},
                                   {"medium_mortar", 60, 1, 0},
                                   {"heavy_mortar", 72, 1, 0},
                                   {"light_howitzer", 48, 1, 0},
                                   {"medium_howitzer", 60, 1, 0},
                                   {"heavy_howitzer", 72, 1, 0}};
  for (const Line& line : lines) {
    SCOPED_TRACE(line.weapon);
    const Table in_range = AtRange(Team(line.weapon), line.range, From("truck"));
    Script script = {"fire"};
    if (line.weapon.ends_with("mortar")) script = {"fire", "red:A"};
    if (line.weapon.ends_with("howitzer")) script = {"fire", "red:A", "direct"};
    EXPECT_THAT(in_range.Shots(kBlue, script), ElementsAre(line.shots));
    EXPECT_EQ(in_range.game().unit(kBlue).arms[0].weapon.pen, line.pen);
    EXPECT_THAT(AtRange(Team(line.weapon), line.range + 2, From("truck")).Targets(kBlue),
                IsEmpty());
  }
}

}  // namespace
}  // namespace ortona
