// A user's model, in search and in training.

#include "agents/arena/roster.h"
#include "agents/inference/model.h"
#include "agents/inference/weights.h"
#include "agents/training/self_play/job.h"
#include "env/io/records/state_json.h"
#include "python/bindings/python_student.h"

namespace ortona {
namespace {

namespace fs = std::filesystem;

// Call it with the GIL, which it gives up while it writes.
Ndarray<float> RowsOf(const ModelBatch& batch) {
  Ndarray<float> rows = Zeros<float>({batch.size(), batch.width()});
  float* const out = rows.mutable_data();
  const py::gil_scoped_release no_gil;
  batch.Write(out);
  return rows;
}

// `ask(parts, rows)` gives logits and values, and makes sure of their shapes.
Judge PythonJudge(py::object ask) {
  return JudgeOf([ask = Share(std::move(ask))](const ModelBatch& batch, std::span<float> logits,
                                               std::span<float> values) {
    const py::gil_scoped_acquire gil;
    const auto [given_logits, given_values] =
        (*ask)(PartsOf(batch.parts()), RowsOf(batch))
            .cast<std::pair<Ndarray<float>, Ndarray<float>>>();
    std::copy_n(given_logits.data(), logits.size(), logits.begin());
    std::copy_n(given_values.data(), values.size(), values.begin());
  });
}

ArrayFile ReadModel(const fs::path& path) {
  ArrayFile file = ReadSafetensors(path);
  CheckKindOfWeights(file, path);
  if (!file.metadata.contains("model"))
    throw InputError(path.string() + ": these are weights of Ortona's own network, not of a model");
  return file;
}

// python/ortona/_training/student.py does the work.
class ModelStudent final : public PythonStudent {
 public:
  explicit ModelStudent(const py::object& student)
      : PythonStudent(student), name_(student.attr("name").cast<std::string>()) {}

  bool ReadsStates() const override { return true; }

  ArrayFile FirstWeights(const Recipe&) const override {
    const py::gil_scoped_acquire gil;
    return Described(student().attr("first_weights")());
  }
  ArrayFile Read(const fs::path& path) const override { return ReadModel(path); }
  ArrayFile WeightsIn(const ArrayFile& file, const fs::path& path) const override {
    const py::gil_scoped_acquire gil;
    return Described(student().attr("weights_in")(ArraysOf(file), path.string()));
  }
  Judge JudgeWith(const ArrayFile& weights) const override {
    const py::gil_scoped_acquire gil;
    return PythonJudge(student().attr("judge_with")(ArraysOf(weights)));
  }

  Losses Learn(std::span<const Sample* const> samples, double learning_rate, double value_weight,
               uint64_t seed) override {
    std::vector<State> states;
    std::vector<ModelBatch::Position> positions;
    states.reserve(samples.size());
    for (const Sample* sample : samples) {
      if (!sample->game) throw InputError("this run's samples hold no states for a model to read");
      states.push_back(ValueOrThrow(StateFromJson(*sample->game, sample->state)));
      positions.push_back({sample->game.get(), &states.back(), &sample->inputs});
    }
    const ModelBatch batch(std::move(positions));
    const py::gil_scoped_acquire gil;
    Ndarray<float> policies = Zeros<float>({batch.size(), batch.candidates()});
    Ndarray<float> values(batch.size());
    for (int index = 0; index < batch.size(); ++index) {
      std::ranges::copy(samples[index]->policy, policies.mutable_data(index));
      values.mutable_at(index) = samples[index]->value;
    }
    const auto [policy, value] = student()
                                     .attr("learn")(PartsOf(batch.parts()), RowsOf(batch), policies,
                                                    values, learning_rate, value_weight, seed)
                                     .cast<std::pair<double, double>>();
    return {policy, value};
  }

 private:
  ArrayFile Described(const py::object& arrays) const override {
    ArrayFile file = FileOf(arrays.cast<NamedArrays>());
    file.metadata = {
        {"kind", "weights"}, {"version", std::to_string(kWeightsVersion)}, {"model", name_}};
    return file;
  }

  std::string name_;
};

// Without a student, the job is for the engine's own network.
py::bytes PlayPackedJob(const std::string& job, const std::shared_ptr<Student>& student) {
  const py::none no_progress;
  const auto judge_with = [&](const ArrayFile& weights) {
    return student ? student->JudgeWith(weights) : JudgeWithWeights(weights);
  };
  std::string samples;
  {
    const py::gil_scoped_release no_gil;
    RunInParallel(
        1, 1, [&](int, const std::atomic<bool>& stop) { samples = PlayJob(job, judge_with, stop); },
        PythonWatcher(no_progress));
  }
  return {samples};
}

}  // namespace

void BindModels(py::module_& module) {
  py::class_<Student, std::shared_ptr<Student>>(module, "Student")
      .def(py::init([](const py::object& student) {
        return std::shared_ptr<Student>(std::make_shared<ModelStudent>(student));
      }));
  module.def("play_job", PlayPackedJob);
  module.def("read_model", [](const std::string& path) { return ArraysOf(ReadModel(path)); });
  module.def("model_agent", [](const std::string& spec, const py::object& ask) {
    return AgentWith(spec, PythonJudge(ask));
  });
}

}  // namespace ortona
