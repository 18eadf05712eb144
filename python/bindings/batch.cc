// Batches of games, for the adapters in python/ortona/rl/.

#include <pybind11/numpy.h>

#include <numeric>

#include "agents/arena/match.h"
#include "env/io/document/formats.h"
#include "python/bindings/bindings.h"
#include "python/bindings/shared_batch.h"

namespace ortona {
namespace {

using namespace pybind11::literals;

using Saved = std::tuple<uint64_t, uint64_t, uint64_t, std::array<uint64_t, 3>, int, int, int, int,
                         bool, std::string, std::string, Plan::Packed, Agent::Memory>;

using Copies = std::optional<std::pair<Ndarray<float>, Ndarray<bool>>>;

// Some games of a batch that follow each other, or all. It numbers them from 0.
class BatchHandle {
 public:
  BatchHandle(std::shared_ptr<SharedBatch> shared, int first, int size)
      : shared_(std::move(shared)), first_(first), size_(size) {}

  BatchHandle Part(int first, int size) const {
    if (first < 0 || size < 1 || size > size_ - first)
      throw py::index_error("there are no such games in the batch");
    return {shared_, first_ + first, size};
  }

  py::dict Arrays() const {
    py::dict rows;
    for (const auto [name, array] : shared_->arrays())
      rows[name] = array[py::slice(first_, first_ + size_, 1)];
    return rows;
  }
  void SetBuffers(const Ndarray<float>& observations, const Ndarray<bool>& masks) {
    shared_->SetBuffers(observations, masks);
  }

  py::list Parts() const { return PartsOf(encoder().parts()); }

  // One for each game. If any is refused, none is taken.
  void SetStarts(const std::vector<std::optional<StateHandle>>& positions) {
    std::vector<std::unique_ptr<const EnvInstance::Start>> starts;
    std::shared_ptr<const PreparedGame> prepared;
    for (const std::optional<StateHandle>& position : positions) {
      auto& start = starts.emplace_back();
      if (!position) continue;
      if (!prepared || prepared->game != position->owner->game)
        prepared = encoder().Prepare(position->owner->game);
      start =
          std::make_unique<const EnvInstance::Start>(EnvInstance::Start{prepared, position->state});
    }
    for (int index = 0; index < std::ssize(starts); ++index)
      InstanceAt(index).set_start(std::move(starts[index]));
  }

  void Seed(int index, uint64_t seed, uint64_t run_seed) { InstanceAt(index).Seed(seed, run_seed); }
  void SetSides(int index, int sides) { InstanceAt(index).set_sides(sides); }
  int ToBatchId(int index, int action) { return Started(index).ids().ToBatch(action); }
  std::optional<int> ToGameId(int index, int id) { return Started(index).ids().ToGame(id); }

  void Run(const Ndarray<uint8_t>& commands, const Ndarray<int64_t>& actions, Copies copies) {
    shared_->Step(StepOf(commands, actions, copies));
  }
  void Start(const Ndarray<uint8_t>& commands, const Ndarray<int64_t>& actions, Copies copies) {
    shared_->Start(StepOf(commands, actions, copies), py::make_tuple(commands, actions, copies));
  }
  void Finish() { shared_->Finish(first_); }
  void Abandon() { shared_->Abandon(); }

  // What a vector step returns, in new arrays. In NumPy this would take a tenth of the step.
  py::tuple Report(const Ndarray<float>& blue, const Ndarray<int8_t>& movers) const {
    const int size = size_;
    const Buffers& buffers = shared_->buffers();
    if (blue.size() != size || movers.size() != size)
      throw InputError("expected a row for each game");
    Ndarray<float> rewards(size);
    Ndarray<float> both({size, 2});
    Ndarray<int8_t> outcomes(size);
    Ndarray<bool> truncated(size);
    for (int index = 0; index < size; ++index) {
      const Side mover = movers.data()[index] % 2;
      float* const pair = both.mutable_data() + 2 * index;
      pair[0] = blue.data()[index];
      pair[1] = 0 - pair[0];
      rewards.mutable_data()[index] = pair[mover];
      outcomes.mutable_data()[index] =
          static_cast<int8_t>((1 - 2 * mover) * buffers.outcomes[first_ + index]);
      truncated.mutable_data()[index] = false;
    }
    return py::make_tuple(rewards, Ndarray<bool>(size, &buffers.over[first_]), truncated, both,
                          outcomes, Ndarray<bool>(size, &buffers.forfeited[first_]));
  }

