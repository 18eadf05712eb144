#include "agents/api/stop_token.h"

namespace ortona {
namespace {

thread_local const StopToken* current = nullptr;

}  // namespace

StopToken::StopToken(std::function<bool()> should_stop)
    : should_stop_(std::move(should_stop)), outer_(std::exchange(current, this)) {}

StopToken::~StopToken() { current = outer_; }

bool StopToken::StopRequested() { return current != nullptr && current->should_stop_(); }

}  // namespace ortona
