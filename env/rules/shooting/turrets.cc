#include "env/rules/shooting/turrets.h"

#include <algorithm>

#include "env/model/setting.h"
#include "env/rules/kernel/rulebook.h"
#include "env/rules/shooting/shot.h"

namespace ortona {
namespace {

constexpr int kNeverJams = 7;
const NumberSetting kTurretJams("armour.turret_jams", {1, kNeverJams}, /*if_absent=*/kNeverJams);
const FlagSetting kPintleOpensHatch("armour.pintle_opens_hatch", /*if_absent=*/false);

bool TurretsCanJam(const Game& game) { return kTurretJams(game.rules()) < kNeverJams; }

}  // namespace

void RollToJamTurret(Referee& referee, int vehicle, int attacker) {
  const Piece piece = referee.piece(vehicle);
  if (!TurretsCanJam(referee.game()) || JammedArc(piece) != 0 ||
      std::ranges::none_of(piece.unit.arms, &Arm::in_turret) ||
      referee.Die(Purpose::kTurretJam, vehicle) < kTurretJams(referee.rules()))
    return;
  const bool has_bearing = attacker != kNoUnit && referee.At(attacker) != referee.At(piece);
  const int quarter =
      has_bearing ? Lowest(ArcOf(piece.now.facing, referee.At(attacker) - referee.At(piece)))
                  : Index(Quarter::kFront);
  referee.edit(vehicle).Set(static_cast<Status>(Index(Status::kJammedFront) + quarter));
  referee.Report(EventKind::kTurretJam, vehicle, kNoUnit, quarter);
}

void OpenHatchFor(Referee& referee, int vehicle, const Arm& arm) {
  if (arm.pintle && kPintleOpensHatch(referee.rules()) && referee.piece(vehicle).IsEnclosed())
    referee.edit(vehicle).Set(Status::kHatchOpen);
}

static void CloseHatches(Referee& referee) {
  for (const int id : Members(referee.game().vehicles()))
    referee.edit(id).Set(Status::kHatchOpen, false);
}

static bool HatchesOpen(const Game& game) { return kPintleOpensHatch(game.rules()); }

const Rule kTurretsRule(OnTurnEnd{CloseHatches},
                        StatusType{.kind = Status::kJammedFront,
                                   .label = "Turret jammed to the front",
                                   .can_arise = TurretsCanJam},
                        StatusType{.kind = Status::kJammedRight,
                                   .label = "Turret jammed to the right",
                                   .can_arise = TurretsCanJam},
                        StatusType{.kind = Status::kJammedRear,
                                   .label = "Turret jammed to the rear",
                                   .can_arise = TurretsCanJam},
                        StatusType{.kind = Status::kJammedLeft,
                                   .label = "Turret jammed to the left",
                                   .can_arise = TurretsCanJam},
                        StatusType{.kind = Status::kHatchOpen,
                                   .label = "Hatch open",
                                   .can_arise = HatchesOpen},
                        EventType{.kind = EventKind::kTurretJam,
                                  .fields = {{NamedField<Quarter>("arc")}},
                                  .sentence = "The turret of {unit} jams, pointing to the {arc}."});

}  // namespace ortona
