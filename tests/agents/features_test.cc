// The quick forms of the shared features against the plain ones, over the battery's games.

#include <gtest/gtest.h>

#include <cstring>

#include "agents/features/crossfire.h"
#include "agents/rl/encoder.h"
#include "tests/env/play/battery.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

bool operator==(const ExpectedDamage& one, const ExpectedDamage& other) {
  return one.loss == other.loss && one.pins == other.pins;
}

class SharedFeatures : public testing::TestWithParam<Trial> {
 protected:
  // Calls `check(view, legal)` after about one step in `gap`, in two games.
  template <typename Check>
  void Play(int gap, Check check) {
    for (uint64_t seed = 0; seed < (GetParam().thinning == 1 ? 2U : 1U); ++seed) {
      State state = NewState(*game_);
      Dice dice = Dice::Seeded(seed);
      ActionList legal;
      ListLegalActions(*game_, state, legal);
      while (!state.is_over() && !HasFailure()) {
        Step(*game_, state, PickBoldly(*game_, legal, random_), dice, legal);
        if (random_.Below(gap) == 0) check(View(*game_, state), legal);
      }
    }
  }

  ExpectedDamage PlainShot(const View& view, const Piece& firer, const Piece& target,
                           bool may_turn) {
    std::optional<Situation> situation = Survey(view, firer, target);
    if (!situation) return {};
    if (may_turn) situation->arcs = kAllRound;
    const ExpectedDamage damage =
        Estimator(*game_, bands_).WorkOut(firer, target, *situation, kEveryArm);
    harmful_ += static_cast<int>(damage.pins > 0);
    return damage;
  }

  // Half of them are close together, as a unit's destinations are.
  Sites SomeSites(const View& view, const Piece& piece) {
    const Board& board = view.board();
    const bool is_close = random_.Below(2) == 0;
    const auto offset = [&] { return random_.Below(Inches(16)) - Inches(8); };
    Sites sites(view);
    for (int count = 1 + random_.Below(kMaxSites); count > 0; --count) {
      const int spot =
          is_close ? board.NearestOutdoorSpot(view.At(piece) + Point{offset(), offset()})
                   : board.num_spots() - 1 - random_.Below(1 + random_.Below(board.num_spots()));
      sites.Add(static_cast<SpotId>(spot), static_cast<Facing>(random_.Below(kCount<Facing>)));
    }
    return sites;
  }

  void CheckDuel(const Battlefield& field, const Piece& piece, const Piece& enemy) {
    const View& view = field.view();
    const Sites sites = SomeSites(view, piece);
    const Duel duel(field, piece, sites, enemy.id, sites.all());
    const bool may_turn = random_.Below(2) == 0;
    // The second time, every answer has been remembered.
    for (int time = 0; time < 2; ++time) {
      SiteDamage taken{};
      SiteDamage given{};
      duel.ShotsTaken(enemy, piece, taken);
      duel.ShotsGiven(piece, enemy, kEveryArm, may_turn, given);
      for (int site = 0; site < sites.size(); ++site) {
        const UnitState there = sites.Put(piece.now, site);
        ASSERT_EQ(Has(duel.visible(), site), view.IsVisible(enemy.now.spot, there.spot));
        ASSERT_TRUE((ExpectedDamage{taken.loss[site], taken.pins[site]}) ==
                    PlainShot(view, enemy, piece.As(there), false))
            << int{enemy.id} << " at " << int{piece.id} << " on " << there.spot;
        ASSERT_TRUE((ExpectedDamage{given.loss[site], given.pins[site]}) ==
                    PlainShot(view, piece.As(there), enemy, may_turn))
            << int{piece.id} << " on " << there.spot << " at " << int{enemy.id};
      }
    }
  }

  int AnyOf(UnitSet units) {
    for (int skipped = random_.Below(Count(units)); skipped > 0; --skipped)
      Erase(units, Lowest(units));
    return Lowest(units);
  }

