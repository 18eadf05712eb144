// What each unit did in a game, and where things happened, from its events.

#ifndef ORTONA_AGENTS_ARENA_LEDGER_H_
#define ORTONA_AGENTS_ARENA_LEDGER_H_

#include <array>
#include <string>
#include <vector>

#include "env/model/event.h"
#include "env/model/game.h"

namespace ortona {

struct UnitRecord {
  std::string name;
  Side side = 0;
  int points = 0;
  bool is_unpriced = false;  // It costs at least `points`.
  int figures = 0;
  int kills = 0;  // Enemy figures. A vehicle is one.
  // The enemy's points, by the figure. Whoever finishes a unit has all that was left of it.
  double points_destroyed = 0;
  int pins_given = 0;
  int pins_taken = 0;
  int figures_lost = 0;  // With those who ran.
  bool survived = true;
  EnumArray<Order, int> orders;  // Those that it was given, obeyed or not.
};

// The end of a move, or figures lost.
struct Happening {
  Side side;
  bool is_loss;
  Point at;
  int amount;
};

struct Accounts {
  std::vector<UnitRecord> units;  // Blue's, then red's.
  std::vector<Happening> happenings;
};

class Ledger final : public EventSink {
 public:
  explicit Ledger(const Game& game);

  void Report(const Event& event) override;
  // After each step, since a unit can change its place without a move.
  void Arrive(const State& state);

  const Accounts& accounts() const { return accounts_; }

 private:
  UnitRecord& RecordOf(UnitId unit);
  UnitRecord* EnemyBehind(const Event& event);
  void Lose(const Event& event, int figures, bool are_killed);

  const Game& game_;
  Accounts accounts_;
  std::array<SpotId, kMaxUnits> spots_{};
  std::array<int, kMaxUnits> left_{};
  UnitId attacker_ = kNoUnit;  // The last in this activation.
};

}  // namespace ortona

#endif  // ORTONA_AGENTS_ARENA_LEDGER_H_