  Ndarray<int64_t> Sample(uint64_t seed) {
    Ndarray<int64_t> actions(size_);
    Random random(seed);
    int64_t* action = actions.mutable_data();
    for (int index = 0; index < size_; ++index)
      action[index] = Started(index).Sample(random.Bits());
    return actions;
  }

  Ndarray<float> Observe(int index, Side viewer) {
    Ndarray<float> values = Zeros<float>({encoder().size()});
    Started(index).Observe(viewer % 2, ValuesOf(values));
    return values;
  }

  StateHandle StateOf(int index) {
    const EnvInstance& instance = Started(index);
    if (!owner_ || owner_->game != instance.game())
      owner_ = std::make_shared<GameHandle>(instance.game());
    return {owner_, instance.state()};
  }

  Saved Save(int index) {
    const auto [seed, run_seed, episodes, episode, sides, learner, mover, scenario, forfeited,
                state, game, plan, opponent] = InstanceAt(index).Save();
    return {seed,     run_seed,  episodes, episode, sides, learner, mover,
            scenario, forfeited, state,    game,    plan,  opponent};
  }

  void Restore(int index, const Saved& saved) {
    InstanceAt(index).Restore(
        std::apply([](const auto&... parts) { return EnvInstance::Snapshot{parts...}; }, saved));
    if (InstanceAt(index).has_started()) shared_->Rewrite(first_ + index);
  }

 private:
  const Encoder& encoder() const { return shared_->batch().encoder(); }

  BatchStep StepOf(const Ndarray<uint8_t>& commands, const Ndarray<int64_t>& actions,
                   Copies& copies) const {
    if (commands.size() != size_ || actions.size() != size_)
      throw InputError("expected one action for each game");
    const std::span all(reinterpret_cast<const Command*>(commands.data()), commands.size());
    if (!copies) return {all, {actions.data(), all.size()}, first_};
    auto& [observations, masks] = *copies;
    if (observations.size() != ptrdiff_t{size_} * encoder().size() ||
        masks.size() != ptrdiff_t{size_} * encoder().num_actions())
      throw InputError("expected a row for each game");
    return {all, {actions.data(), all.size()}, first_, ValuesOf(observations), ValuesOf(masks)};
  }

  EnvInstance& InstanceAt(int index) {
    if (index < 0 || index >= size_) throw py::index_error("there is no such game in the batch");
    return shared_->Idle(first_ + index);
  }
  EnvInstance& Started(int index) {
    EnvInstance& instance = InstanceAt(index);
    if (!instance.has_started()) throw InputError("call reset first");
    return instance;
  }

  std::shared_ptr<SharedBatch> shared_;
  int first_;
  int size_;
  std::shared_ptr<GameHandle> owner_;
};

}  // namespace

void BindBatch(py::module_& module) {
  py::class_<EnvOptions>(module, "EnvOptions")
      .def(py::init<std::vector<std::optional<AgentMaker>>, std::vector<double>, bool, bool>());
  py::class_<BatchHandle>(module, "Batch")
      .def(py::init([](const std::vector<Scenarios>& scenarios, const std::vector<double>& weights,
                       const Frame& frame, const LayoutOptions& layout, std::pair<int, int> pool,
                       const EnvOptions& options, int size, int threads) {
        return BatchHandle(
            std::make_shared<SharedBatch>(
                std::make_unique<ScenarioPool>(scenarios, weights, Encoder(frame, layout),
                                               PoolOptions{pool.first, pool.second}),
                options, size, threads),
            0, size);
      }))
      .def("part", &BatchHandle::Part)
      .def_property_readonly("arrays", &BatchHandle::Arrays)
      .def("set_buffers", &BatchHandle::SetBuffers)
      .def("parts", &BatchHandle::Parts)
      .def("seed", &BatchHandle::Seed)
      .def("set_sides", &BatchHandle::SetSides)
      .def("set_starts", &BatchHandle::SetStarts)
      .def("to_batch_id", &BatchHandle::ToBatchId)
      .def("to_game_id", &BatchHandle::ToGameId)
      .def("run", &BatchHandle::Run)
      .def("start", &BatchHandle::Start)
      .def("finish", &BatchHandle::Finish)
      .def("abandon", &BatchHandle::Abandon)
      .def("report", &BatchHandle::Report)
      .def("sample", &BatchHandle::Sample)
      .def("observe", &BatchHandle::Observe)
      .def("state", &BatchHandle::StateOf)
      .def("save", &BatchHandle::Save)
      .def("restore", &BatchHandle::Restore);
}

}  // namespace ortona
