#include "tests/env/play/battery.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "tests/support/games.h"

namespace ortona {
namespace {

constexpr int kGenerated = 200;

using Meeting = std::array<int, 4>;  // Two options, each with a value.

std::vector<Meeting> MeetingsOf(const std::vector<int>& setting) {
  std::vector<Meeting> meetings;
  for (int a = 0; a < std::ssize(setting); ++a) {
    for (int b = a + 1; b < std::ssize(setting); ++b)
      meetings.push_back({a, setting[a], b, setting[b]});
  }
  return meetings;
}

int SortOf(const Board& board, Action action) {
  if (IsWord(action)) return 0;
  if (IsUnit(action)) return 1;
  if (IsOpening(board, action)) return 2;
  return board.IsRoom(ToSpot(action)) ? 3 : 4;
}

// `scenario` under each setting of a pairwise cover.
void AddCover(const std::string& name, const std::string& scenario, const Options& options,
              int thinning, std::vector<Trial>& trials) {
  int number = 0;
  for (const std::vector<int>& setting : PairwiseCover(options)) {
    std::string changed = absl::StrCat("extend = '", scenario, "'\n");
    for (size_t option = 0; option < setting.size(); ++option) {
      const auto& [key, values] = options[option];
      absl::StrAppend(&changed, key, " = ", values[setting[option]], "\n");
    }
    const bool is_fine =
        changed.find("spacing = 1") != std::string::npos;  // Routes are far slower.
    trials.push_back({absl::StrCat(name, "_", number++), changed, is_fine ? 13 : thinning});
  }
}

// Belts that nearly every unit must cross.
constexpr std::string_view kBelts = R"(
map.terrain = [
  { type = "mines", rect = [0, 8, 40, 2] }, { type = "mines", rect = [0, 22, 40, 4] },
  { type = "mines", rect = [8, 0, 4, 30] }, { type = "trench", rect = [0, 12, 40, 2] },
  { type = "wire", points = [[0, 6], [40, 6], [40, 28], [0, 28]] },
  { type = "water", rect = [0, 16, 6, 4] }, { type = "ford", rect = [2, 16, 2, 4] },
])";

void AddMissions(std::vector<Trial>& trials) {
  for (const std::string& name : Shipped().Shipped("mission"))
    trials.push_back(
        {"mission_" + name,
         absl::StrCat("extend = '", ZooOf("second_edition"), "'\nmission = '", name, "'"), 10});
  AddCover(
      "battle", ZooOf("third_edition"),
      {{"mission.victory",
        {"'seek_and_destroy'", "'key_positions'", "'breakthrough'", "'top_secret'", "'demolition'",
         "'hold_until_relieved'"}},
       {"mission.zones", {"'long_edges'", "'quarters'"}},
       {"mission.deployment", {"'meeting_engagement'", "'prepared_positions'", "'fog_of_war'"}}},
      10, trials);
}

}  // namespace

std::string ZooOf(std::string_view edition) {
  return SourceFile(absl::StrCat("tests/data/zoo_", edition, ".toml"));
}

const Options& AllOptions() {
  static const Options kOptions = {
      {"rules.fubar", {"true", "false"}},
      {"rules.armour_pins", {"'any'", "'can_damage'", "'by_quality'"}},
      {"rules.footprints", {"true", "false"}},
      {"rules.wrecks", {"true", "false"}},
      {"rules.artillery", {"'ranging'", "'tokens'"}},
      {"rules.drift", {"'d5'", "'d5_capped'", "'ordnance'"}},
      {"rules.buildings", {"'rooms'", "'storeys'"}},
      {"rules.veterans_vent", {"false", "true"}},
      {"rules.morale", {"'pins'", "'sixths'", "'tenths'"}},
      {"rules.casualties", {"'damage'", "'volley'"}},
      {"map.spacing", {"2", "1"}},
      {"mission.victory", {"'attrition'", "'objectives'", "'point_defence'", "'envelopment'"}}};
  return kOptions;
}

// Takes the best of some random settings, until every meeting has come up.
std::vector<std::vector<int>> PairwiseCover(const Options& options) {
  size_t wanted = 0;
  for (size_t a = 0; a < options.size(); ++a) {
    for (size_t b = a + 1; b < options.size(); ++b)
      wanted += options[a].second.size() * options[b].second.size();
  }
  Random random(1);
  std::set<Meeting> met;
  std::vector<std::vector<int>> cover;
  while (met.size() < wanted) {
    std::vector<int> best;
    ptrdiff_t most = -1;
    for (int attempt = 0; attempt < 40; ++attempt) {
      std::vector<int> setting;
      for (const auto& [key, values] : options)
        setting.push_back(random.Below(static_cast<int>(values.size())));
      const auto fresh = std::ranges::count_if(
          MeetingsOf(setting), [&](const Meeting& one) { return !met.contains(one); });
      if (fresh <= most) continue;
      most = fresh;
      best = setting;
    }
    for (const Meeting& meeting : MeetingsOf(best)) met.insert(meeting);
    cover.push_back(best);
  }
  return cover;
}

std::vector<Trial> Trials() {
  const std::string zoo = SourceFile("tests/data/zoo.toml");
  std::vector<Trial> trials = {{"zoo", zoo}};
  for (const std::string& name : Shipped().Shipped("scenario")) trials.push_back({name, name});
  AddCover("options", zoo, AllOptions(), 4, trials);
  for (const std::string_view edition : kEditions) {
    trials.push_back({absl::StrCat("zoo_", edition), ZooOf(edition), 2});
    trials.push_back({absl::StrCat("hazards_", edition),
                      absl::StrCat("extend = '", ZooOf(edition), "'", kBelts), 4});
    AddCover(absl::StrCat("options_", edition), ZooOf(edition), AllOptions(), 10, trials);
    for (int seed = 0; edition != kEditions[0] && seed < kGenerated / 4; ++seed) {
      trials.push_back({absl::StrCat("generated_", edition, "_", seed),
                        absl::StrCat("extend = 'generated:", seed, "'\nrules = '", edition, "'"),
                        20});
    }
  }
  AddMissions(trials);
  for (int seed = 0; seed < kGenerated; ++seed)
    trials.push_back({absl::StrCat("generated_", seed), absl::StrCat("generated:", seed), 20});
  for (int seed = 0; seed < kGenerated / 10; ++seed) {
    trials.push_back({absl::StrCat("small_", seed), absl::StrCat("generated_small:", seed), 20});
    trials.push_back({absl::StrCat("city_", seed), absl::StrCat("generated_city:", seed), 20});
  }
  return trials;
}

Action PickBoldly(const Game& game, const ActionList& legal, Random& random) {
  const Board& board = game.board();
  std::array<std::vector<Action>, 5> sorts;
  for (const Action action : legal) sorts[SortOf(board, action)].push_back(action);
  int sort = 0;
  do {
    sort = random.Below(sorts.size());
  } while (sorts[sort].empty());
  const auto pick = [&] { return sorts[sort][random.Below(static_cast<int>(sorts[sort].size()))]; };
  if (sort < 4) return pick();
  return std::ranges::min({pick(), pick(), pick()}, {}, [&](Action spot) {
    return SquaredDistance(board.At(ToSpot(spot)), game.map().Bounds().Centre());
  });
}

}  // namespace ortona
