#include "env/rules/shooting/rounds.h"

#include "env/model/setting.h"
#include "env/rules/kernel/rulebook.h"

namespace ortona {
namespace {

const FlagSetting kChoosesRound("to_hit.chooses_round", /*if_absent=*/false);

bool RoundsAreChosen(const Game& game) { return kChoosesRound(game.rules()); }

bool HasBothRounds(const Piece& firer, ArmSet arms) {
  for (const int index : Members(arms)) {
    const Weapon& weapon = firer.unit.arms[index].weapon;
    if (weapon.HasBothRounds() && weapon.ordnance == 0) return true;
  }
  return false;
}

}  // namespace

void OfferRound(Referee& referee, const Piece& firer, const Piece& target, ArmSet arms) {
  const bool is_loaded = firer.now.Is(Status::kLoadedHe) || firer.now.Is(Status::kLoadedSolidShot);
  if (RoundsAreChosen(referee.game()) && target.unit.IsVehicle() && target.side() != firer.side() &&
      !is_loaded && HasBothRounds(firer, arms))
    referee.Push(TaskKind::kRound, firer.id);
}

static void LoadForAmbush(Referee& referee, int unit, Order order) {
  if (!RoundsAreChosen(referee.game())) return;
  UnloadGuns(referee.edit(unit));
  const Piece piece = referee.piece(unit);
  if (order == Order::kAmbush && HasBothRounds(piece, piece.unit.AllArms()))
    referee.Push(TaskKind::kRound, unit);
}

static void UnloadUnlessInAmbush(Referee& referee) {
  if (!RoundsAreChosen(referee.game())) return;
  for (const int id : Members(referee.state().in_play)) {
    if (referee.piece(id).now.order != Order::kAmbush) UnloadGuns(referee.edit(id));
  }
}

static void ListRounds(const View&, const Task&, ActionList& options) {
  options.push_back(Say(Word::kShell));
  options.push_back(Say(Word::kSolidShot));
}

static void LoadRound(Referee& referee, const Task& task, Action round) {
  referee.edit(task.unit).Set(round == Say(Word::kShell) ? Status::kLoadedHe
                                                         : Status::kLoadedSolidShot);
}

const Rule kRoundsRule(OnOrder{LoadForAmbush, /*rank=*/17}, OnTurnStart{UnloadUnlessInAmbush},
                       Choice{.kind = TaskKind::kRound,
                              .list = ListRounds,
                              .apply = LoadRound,
                              .question = "Which round does {unit} load?",
                              .labels = {{{Word::kShell, "HE"}, {Word::kSolidShot, "Solid shot"}}},
                              .safe_answer = Word::kSolidShot,
                              .can_arise = RoundsAreChosen},
                       StatusType{.kind = Status::kLoadedHe,
                                  .label = "HE loaded",
                                  .can_arise = RoundsAreChosen},
                       StatusType{.kind = Status::kLoadedSolidShot,
                                  .label = "Solid shot loaded",
                                  .can_arise = RoundsAreChosen});

}  // namespace ortona
