#include "agents/inference/model.h"

#include <algorithm>
#include <memory>

#include "agents/api/lockstep.h"
#include "agents/entities/entities.h"

namespace ortona {
namespace {

EntityCounts CountsOfAll(const std::vector<ModelBatch::Position>& positions) {
  EntityCounts counts;
  const Game* last = nullptr;
  for (const ModelBatch::Position& position : positions) {
    if (std::exchange(last, position.game) != position.game)
      counts = counts.With(EntityCounts::Of(*last));
  }
  return counts;
}

// The unit that has this row among those of `Inputs::units`.
UnitId UnitInRow(const State& state, const Inputs& inputs, int row) {
  if (row < 0) return kNoUnit;
  int before = row % inputs.rows_per_side;
  for (const int id :
       Members(state.in_play & AllOf(state.to_move() ^ (row / inputs.rows_per_side)))) {
    if (before-- == 0) return static_cast<UnitId>(id);
  }
  return kNoUnit;
}

void AskModel(const ModelFunction& model, std::span<Query* const> queries) {
  std::vector<Inputs> inputs(queries.size());
  std::vector<ModelBatch::Position> positions;
  for (size_t index = 0; index < queries.size(); ++index) {
    const Query& query = *queries[index];
    if (!query.candidates.empty()) Encode(query, inputs[index]);
    positions.push_back(
        {query.game, query.state, query.candidates.empty() ? nullptr : &inputs[index]});
  }
  const ModelBatch batch(std::move(positions));
  std::vector<float> logits(queries.size() * batch.candidates());
  std::vector<float> values(queries.size());
  model(batch, logits, values);
  for (ptrdiff_t index = 0; index < std::ssize(queries); ++index) {
    Query& query = *queries[index];
    const auto first = logits.begin() + index * batch.candidates();
    query.logits.assign(first, first + std::ssize(query.candidates));
    query.value = query.state->to_move() == 0 ? values[index] : -values[index];
  }
}

class ModelEvaluator final : public Evaluator {
 public:
  explicit ModelEvaluator(std::shared_ptr<const Batcher<Query>> model) : model_(std::move(model)) {}

  void Evaluate(std::span<Query* const> queries) override { model_->Ask(queries); }

 private:
  std::shared_ptr<const Batcher<Query>> model_;
};

}  // namespace

ModelBatch::ModelBatch(std::vector<Position> positions)
    : positions_(std::move(positions)), layout_(CountsOfAll(positions_)), parts_(layout_.parts) {
  for (const Position& position : positions_) {
    if (position.inputs != nullptr)
      candidates_ = std::max(candidates_, static_cast<int>(position.inputs->actors.size()));
  }
  const int columns = NumInputs(InputKind::kCandidate);
  parts_.push_back({"candidates", layout_.end, {candidates_, columns}});
  parts_.push_back({"candidates_mask", layout_.end + candidates_ * columns, {candidates_}});
  parts_.push_back({"candidates_links", parts_.back().at + candidates_, {candidates_, 2}});
  width_ = parts_.back().at + 2 * candidates_;
}

void ModelBatch::Write(float* out) const {
  for (const Position& position : positions_) {
    EntityMemory memory;
    const Entities entities(View(*position.game, *position.state), position.state->to_move(), true,
                            layout_, memory, out);
    if (position.inputs != nullptr) WriteCandidates(position, out);
    out += width_;
  }
}

void ModelBatch::WriteCandidates(const Position& position, float* out) const {
  const auto& [game, state, inputs] = position;
  std::ranges::copy(inputs->candidates, out + layout_.end);
  float* links = out + parts_.back().at;
  std::fill_n(links - candidates_, inputs->actors.size(), 1.0F);
  for (size_t index = 0; index < inputs->actors.size(); ++index) {
    for (const int row : {inputs->actors[index], inputs->targets[index]}) {
      *links++ =
          static_cast<float>(EntityRowOf(*game, state->to_move(), UnitInRow(*state, *inputs, row)));
    }
  }
}

Judge JudgeOf(ModelFunction model) {
  const auto batcher = std::make_shared<const Batcher<Query>>(
      [model = std::move(model)](std::span<Query* const> queries) { AskModel(model, queries); });
  return {[batcher] { return std::make_unique<ModelEvaluator>(batcher); }, true};
}

}  // namespace ortona
