// A student whose learning is done in Python.

#ifndef ORTONA_PYTHON_BINDINGS_PYTHON_STUDENT_H_
#define ORTONA_PYTHON_BINDINGS_PYTHON_STUDENT_H_

#include <utility>

#include "agents/inference/weights.h"
#include "agents/training/student.h"
#include "python/bindings/bindings.h"

namespace ortona {

// It passes on all that concerns the optimiser. python/ortona/_training/learner.py does that work.
class PythonStudent : public Student {
 public:
  explicit PythonStudent(const py::object& student) : student_(Share(student)) {}

  void Begin(const ArrayFile& weights, double weight_decay) override {
    const py::gil_scoped_acquire gil;
    student_->attr("begin")(ArraysOf(weights), weight_decay);
  }
  ArrayFile Learnt() const override {
    const py::gil_scoped_acquire gil;
    return Described(student_->attr("learnt")());
  }
  void Store(ArrayFile& file) const override {
    const py::gil_scoped_acquire gil;
    PutUnder(FileOf(student_->attr("moments")().cast<NamedArrays>()), kOptimiser, file);
  }
  void Restore(const ArrayFile& file, int) override {
    const py::gil_scoped_acquire gil;
    student_->attr("restore")(ArraysOf(Under(file, kOptimiser)));
  }

 protected:
  // Call both with the GIL.
  const py::object& student() const { return *student_; }
  virtual ArrayFile Described(const py::object& arrays) const = 0;

 private:
  static constexpr std::string_view kOptimiser = "optimiser.";

  Shared student_;
};

}  // namespace ortona

#endif  // ORTONA_PYTHON_BINDINGS_PYTHON_STUDENT_H_
