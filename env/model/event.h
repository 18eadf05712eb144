// What the rules report as they are applied. Commentary, replays, statistics
// and the golden signature are all made from events.

#ifndef ORTONA_ENV_MODEL_EVENT_H_
#define ORTONA_ENV_MODEL_EVENT_H_

#include <array>
#include <cstdint>
#include <vector>

#include "env/base/names.h"
#include "env/model/modifier_breakdown.h"
#include "env/model/types.h"
#include "env/model/vocabulary.h"

namespace ortona {

// Why a unit has an order.
enum class Reason : uint8_t {
  kGiven,
  kFailedTest,
  kReaction,
  kAmbush,
  kDefensiveFire,
  kDamage,
  kFubar,
  kKept,
  kFallBack,
  kHalted,
  kAbility,
  kResumed,
  kEscape,
};

enum class Blunder : uint8_t { kFriendlyFire, kPanic };

enum class Manner : uint8_t {
  kAdvance,
  kRun,
  kEnter,
  kReverse,
  kFlee,
  kHalt,
  kClose,
  kRegroup,
  kEvade,
  kBoard,
  kExit,
  kFallBack,
};

enum class Fate : uint8_t {
  kKilled,
  kBroken,
  kRouted,
  kKnockedOut,
  kAbandoned,
  kOverwhelmed,
  kCrushed,
  kBuried,
  kWithdrawn,
  kExited,
  kCutOff,
};

// Who strikes first in the first round of an assault.
enum class Initiative : uint8_t { kAttackers, kBoth, kDefenders };

enum class Timing : uint8_t { kAstray, kLate, kOnTime };

struct Event {
  EventKind kind = EventKind::kRoll;
  UnitId unit = kNoUnit;    // Who acts, or to whom it happens.
  UnitId target = kNoUnit;  // The other party, if there is one.
  std::array<int, 4> values{};
  // These only explain a salvo or a test, so no signature takes them in.
  ModifierBreakdown breakdown;
  int to_damage = 0;  // 0 where hits are not rolled for in that way.
  int to_save = 0;    // Likewise, for cover saves.

  bool operator==(const Event&) const = default;
};

class EventSink {
 public:
  virtual ~EventSink() = default;
  virtual void Report(const Event& event) = 0;
};

class EventLog final : public EventSink {
 public:
  void Report(const Event& event) override { events.push_back(event); }

  std::vector<Event> events;
};

}  // namespace ortona

#endif  // ORTONA_ENV_MODEL_EVENT_H_
