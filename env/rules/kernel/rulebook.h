// The table of all rules. Each rule's file ends with its entry, and nothing else lists it:
//
//   const Rule kRecceRule(
//       Choice{.kind = TaskKind::kEscape, .list = ListEscapes, .apply = Escape, ...},
//       EventType{.kind = EventKind::kEscape, .sentence = "{unit} makes off before the shot."});
//
// Hooks let a rule take part in a mechanism whose folder cannot include it. CONTRIBUTING.md works
// through an example.

#ifndef ORTONA_ENV_RULES_KERNEL_RULEBOOK_H_
#define ORTONA_ENV_RULES_KERNEL_RULEBOOK_H_

#include "env/model/setting.h"
#include "env/rules/kernel/events.h"
#include "env/rules/kernel/tasks.h"

namespace ortona {

// Hooks of one sort run by rising `rank`. Those that roll dice or push tasks need distinct ranks.
template <typename Function, typename Sort>
struct Hook {
  Function* run = nullptr;
  int rank = 0;
};

// A unit has obeyed an order, and is about to carry it out.
using OnOrder = Hook<void(Referee&, int unit, Order), struct OrderHook>;
// A unit is on its way. Returns whether it has pushed a task that holds the move up.
using OnMove = Hook<bool(Referee&, const Task& move), struct MoveHook>;
// A unit on the table has come to rest after any kind of move, or has turned where it stood.
using OnMoved = Hook<void(Referee&, int unit, SpotId from), struct MovedHook>;
// A unit has rolled to hit `target`, or kNoUnit for a point. Any damage is still to come.
// The firer of a barrage, a bomb or a charge is kNoUnit.
using OnShot = Hook<void(Referee&, int firer, int target, bool has_hit), struct ShotHook>;
// A unit is about to be taken out of the game.
using OnLoss = Hook<void(Referee&, int unit, Fate, int by), struct LossHook>;
// The last order of a turn is done, and the game may be about to end. It pushes no tasks.
using OnClose = Hook<void(Referee&), struct CloseHook>;
using OnTurnStart = Hook<void(Referee&), struct TurnStartHook>;
using OnTurnEnd = Hook<void(Referee&), struct TurnEndHook>;

using WordSet = uint64_t;
constexpr WordSet OfferIf(bool holds, Word word) { return holds ? Only<WordSet>(Index(word)) : 0; }

// Something that a group of weapons may do in place of naming a unit.
struct SpecialShot {
  WordSet (*offers)(const View&, const Piece& firer, int group) = nullptr;
  void (*begin)(Referee&, const Piece& firer, int group, Word) = nullptr;
  // After this word, the unit's other weapons do not shoot either.
  std::optional<Word> replaces_shooting;
};

// All that stored states, observations and the page know about a `Status`.
struct StatusType {
  std::optional<Status> kind;
  std::string_view label;  // What players are shown. Empty for one that is only bookkeeping.
  // Whether a game's rules and armies can bring it. Only then do observations have it.
  bool (*can_arise)(const Game&) = nullptr;
  bool is_secret = false;   // From the other side.
  bool is_observed = true;  // False if the base layout of observations shows it in another way.
};

// A list that can be filled before `main`, in any order of files.
template <typename Entry>
class Entries {
 public:
  const Entry* begin() const { return entries_.data(); }
  const Entry* end() const { return entries_.data() + size_; }

  void Add(const Entry& entry) {
    int place = size_++;
    if constexpr (requires { entry.rank; }) {
      for (; place > 0 && entries_[place - 1].rank > entry.rank; --place)
        entries_.at(place) = entries_[place - 1];
    }
    entries_.at(place) = entry;
  }

 private:
  std::array<Entry, 32> entries_{};
  int size_ = 0;
};

struct Rulebook {
  void Add(const Choice& choice) { tasks[choice.kind] = choice; }
  void Add(const Procedure& procedure);
  void Add(const EventType& event) { events[event.kind.value_or(EventKind{})] = event; }
  void Add(const StatusType& status) { statuses[status.kind.value_or(Status{})] = status; }
  void Add(const OnMoved& hook) { on_moved.Add(hook); }
  void Add(const OnShot& hook) { on_shot.Add(hook); }
  void Add(const OnLoss& hook) { on_loss.Add(hook); }
  void Add(const OnClose& hook) { on_close.Add(hook); }
  void Add(const OnOrder& hook) { on_order.Add(hook); }
  void Add(const OnMove& hook) { on_move.Add(hook); }
  void Add(const OnTurnStart& hook) { on_turn_start.Add(hook); }
  void Add(const OnTurnEnd& hook) { on_turn_end.Add(hook); }
  void Add(const SpecialShot& shot) { special_shots.Add(shot); }

  // A procedure has a row here too, which lists nothing.
  EnumArray<TaskKind, Choice> tasks;
  EnumArray<TaskKind, void (*)(Referee&, const Task&)> procedures;
  EnumArray<EventKind, EventType> events;
  EnumArray<Status, StatusType> statuses;
  Entries<OnMoved> on_moved;
  Entries<OnShot> on_shot;
  Entries<OnLoss> on_loss;
  Entries<OnClose> on_close;
  Entries<OnOrder> on_order;
  Entries<OnMove> on_move;
  Entries<OnTurnStart> on_turn_start;
  Entries<OnTurnEnd> on_turn_end;
  Entries<SpecialShot> special_shots;
};

// Making one, at namespace scope, enters its parts in the rulebook.
class Rule {
 public:
  template <typename... Parts>
  explicit Rule(const Parts&... parts) noexcept {
    (book_.Add(parts), ...);
  }

  static const Rulebook& book() { return book_; }

 private:
  static Rulebook book_;
};

inline const Choice& RowOf(TaskKind kind) { return Rule::book().tasks[kind]; }
inline bool IsChoice(TaskKind kind) { return RowOf(kind).list != nullptr; }

inline bool ConcernsTheLost(const View& view, const Task& task) {
  return (task.unit != kNoUnit && !view.IsInPlay(task.unit) && !RowOf(task.kind).outlives_unit) ||
         (task.target != kNoUnit && !view.IsInPlay(task.target));
}

// One of `legal`, which are the options of the choice that `state` is at.
Action SafeAnswer(const State& state, const ActionList& legal);

}  // namespace ortona

#endif  // ORTONA_ENV_RULES_KERNEL_RULEBOOK_H_
