#include "env/rules/morale/green.h"

#include "env/model/setting.h"
#include "env/rules/kernel/abilities.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/kernel/units.h"
#include "env/rules/morale/morale.h"

namespace ortona {
namespace {

const DiceSetting kPinsOfFright("pins.green", /*if_absent=*/{.dice = 1});

enum class Blooding : uint8_t { kFright, kNoChange, kRegular };

}  // namespace

const Effect* AwaitsBlooding(const Piece& piece) {
  return piece.now.Is(Status::kBlooded) ? nullptr : FindPerk(piece, Perk::kGreen);
}

DiceSum PinsOfFright(const Ruleset& rules) { return kPinsOfFright(rules); }

void Blood(Referee& referee, int unit) {
  const Piece piece = referee.piece(unit);
  const Effect* green = AwaitsBlooding(piece);
  if (green == nullptr) return;
  referee.edit(unit).Set(Status::kBlooded);
  const bool is_steadied =
      WithPerkNear(referee, piece, Perk::kSteadiesGreen, AllOf(piece.side())) != 0;
  const int roll = referee.Attempt(Purpose::kGreen, unit, {green->amount, is_steadied});
  Blooding result = roll >= green->amount ? Blooding::kRegular : Blooding::kNoChange;
  if (roll == kTakesFright) result = Blooding::kFright;
  referee.Report(EventKind::kGreen, unit, kNoUnit, result);
  if (result == Blooding::kRegular) referee.edit(unit).Set(Status::kPromoted);
  if (result != Blooding::kFright) return;
  AddPins(referee, unit, referee.Sum(Purpose::kPins, unit, kPinsOfFright(referee.rules())));
  if (piece.now.order != Order::kDown) SetOrder(referee, unit, Order::kDown, Reason::kDamage);
}

const Rule kGreenRule(StatusType{.kind = Status::kBlooded, .can_arise = AnyoneHas<Perk::kGreen>},
                      StatusType{.kind = Status::kPromoted,
                                 .label = "Now regular",
                                 .can_arise = AnyoneHas<Perk::kGreen>},
                      EventType{.kind = EventKind::kGreen,
                                .fields = {{NamedField<Blooding>("result")}}});

}  // namespace ortona