  std::shared_ptr<const Game> game_ = GameFrom(GetParam().scenario);
  RangeBands bands_{*game_};
  Random random_{1};
  int harmful_ = 0;
};

TEST_P(SharedFeatures, ADuelGivesTheShotsOfEachSiteAlone) {
  Play(6, [&](const View& view, const ActionList&) {
    if (view.OnTable(0) == 0 || view.OnTable(1) == 0) return;
    const Piece piece = view.piece(AnyOf(view.state().on_table));
    CheckDuel(Battlefield(view, bands_), piece, view.piece(AnyOf(view.Enemies(piece))));
  });
  EXPECT_GT(harmful_, 0);
}

TEST_P(SharedFeatures, CrossfireKeepsUpWithTheGame) {
  const auto crossfire = std::make_unique<Crossfire>();
  Play(2, [&](const View& view, const ActionList&) {
    crossfire->Update(Battlefield(view, bands_));
    if (view.state().on_table == 0) return;
    for (const int id : Members(view.OnTable(random_.Below(2)))) {
      const UnitState firing = Ordered(view.state().units[id], Order::kFire);
      for (const int enemy : Members(view.OnTable(Other(SideOf(id))))) {
        const Piece target = view.piece(enemy);
        ASSERT_TRUE(crossfire->Shot(id, enemy) ==
                    PlainShot(view, view.piece(id).As(firing), target, false))
            << id << " at " << enemy;
        ASSERT_EQ(crossfire->Look(id, enemy), view.Look(firing.spot, target.now.spot));
      }
    }
  });
}

TEST_P(SharedFeatures, SightAsASetIsSightSpotBySpot) {
  Play(40, [&](const View& view, const ActionList&) {
    const int spots = view.board().num_spots();
    const auto from = static_cast<SpotId>(spots - 1 - random_.Below(1 + random_.Below(spots)));
    SpotSet asked(view.board());
    for (int spot = 0; spot < spots; ++spot) {
      if (random_.Below(3) > 0) asked.Insert(spot);
    }
    SpotSet seen = asked;
    view.KeepVisible(from, seen);
    for (int spot = 0; spot < spots; ++spot)
      ASSERT_EQ(seen.Has(spot), asked.Has(spot) && view.Look(from, spot).visible())
          << from << " to " << spot;
  });
}

// Across gaps of several steps, changes of viewer, and the start of a new game.
TEST_P(SharedFeatures, ARowThatIsKeptUpEqualsAFreshOne) {
  const bool is_turned = GetParam().name.size() % 2 == 0;
  const Encoder encoder(Frame::Of(*game_),
                        {.planes = true, .entities = true, .actions = true, .turned = is_turned});
  const std::shared_ptr<const PreparedGame> prepared = encoder.Prepare(game_);
  const auto shown = std::make_unique<Encoder::Shown>();
  std::vector<float> kept(encoder.size());
  Play(2, [&](const View& view, const ActionList& legal) {
    const Decision decision{*prepared, view.state(), view.state().to_move(), legal};
    encoder.Update(decision, *shown, kept);
    if (random_.Below(3) > 0) return;
    std::vector<float> fresh(encoder.size());
    encoder.Write(decision, fresh);
    if (std::memcmp(kept.data(), fresh.data(), kept.size() * sizeof(float)) == 0) return;
    const auto at = std::ranges::mismatch(kept, fresh).in1 - kept.begin();
    const Part& part = *(std::ranges::upper_bound(encoder.parts(), at, {}, &Part::at) - 1);
    ADD_FAILURE() << part.name << " differs at " << at - part.at;
  });
}

// The shipped scenarios, and a share of the rest.
std::vector<Trial> SomeTrials() {
  std::vector<Trial> trials = Trials();
  int count = 0;
  std::erase_if(trials, [&](const Trial& trial) { return trial.thinning > 1 && ++count % 5 != 0; });
  return trials;
}

INSTANTIATE_TEST_SUITE_P(Battery, SharedFeatures, testing::ValuesIn(SomeTrials()),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace ortona
