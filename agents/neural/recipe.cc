#include "agents/neural/recipe.h"

#include "agents/arena/roster.h"
#include "env/io/fields.h"
#include "env/io/load.h"

namespace ortona {
namespace {

constexpr size_t kMostScenarios = 64;

Recipe::Stage ReadStage(Fields& fields) {
  Recipe::Stage stage{.batches = fields["batches"].AsInt(1, 1000),
                      .learning_rate = fields["learning_rate"].AsNumber(0, 1),
                      .steps = fields["steps"].AsInt(1, 100'000)};
  stage.play.games = fields["games"].AsInt(1, 1024);
  stage.play.keep = static_cast<float>(fields["keep"].AsNumber(0.01, 1));
  stage.play.lambda = static_cast<float>(fields["lambda"].AsNumber(0, 1));
  return stage;
}

template <typename T>
T Checked(absl::StatusOr<T> result, const Node& source) {
  if (!result.ok()) source.Fail(std::string(result.status().message()));
  return *std::move(result);
}

}  // namespace

Recipe ReadRecipe(const Library& library, const Node& reference) {
  const Node document = library.ExpandPart("recipe", reference);
  Fields top(document);
  Recipe recipe{.seed = top["seed"].AsInt(0, INT32_MAX),
                .minutes = top["minutes"].AsNumber(0, 1e6)};
  for (const Node& scenario : top["scenarios"].AsList(1, kMostScenarios)) {
    recipe.games.push_back(Checked(LoadGame(library, scenario), scenario));
  }
  Section(top, "network",
          [&](Fields& fields) { recipe.width = fields["width"].AsInt(2, kMaxNetworkWidth); });
  Section(top, "cloning", [&](Fields& fields) {
    recipe.cloning = ReadStage(fields);
    recipe.cloning_rounds = fields["rounds"].AsInt(0, 1'000'000);
  });
  Section(top, "search", [&](Fields& fields) {
    recipe.search = ReadStage(fields);
    recipe.search.play.search = {
        .simulations = fields["simulations"].AsInt(2, 10'000),
        .width = fields["width"].AsInt(2, 64),
        .value_scale = static_cast<float>(fields["value_scale"].AsNumber(0, 100)),
        .explores = true};
  });
  Section(top, "learning", [&](Fields& fields) {
    recipe.batch_size = fields["batch_size"].AsInt(1, 65'536);
    recipe.buffer_size = fields["buffer_size"].AsInt(1, 10'000'000);
    recipe.weight_decay = fields["weight_decay"].AsNumber(0, 1);
  });
  Section(top, "rating", [&](Fields& fields) {
    const Node& opponent = fields["opponent"];
    recipe.opponent = {opponent.AsText(), Checked(FindAgent(opponent.AsText()), opponent)};
    recipe.rating_games = fields["games"].AsInt(2, 100'000);
    recipe.rate_every = fields["every"].AsInt(1, 1'000'000);
  });
  top.Finish();
  return recipe;
}

}  // namespace ortona
