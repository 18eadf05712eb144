// The engine's own network, as the trainer takes it.

#ifndef ORTONA_AGENTS_TRAINING_LIBTORCH_NETWORK_STUDENT_H_
#define ORTONA_AGENTS_TRAINING_LIBTORCH_NETWORK_STUDENT_H_

#include <memory>
#include <string>

#include "agents/training/student.h"

namespace ortona {

// It learns on `device`, as PyTorch names it.
std::unique_ptr<Student> NetworkStudent(const std::string& device = "cpu");

}  // namespace ortona

#endif  // ORTONA_AGENTS_TRAINING_LIBTORCH_NETWORK_STUDENT_H_
