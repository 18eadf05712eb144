#include "agents/training/recipe.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_cat.h"
#include "agents/api/spec.h"
#include "agents/arena/roster.h"
#include "agents/second/weights.h"
#include "env/base/random.h"
#include "env/io/document/fields.h"
#include "env/io/document/formats.h"
#include "env/io/load.h"

namespace ortona {
namespace {

constexpr size_t kMostScenarios = 64;
constexpr size_t kMostOpponents = 64;

Recipe::Stage ReadStage(Fields& fields) {
  Recipe::Stage stage{.batches = fields["batches"].AsInt(1, 1000),
                      .learning_rate = fields["learning_rate"].AsNumber(0, 1),
                      .steps = fields["steps"].AsInt(1, 100'000),
                      .value_weight = fields["value_weight"].AsNumber(0, 1000)};
  stage.play.games = fields["games"].AsInt(1, 1024);
  stage.play.keep = static_cast<float>(fields["keep"].AsNumber(0.01, 1));
  stage.play.lambda = static_cast<float>(fields["lambda"].AsNumber(0, 1));
  return stage;
}

// For a whole `Scenario::expanded`, such as a checkpoint keeps.
GameSource StoredSource(const Node& scenario) {
  const absl::StatusOr<std::shared_ptr<const Game>> game = RestoreGame(ToJson(scenario));
  if (!game.ok()) scenario.Fail(std::string(game.status().message()));
  return Always(*game);
}

// Tries it, so that a mistake shows now and not an hour into the run.
GameSource ReadSource(const Library& library, const Node& scenario, Recipe& recipe) {
  GameSource source =
      scenario.Find("version") != nullptr ? StoredSource(scenario) : SourceOf(library, scenario);
  const std::shared_ptr<const Game> sample = source(0);
  std::ranges::copy(sample->scenario().unmodelled, std::back_inserter(recipe.unmodelled));
  return source;
}

// A path in a file is relative to that file.
std::filesystem::path RelativeToFile(const Node& written, const std::string& path) {
  const auto& file = written.source().file;
  return file ? std::filesystem::path(*file).parent_path() / path : std::filesystem::path(path);
}

std::string WithWeightsFound(const Library& library, const Node& spec) {
  AgentSpec parsed = ParseAgentSpec(spec.AsText());
  const Node weights = parsed.options.Take("weights");
  const bool is_first =
      weights.is_null() && parsed.name != "tactician" && !parsed.options.Take("edition").is_null();
  if (weights.is_null() && !is_first) return spec.AsText();
  const std::filesystem::path path = is_first ? library.root() / "weights" / kFirstWeightsFile
                                              : RelativeToFile(spec, weights.AsText());
  std::string text = absl::StrCat(parsed.name, ":weights=\"", path.string(), "\"");
  for (const std::string& key : parsed.options.keys())
    absl::StrAppend(&text, ",", key, "=", ToJson(*parsed.options.Find(key)));
  return text;
}

std::string ReadAgent(const Library& library, const Node& spec) {
  spec.AsText();
  try {
    std::string found = WithWeightsFound(library, spec);
    AgentWith(found, Network(2, 0));
    return found;
  } catch (const InputError& error) {
    spec.Fail(error.what());
  }
}

std::filesystem::path ReadStart(const Library& library, const Node& start) {
  if (start.AsName() == "random") return {};
  if (start.AsName() == "shipped") return library.root() / "weights" / "default.safetensors";
  return RelativeToFile(start, start.AsText());
}

}  // namespace

double LearningRate(const Recipe& recipe, int round) {
  const double searched = round - recipe.cloning_rounds;
  if (searched < 0) return recipe.cloning.learning_rate;
  const double cooled = recipe.cooling > 0 ? std::min(1.0, searched / recipe.cooling) : 0;
  return recipe.search.learning_rate * recipe.halving / (recipe.halving + searched) *
         (1 - 0.9 * cooled);
}

uint64_t HashOfRatingGames(const Recipe& recipe) {
  const uint64_t seed = Combine(recipe.seed, kRatings);
  uint64_t hash = Combine(seed, recipe.rating.games);
  for (int pair = 0; 2 * pair < recipe.rating.games; ++pair)
    hash = Combine(hash, GameOfPair(recipe.rating.scenario, seed, pair)->hash());
  return hash;
}

Recipe ReadRecipe(const Library& library, const Node& reference) {
  const Node document = library.ExpandPart("recipe", reference);
  Fields top(document);
  Recipe recipe{.seed = top["seed"].AsInt(0, INT32_MAX),
                .minutes = top["minutes"].AsNumber(0, 1e6)};
  for (const Node& scenario : top["scenarios"].AsList(1, kMostScenarios))
    recipe.scenarios.push_back(ReadSource(library, scenario, recipe));
  Section(top, "network", [&](Fields& fields) {
    recipe.width = fields["width"].AsInt(2, kMaxNetworkWidth);
    const Node* const design = fields.Optional("design");
    recipe.is_second =
        design != nullptr && design->AsOneOf(Names("first", "second"), "design") == 1;
    recipe.rounds_of_hearing = fields.Int("rounds", 0, kMostRounds, SecondShape().rounds);
    recipe.start = ReadStart(library, fields["start"]);
  });
  Section(top, "cloning", [&](Fields& fields) {
    recipe.cloning = ReadStage(fields);
    const Node* const teacher = fields.Optional("teacher");
    recipe.teacher = teacher != nullptr ? ReadAgent(library, *teacher) : "tactician";
    recipe.cloning_rounds = fields["rounds"].AsInt(0, 1'000'000);
  });
  Section(top, "search", [&](Fields& fields) {
    recipe.search = ReadStage(fields);
    SelfPlayOptions& play = recipe.search.play;
    play.is_broad = fields["broad"].AsBool();
    play.width = fields["width"].AsInt(2, 64);
    play.dice = fields["dice"].AsInt(1, 600);
    play.answers = static_cast<float>(fields["answers"].AsNumber(0, 1));
    play.share = static_cast<float>(fields.Number("share", 0, 1, 1));
    play.explore = static_cast<float>(fields.Number("explore", 0, 1, 0));
    play.play_on = static_cast<float>(fields["play_on"].AsNumber(0, 1));
    play.noise = static_cast<float>(fields["noise"].AsNumber(0.01, 100));
    play.memory = static_cast<float>(fields["memory"].AsNumber(0, 1));
    play.value_scale = static_cast<float>(fields["value_scale"].AsNumber(0, 1000));
    for (const Node& opponent : fields["opponents"].AsList(1, kMostOpponents)) {
      const std::string name = opponent.AsName();
      recipe.opponents.push_back(name == kSelf || name == kPast ? name
                                                                : ReadAgent(library, opponent));
    }
    recipe.past_every = fields["past_every"].AsInt(1, 1'000'000);
  });
  Section(top, "learning", [&](Fields& fields) {
    recipe.batch_size = fields["batch_size"].AsInt(1, 65'536);
    recipe.buffer_size = fields["buffer_size"].AsInt(1, 10'000'000);
    recipe.weight_decay = fields["weight_decay"].AsNumber(0, 1);
    recipe.halving = fields["halving"].AsInt(1, 1'000'000);
    recipe.cooling = fields.Int("cooling", 0, 1'000'000, 0);
    recipe.averaging = static_cast<float>(fields["averaging"].AsNumber(0, 0.999));
  });
  Section(top, "rating", [&](Fields& fields) {
    recipe.rating = {.agent = ReadAgent(library, fields["agent"]),
                     .scenario = ReadSource(library, fields["scenario"], recipe),
                     .games = fields["games"].AsInt(2, 100'000),
                     .every = fields["every"].AsInt(1, 1'000'000)};
    for (const Node& opponent : fields["opponents"].AsList(1, kMostOpponents)) {
      recipe.rating.opponents.push_back(ReadAgent(library, opponent));
      recipe.rating.names.push_back(opponent.AsText());
    }
  });
  top.Finish();
  return recipe;
}

}  // namespace ortona
