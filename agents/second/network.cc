#include "agents/second/network.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "agents/features/estimates.h"
#include "agents/second/question_writer.h"
#include "agents/second/scene_reader.h"
#include "env/base/simd.h"

namespace ortona {
namespace {

ORTONA_WIDE void Listen(const LinkedRows& rows, const Matrix& said, Matrix& heard) {
  static_assert(kVoice == 2 * kPackSize);
  heard.Resize(rows.size(), kHeard);
  const LinkedRows::Link* link = rows.links.data();
  const float* const voices = said[0];
  float* out = heard[0];
  for (const LinkedRows::Counts& counts : rows.counts) {
    for (ptrdiff_t relation = 0; relation < kCount<Relation>; ++relation, out += kVoice) {
      FloatPack low{};
      FloatPack high{};
      for (const LinkedRows::Link* end = link + counts[relation]; link != end; ++link) {
        const float* const voice = voices + ptrdiff_t{link->token} * kHeard + relation * kVoice;
        low += Load(voice) * link->weight;
        high += Load(voice + kPackSize) * link->weight;
      }
      Store(low, out);
      Store(high, out + kPackSize);
    }
  }
}
static_assert(Matrix::Padded(kHeard) == kHeard);

// `columns` is a whole number of packs.
ORTONA_WIDE void AddRows(const float* one, const float* other, int columns, float* out) {
  for (int first = 0; first < columns; first += kPackSize)
    Store(Load(one + first) + Load(other + first), out + first);
}

ORTONA_WIDE void SumRows(const Matrix& matrix, int first, int end, float divisor, float* out) {
  for (int column = 0; column < matrix.stride(); column += kPackSize) {
    FloatPack sum{};
    for (int row = first; row < end; ++row) sum += Load(matrix[row] + column);
    Store(sum / divisor, out + column);
  }
}

ORTONA_WIDE float DirectScore(const float* weights, const float* option) {
  constexpr int kInPacks = kOptionColumns / kPackSize * kPackSize;
  FloatPack sums{};
  for (int first = 0; first < kInPacks; first += kPackSize)
    sums += Load(weights + first) * Load(option + first);
  float total = 0;
  for (int column = kInPacks; column < kOptionColumns; ++column)
    total += weights[column] * option[column];
  for (int lane = 0; lane < kPackSize; ++lane) total += sums[lane];
  return total;
}

// Each token gets the row of its side.
void Spread(const Matrix& by_side, int tokens, int blue_tokens, Matrix& out) {
  out.Resize(tokens, by_side.stride());
  for (int token = 0; token < tokens; ++token)
    std::copy_n(by_side[token < blue_tokens ? 0 : 1], by_side.stride(), out[token]);
}

RowSpan OneRow(const float* row) { return {row, 1, 0}; }

class SecondGuide final : public Guide {
 public:
  SecondGuide(std::shared_ptr<const SecondNetwork> network, const Game& game,
              std::optional<Side> own)
      : reader_(game, own), thinker_(std::move(network)) {}

  Outlook Value(const State& state) override { return Look(state, passing_); }
  Outlook Survey(const State& state) override { return Look(state, surveyed_); }
  void Score(const State& state, std::span<const Action> actions,
             std::vector<float>& logits) override {
    QuestionWriter(View(reader_.game(), state), reader_.map_analysis(), surveyed_.scene,
                   surveyed_.cast)
        .Write(actions, question_);
    thinker_.Answer(surveyed_.impression, question_, logits);
  }

 private:
  struct Sighting {
    Scene scene;
    Cast cast;
    Impression impression;
  };

  Outlook Look(const State& state, Sighting& sighting) {
    reader_.Read(state, sighting.scene, sighting.cast);
    thinker_.Look(sighting.scene, sighting.impression);
    return sighting.impression.outlook;
  }

