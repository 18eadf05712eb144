#include "agents/core/patience.h"

namespace ortona {
namespace {

thread_local const Patience* current = nullptr;

}  // namespace

Patience::Patience(std::function<bool()> has_run_out)
    : has_run_out_(std::move(has_run_out)), outer_(std::exchange(current, this)) {}

Patience::~Patience() { current = outer_; }

bool Patience::HasRunOut() { return current != nullptr && current->has_run_out_(); }

}  // namespace ortona
