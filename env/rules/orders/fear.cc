#include "env/rules/orders/fear.h"

#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/morale/morale.h"
#include "env/rules/orders/orders.h"
#include "env/rules/shooting/engagement.h"

namespace ortona {

bool MayFaceFear(const View& view, const Piece& piece) {
  for (const int id : Members(piece.now.order == Order::kFire ? FearedBy(view, piece) : 0)) {
    if (Bearing(view, piece, view.piece(id)).Any() != 0) return true;
  }
  return false;
}

static void FaceFear(Referee& referee, const Task& task, Action answer) {
  referee.edit(task.unit).Set(Status::kFacingFear, answer == Say(Word::kYes));
  Obey(referee, task.unit);
}

const Rule kFearRule(Choice{.kind = TaskKind::kFaceFear,
                            .list = ListNoOrYes,
                            .apply = FaceFear,
                            .question = "Does {unit} fire at the tank that it fears? If not, it "
                                        "tests as if it had one more pin.",
                            .safe_answer = Word::kYes,
                            .can_arise = AnyoneHas<Perk::kFeared>},
                     StatusType{.kind = Status::kFacingFear,
                                .can_arise = AnyoneHas<Perk::kFeared>});

}  // namespace ortona
