// The second network: its files, its lessons, and the student that learns them.

#include <deque>

#include "agents/second/network.h"
#include "agents/training/self_play/job.h"
#include "agents/training/self_play/notebook.h"
#include "env/play/step.h"
#include "python/bindings/python_student.h"

namespace ortona {
namespace {

namespace fs = std::filesystem;

// With no copy.
py::dict TakeArrays(ArrayFile file) {
  py::dict arrays;
  for (auto& [name, array] : file.arrays) {
    auto* const values = new std::vector<float>(std::move(array.values));
    const py::capsule owner(values,
                            [](void* held) { delete static_cast<std::vector<float>*>(held); });
    arrays[name.c_str()] = py::array_t<float>(array.shape, values->data(), owner);
  }
  return arrays;
}

SecondShape ShapeOfArrays(const ArrayFile& file) {
  SecondShape shape{static_cast<int>(file.arrays.at("token_in.bias").values.size()), 0};
  while (file.arrays.contains("round" + std::to_string(shape.rounds) + "_say.bias")) ++shape.rounds;
  return shape;
}

ArrayFile WeightsOfArrays(const NamedArrays& arrays, const fs::path& path) {
  const ArrayFile file = FileOf(arrays);
  return SecondWeights(file, ShapeOfArrays(file), path);
}

ArrayFile ReadSecond(const fs::path& path) { return WithTodaysInputs(ReadSafetensors(path), path); }

ArrayFile ReadSecondWeights(const fs::path& path) {
  const ArrayFile file = ReadSecond(path);
  return SecondWeights(file, ShapeOf(file, path), path);
}

ArrayFile StackedFrom(std::span<const Sample* const> samples) {
  std::vector<const Lesson*> lessons;
  for (const Sample* sample : samples) {
    if (!sample->lesson) throw InputError("the samples of the two networks cannot be mixed");
    lessons.push_back(sample->lesson.get());
  }
  return StackedLessons(lessons);
}

// python/ortona/_training/second_student.py does the work.
class SecondStudent final : public PythonStudent {
 public:
  using PythonStudent::PythonStudent;

  bool ReadsStates() const override { return false; }
  bool TakesLessons() const override { return true; }

  ArrayFile FirstWeights(const Recipe& recipe) const override {
    return NewSecondWeights({recipe.width, recipe.rounds_of_hearing},
                            Combine(recipe.seed, kFirstWeights));
  }
  ArrayFile Read(const fs::path& path) const override { return ReadSecond(path); }
  ArrayFile WeightsIn(const ArrayFile& file, const fs::path& path) const override {
    return SecondWeights(file, ShapeOf(file, path), path);
  }
  Judge JudgeWith(const ArrayFile& weights) const override { return JudgeWithWeights(weights); }

  Losses Learn(std::span<const Sample* const> samples, double learning_rate, double value_weight,
               uint64_t) override {
    ArrayFile batch = StackedFrom(samples);
    const py::gil_scoped_acquire gil;
    const auto [policy, value] =
        student()
            .attr("learn")(TakeArrays(std::move(batch)), learning_rate, value_weight)
            .cast<std::pair<double, double>>();
    return {policy, value};
  }

 private:
  ArrayFile Described(const py::object& arrays) const override {
    return WeightsOfArrays(arrays.cast<NamedArrays>(), {});
  }
};

py::dict ReadLessons(const std::vector<std::string>& paths) {
  std::deque<Sample> samples;
  std::vector<const Sample*> addresses;
  for (const std::string& path : paths) {
    for (Sample& sample : Unstacked(ReadSafetensors(path), path))
      addresses.push_back(&samples.emplace_back(std::move(sample)));
  }
  return TakeArrays(StackedFrom(addresses));
}

// The state as one lesson, whose policy holds the logits of `weights`.
py::dict LessonAt(const StateHandle& position, const std::string& weights) {
  if (position.state.is_over()) throw InputError("the game is over, so there is nothing to decide");
  const State state = AsSeenBy(position.state, position.state.to_move());
  ActionList legal;
  ListLegalActions(position.game(), state, legal);
  const std::span<const Action> actions(legal.begin(), legal.end());
  const std::unique_ptr<Guide> guide =
      GuideWith(std::make_shared<const SecondNetwork>(ReadSecondWeights(weights)))(position.game(),
                                                                                   state.to_move());
  const Outlook outlook = guide->Survey(state);
  std::vector<float> logits;
  guide->Score(state, actions, logits);
  Notebook notebook(position.game(), state.to_move(), 0);
  notebook.NoteActivation(state, outlook, outlook, /*is_kept=*/true);
  notebook.NoteQuestion(state, actions, std::move(logits));
  const std::vector<Lesson> lessons = notebook.Close(state, outlook, 0);
  return TakeArrays(StackedLessons(AddressesOf(lessons)));
}

}  // namespace

void BindSecond(py::module_& module) {
  module.def("second_student", [](const py::object& student) {
    return std::shared_ptr<Student>(std::make_shared<SecondStudent>(student));
  });
  module.def("second_layer_shapes", [](int width, int rounds) {
    py::dict shapes;
    for (const NamedLayer& layer : LayersOf({width, rounds}))
      shapes[layer.name.c_str()] = py::make_tuple(layer.inputs, layer.outputs);
    return shapes;
  });
  module.def("second_column_names", [] {
    py::dict names;
    for (int sheet = 0; sheet < kCount<Sheet>; ++sheet)
      names[py::cast(kNames<Sheet>[sheet])] = ColumnNames(static_cast<Sheet>(sheet));
    return names;
  });
  module.def("read_second_weights",
             [](const std::string& path) { return TakeArrays(ReadSecondWeights(path)); });
  module.def("write_second_weights", [](const std::string& path, const NamedArrays& arrays) {
    WriteSafetensors(path, WeightsOfArrays(arrays, path));
  });
  module.def("read_lessons", ReadLessons);
  module.def("lesson_at", LessonAt);
  module.attr("VOICE") = kVoice;
  module.attr("TOKENS_IN_A_POOL") = kTokensInAPool;
}

}  // namespace ortona