  SceneReader reader_;
  Thinker thinker_;
  Sighting surveyed_;
  Sighting passing_;
  Question question_;
};

}  // namespace

SecondNetwork::SecondNetwork(const ArrayFile& weights) : shape_(ShapeOf(weights, {})) {
  for (const NamedLayer& layer : LayersOf(shape_)) {
    layers_.emplace_back(weights.arrays.at(layer.name + ".weight"),
                         weights.arrays.at(layer.name + ".bias"));
  }
}

const float* Thinker::Embedded(const Profile& profile, SecondLayer first, SecondLayer second) {
  const auto [known, is_new] = embedded_.try_emplace(profile.hash);
  if (is_new) {
    Matrix squeezed;
    (*network_)[first].Set(OneRow(profile.values.data()), squeezed, Finish::kRelu);
    (*network_)[second].Set(squeezed, known->second);
  }
  return known->second[0];
}

// Each side's row has its own sum, and then the other's.
void Thinker::Pool(const Matrix& tokens, int blue_tokens) {
  const int width = network_->shape().width;
  by_side_.Resize(2, width);
  SumRows(tokens, 0, blue_tokens, kTokensInAPool, by_side_[0]);
  SumRows(tokens, blue_tokens, tokens.rows(), kTokensInAPool, by_side_[1]);
  pools_.Resize(2, 2 * width);
  for (const Side side : {0, 1}) {
    std::copy_n(by_side_[side], width, pools_[side]);
    std::copy_n(by_side_[Other(side)], width, pools_[side] + width);
  }
}

// The sum of a layer's outputs is its output for the mean, times the count.
void Thinker::AddToPools(const Linear& layer, const Matrix& rows, int blue_rows) {
  const int width = layer.outputs();
  const std::array<int, 3> ends = {0, blue_rows, rows.rows()};
  hidden_.Resize(2, rows.stride());
  for (const Side side : {0, 1}) {
    SumRows(rows, ends[side], ends[side + 1],
            static_cast<float>(std::max(1, ends[side + 1] - ends[side])), hidden_[side]);
  }
  layer.Set(hidden_, by_side_);
  for (const Side side : {0, 1}) {
    const float share = static_cast<float>(ends[side + 1] - ends[side]) / kTokensInAPool;
    for (int column = 0; column < width; ++column)
      pools_[Other(side)][width + column] = pools_[side][column] += share * by_side_[side][column];
  }
}

void Thinker::Look(const Scene& scene, Impression& impression) {
  using enum SecondLayer;
  const SecondNetwork& layers = *network_;
  const int count = scene.tokens.size();
  sides_.Resize(2, layers.shape().width);
  for (const Side side : {0, 1}) {
    std::copy_n(Embedded(*scene.settings[side], kSettingIn, kSettingOut), sides_.stride(),
                sides_[side]);
  }
  layers[kSideIn].Add({scene.sides[0].data(), 2, kCount<SideColumn>}, sides_[0], Finish::kRelu);
  layers[kSideOut].Set(sides_, by_side_);

  Matrix& tokens = impression.tokens;
  tokens.Resize(count, layers.shape().width);
  for (int token = 0; token < count; ++token) {
    AddRows(Embedded(*scene.kinds[token], kKindIn, kKindOut),
            by_side_[token < scene.blue_tokens ? 0 : 1], tokens.stride(), tokens[token]);
  }
  layers[kTokenIn].Add({scene.tokens.values.data(), count, kTokenWidth}, tokens[0], Finish::kRelu);
  const int last = layers.shape().rounds - 1;
  for (int round = 0; round <= last; ++round) {
    layers.In(round, RoundLayer::kSay).Set(tokens, said_);
    Listen(scene.tokens, said_, heard_);
    Pool(tokens, scene.blue_tokens);
    layers.In(round, RoundLayer::kOfPools).Set(pools_, by_side_);
    Spread(by_side_, count, scene.blue_tokens, hidden_);
    layers.In(round, RoundLayer::kOfSelf).Add(tokens, hidden_[0]);
    layers.In(round, RoundLayer::kOfHeard).Add(heard_, hidden_[0], Finish::kRelu);
    if (round < last) layers.In(round, RoundLayer::kOut).Add(hidden_, tokens[0]);
  }

  Pool(tokens, scene.blue_tokens);
  if (last >= 0) {
    std::swap(hidden_, impression.unspoken);
    AddToPools(layers.In(last, RoundLayer::kOut), impression.unspoken, scene.blue_tokens);
  }
  layers[kSummaryOfSide].Set(sides_, impression.summaries);
  layers[kSummaryOfPools].Add(pools_, impression.summaries[0], Finish::kRelu);
  layers[kOutlookMid].Set(impression.summaries, hidden_, Finish::kRelu);
  layers[kOutlookOut].Set(hidden_, scores_);
  const auto lead = [&](int part) { return scores_[0][part] - scores_[1][part]; };
  impression.outlook = {Squash(lead(0)), lead(1),
                        lead(2) + scene.sides[0][Index(SideColumn::kMaterial)]};
  impression.said.Resize(0, kHeard);
}

void Thinker::Answer(Impression& impression, const Question& question, std::vector<float>& logits) {
  using enum SecondLayer;
  const SecondNetwork& layers = *network_;
  if (impression.said.rows() == 0) {
    if (const int last = layers.shape().rounds - 1; last >= 0)
      layers.In(last, RoundLayer::kOut).Add(impression.unspoken, impression.tokens[0]);
    layers[kSayToOptions].Set(impression.tokens, impression.said);
  }
  layers[kChoiceIn].Set(OneRow(question.choice.data()), choice_);
  if (question.actor >= 0)
    layers[kChoiceOfActor].Add(OneRow(impression.tokens[question.actor]), choice_[0]);
  if (question.other >= 0)
    layers[kChoiceOfOther].Add(OneRow(impression.tokens[question.other]), choice_[0]);
  layers[kChoiceOfSummary].Add(OneRow(impression.summaries[question.side]), choice_[0],
                               Finish::kRelu);
  layers[kOptionDirect].Set(choice_, direct_);
  layers[kOptionOfChoice].Set(choice_, by_side_);

  const int count = question.options.size();
  const auto option = [&](ptrdiff_t row) {
    return question.options.values.data() + row * kOptionWidth;
  };
  Spread(by_side_, count, count, hidden_);
  // Words come first, and only they have anything in the last columns.
  int words = 0;
  while (words < count && option(words)[Index(OptionColumn::kIsWord)] != 0) ++words;
  layers[kOptionIn].Add({option(0), words, kOptionWidth}, hidden_[0]);
  layers[kOptionIn].Add({option(words), count - words, kOptionWidth}, hidden_[words], Finish::kAsIs,
                        kOptionColumns);
  Listen(question.options, impression.said, heard_);
  layers[kOptionOfHeard].Add(heard_, hidden_[0], Finish::kRelu);
  layers[kOptionMid].Set(hidden_, said_, Finish::kRelu);
  layers[kOptionOut].Set(said_, scores_);
  logits.resize(count);
  for (int row = 0; row < count; ++row)
    logits[row] = scores_[row][0] + DirectScore(direct_[0], option(row));
}

GuideMaker GuideWith(std::shared_ptr<const SecondNetwork> network) {
  return [network = std::move(network)](const Game& game, std::optional<Side> own) {
    return std::make_unique<SecondGuide>(network, game, own);
  };
}

}  // namespace ortona
