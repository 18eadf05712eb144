#include "agents/second/question_writer.h"

#include <algorithm>
#include <vector>

#include "agents/features/bombing.h"
#include "agents/features/hazards.h"
#include "agents/second/threats.h"
#include "env/analysis/order_odds.h"
#include "env/rules/artillery/drift.h"
#include "env/rules/artillery/shelling.h"
#include "env/rules/assault/assault.h"
#include "env/rules/kernel/footprints.h"
#include "env/rules/movement/destinations.h"

namespace ortona {
namespace {

constexpr float kFeetInALength = 4;

bool IsAboutOwnUnit(const View& view) {
  const Task& choice = view.state().choice();
  return choice.unit != kNoUnit && SideOf(choice.unit) == choice.side && view.IsInPlay(choice.unit);
}

// Whether the spots of this choice are for the actor to go to. Otherwise they are aimed at.
bool MovesTheActor(TaskKind kind) {
  using enum TaskKind;
  return kind == kDeploySpot || kind == kDestination || kind == kEscape || kind == kRegroup ||
         kind == kFallBack;
}

// A line of fire that smoke might cut.
struct FireLine {
  Point from, to;
  float worth;
  bool is_own;
};

std::vector<FireLine> FireLinesOf(const Battlefield& field, const PlaceWriter& places, Side side) {
  const View& view = field.view();
  std::vector<FireLine> lanes;
  for (const int id : Members(view.state().on_table)) {
    const Piece firer = view.piece(id);
    const UnitState firing = Ordered(firer.now, Order::kFire);
    for (const int enemy : Members(firer.unit.lobs ? 0 : view.Enemies(firer))) {
      const float loss = field.Shot(firer.As(firing), view.piece(enemy), kEveryArm, false).loss;
      if (loss > 0)
        lanes.push_back(
            {view.At(id), view.At(enemy), loss * places.worth(enemy), SideOf(id) == side});
    }
  }
  return lanes;
}

}  // namespace

QuestionWriter::QuestionWriter(const View& view, const MapAnalysis& map_analysis,
                               const Scene& scene, const Cast& cast)
    : view_(view),
      choice_(view.state().choice()),
      scene_(scene),
      cast_(cast),
      field_(view, map_analysis.bands()),
      places_(view, map_analysis, cast),
      walker_(places_.WalkerOf(
          view.piece(IsAboutOwnUnit(view) ? choice_.unit : UnitOf(choice_.side, 0)), false)),
      has_actor_(IsAboutOwnUnit(view)),
      is_placed_(has_actor_ && view.IsOnTable(view.BearerOf(choice_.unit))) {
  if (!is_placed_) return;
  const SpotId spot = view.state().units[view.BearerOf(choice_.unit)].spot;
  from_ = view.board().At(spot);
  Sites sites(view);
  sites.Add(spot, walker_.piece.now.facing);
  const UnitState firing = Ordered(walker_.piece.now, Order::kFire);
  ForEachExchange(walker_.piece.As(firing), sites, false, [&](int, const Exchange& exchange) {
    places_.Write(walker_, spot, exchange, Row<SpotColumn>(here_.data()), nullptr);
  });
}

template <typename Visit>
void QuestionWriter::ForEachExchange(const Piece& piece, const Sites& sites, bool may_turn,
                                     Visit visit) const {
  struct Shots {
    SiteSet sees, gives, takes;
    SiteDamage given, taken;
  };
  std::array<Shots, kMaxUnitsPerSide> shots;
  const int first = UnitOf(Other(piece.side()), 0);
  // After any order but an Advance, it is the next turn's shot that counts.
  const UnitState firing = piece.HasAdvanced() ? piece.now : Ordered(piece.now, Order::kFire);
  uint32_t concerned = 0;
  for (const int id : Members(view_.Enemies(piece))) {
    const Piece enemy = view_.piece(id);
    const Duel duel(field_, piece, sites, id, sites.all());
    Shots& its = shots[id - first];
    its.sees = duel.visible();
    its.takes = duel.ShotsTaken(enemy.As(Ordered(enemy.now, Order::kFire)), piece, its.taken);
    its.gives = duel.ShotsGiven(piece.As(firing), enemy, kEveryArm, may_turn, its.given);
    if ((its.sees | its.takes | its.gives) != 0) Insert(concerned, id - first);
  }
  Exchange exchange;
  for (int site = 0; site < sites.size(); ++site) {
    exchange.sees = exchange.gives = exchange.takes = 0;
    const auto at_site = [site](SiteSet among, const SiteDamage& damage) {
      return Has(among, site) ? ExpectedDamage{damage.loss[site], damage.pins[site]}
                              : ExpectedDamage{};
    };
    for (const int enemy : Members(concerned)) {
      const Shots& its = shots[enemy];
      exchange.sees |= static_cast<uint32_t>(Has(its.sees, site)) << enemy;
      exchange.Add(enemy, at_site(its.gives, its.given), at_site(its.takes, its.taken));
    }
    visit(site, exchange);
  }
}

void QuestionWriter::Write(std::span<const Action> actions, Question& question) const {
  WriteChoice(question);
  LinkedRows& options = question.options;
  options.clear();
  for (; !actions.empty() && IsWord(actions[0]); actions = actions.subspan(1))
    WriteWord(static_cast<Word>(actions[0]), options);
  for (; !actions.empty() && IsUnit(actions[0]); actions = actions.subspan(1))
    WriteUnit(ToUnit(choice_.side, actions[0]), options);
  if (actions.empty()) return;
  if (!has_actor_ || !MovesTheActor(choice_.kind)) return WriteAims(actions, options);
  for (size_t first = 0; first < actions.size(); first += kMaxSites)
    WriteMoves(actions.subspan(first, std::min<size_t>(kMaxSites, actions.size() - first)),
               options);
}

void QuestionWriter::WriteChoice(Question& question) const {
  using enum ChoiceColumn;
  const State& state = view_.state();
  const auto token_of = [&](UnitId id) { return id == kNoUnit ? -1 : cast_.units[id]; };
  question.side = choice_.side;
  question.actor = token_of(choice_.unit);
  question.other = token_of(choice_.target);
  question.choice.fill(0);
  const Row<ChoiceColumn> row(question.choice.data());
  float* const actor = question.choice.data() + kCount<ChoiceColumn>;
  actor[kUnitColumns + Index(choice_.kind)] = 1;
  if (has_actor_) places_.WriteCondition(walker_.piece, Row<PieceColumn>(actor));
  std::ranges::copy(here_, actor + kCount<PieceColumn>);
  if (choice_.kind != TaskKind::kFacing) row.Set(kAmount, std::min<int>(choice_.amount, 8), 0.25F);
  row.Set(kIsOwnActivation, state.actor != kNoUnit && SideOf(state.actor) == choice_.side);
  if (state.move.unit != kNoUnit)
    row.Set(kProgress, state.move.step, 1 / static_cast<float>(std::max<int>(1, state.move.steps)));
  row.Set(kHasHoled, state.move.hole >= 0);
  row.Set(kHasFired, state.shooting.has_fired);
  row.Set(kIsSmokeRound, state.shooting.round == TokenKind::kSmoke);
  row.Set(kIsGasRound, state.shooting.round == TokenKind::kGas);
  if (!is_placed_) return;
  if (state.impact != Impact{})
    row[kNearImpact] =
        Nearness(InchesBetween(LandingOf(view_.game().map(), state.impact), from_), 10);
  if (choice_.target == kNoUnit || !view_.IsOnTable(choice_.unit) ||
      !Has(view_.Enemies(walker_.piece), choice_.target))
    return;
  const Piece other = view_.piece(choice_.target);
  row[kRangeToOther] = InchesBetween(from_, view_.At(other)) * kPerInch;
  row[kShotAtOther] = kDamageScale * field_.Shot(walker_.piece, other, kEveryArm, false).loss;
  row[kShotByOther] = kDamageScale * field_.Shot(other, walker_.piece, kEveryArm, false).loss;
}

void QuestionWriter::WriteWord(Word word, LinkedRows& options) const {
  using enum TaskKind;
  float* const values = options.Add(kOptionWidth);
  const OptionRow row(values);
  row[OptionColumn::kIsWord] = 1;
  const bool is_facing = word >= Word::kNorth && word <= Word::kNorthWest;
  // A facing is known by what it faces.
  values[kOptionColumns + Index(is_facing ? Word::kNorth : word)] = 1;
  const Map& map = view_.game().map();
  const Impact& impact = view_.state().impact;
  if (choice_.kind == kAim) {
    const bool aims = word >= Word::kAimLeft;
    const Impact aimed = aims ? Aimed(impact, word) : impact;
    WriteImpact(LandingOf(map, aimed), row);
    if (const std::optional<Gunnery> gunnery = GunneryOfActor()) {
      const int left = aims ? std::max(0, walker_.piece.now.aim - 1) : 0;
      row[OptionColumn::kShelling] = kGainScale * gunnery->InFlight(aimed, left).Total();
    }
  }
  if (choice_.kind == kDrift && is_facing)
    WriteImpact(LandingOf(map, Blown(map, impact, ToFacing(Say(word)))), row);
  if (choice_.kind == kApproach && is_facing) {
    row[OptionColumn::kChance] =
        ChanceToGetThrough(view_, view_.piece(choice_.unit), choice_.target, ToFacing(Say(word)));
  }
  if (choice_.kind == kFacing && is_facing && is_placed_)
    return WriteFacing(ToFacing(Say(word)), row, options);
  std::ranges::copy(here_, values + kCount<OptionColumn>);
  if (!has_actor_) return;
  if (word >= Word::kFire && word <= Word::kDown && choice_.kind != kReact)
    return WriteOrder(ToOrder(Say(word)), row);
  if (choice_.target != kNoUnit && view_.IsOnTable(choice_.unit) &&
      Has(view_.Enemies(walker_.piece), choice_.target))
    WriteReaction(word, row);
}

void QuestionWriter::WriteOrder(Order order, OptionRow row) const {
  using enum OptionColumn;
  const Piece& actor = walker_.piece;
  row.Set(kChance, ChanceToObey(view_, actor, order));
  if (!view_.IsOnTable(actor.id)) return;
  const UnitState ordered = Ordered(actor.now, order);
  if (order == Order::kFire) {
    row[kDamage] = Here(SpotColumn::kShot);
    row[kDamageShare] = Here(SpotColumn::kShotShare);
    row[kGain] = Here(SpotColumn::kBestGain);
    row[kGivesPins] = Here(SpotColumn::kShotPins);
    row[kShelling] = ThreatOf(scene_, cast_, actor.id, ThreatColumn::kShellGain);
    row.Set(kIsHarmless, row[kDamage] + row[kGivesPins] == 0);
  }
  if (order == Order::kAdvance || order == Order::kRun) WriteReach(actor.As(ordered), row);
  if (order != Order::kRun || actor.unit.type == UnitType::kGun) return;
  std::array<float, kCount<OptionColumn>> charge{};
  const OptionRow trial(charge.data());
  for (const int id : Members(EnemiesNear(view_, actor.As(ordered), {order}))) {
    WriteCharge(view_.piece(id), trial);
    if (trial[kDamage] - trial[kLosses] > row[kDamage] - row[kLosses] &&
        ChargeAt(view_, actor.As(ordered), {order}, view_.piece(id)))
      WriteCharge(view_.piece(id), row);
  }
}

void QuestionWriter::WriteReach(const Piece& ordered, OptionRow row) const {
  using enum OptionColumn;
  if (!CanMoveItself(view_.rules(), ordered)) return;
  const Board& board = view_.board();
  const float now = places_.InchesToFreeObjective(walker_, ordered.now.spot);
  float least = now;
  const float to_errand = places_.InchesToErrand(walker_, ordered.now.spot);
  float least_to_errand = to_errand;
  float least_threat = Here(SpotColumn::kThreat);
  std::optional<Sites> sites;
  const auto weigh = [&] {
    const int first = UnitOf(Other(choice_.side), 0);
    ForEachExchange(ordered, *sites, true, [&](int, const Exchange& exchange) {
      float shot = 0;
      float threat = 0;
      for (const int enemy : Members(exchange.gives)) {
        shot = std::max(shot, exchange.given[enemy].loss * places_.worth(first + enemy));
        row[kGain] =
            std::max(row[kGain], places_.GainOf(exchange.given[enemy], view_.piece(first + enemy)));
      }
      for (const int enemy : Members(exchange.takes)) threat += exchange.taken[enemy].loss;
      least_threat = std::min(least_threat, threat);
      row[kBestShot] = std::max(row[kBestShot], kDamageScale * shot);
      const float safer = (Here(SpotColumn::kThreat) - threat) * places_.worth(ordered.id);
      row[kBestExchange] = std::max(row[kBestExchange], kDamageScale * shot + safer);
    });
    sites.reset();
  };
  Destinations(view_, ordered, {ordered.now.order}).ForEach([&](SpotId spot) {
    least = std::min(least, places_.InchesToFreeObjective(walker_, spot));
    least_to_errand = std::min(least_to_errand, places_.InchesToErrand(walker_, spot));
    row[kClaimGain] =
        std::max(row[kClaimGain], places_.ClaimOf(ordered, spot) - Here(SpotColumn::kClaim));
    row[kBestCover] = std::max(row[kBestCover], static_cast<float>(board.spot(spot).cover) / 3);
    if (board.IsRoom(spot)) row[kReachesRoom] = 1;
    if (!ordered.HasAdvanced()) return;
    if (!sites) sites.emplace(view_);
    sites->Add(spot, ordered.now.facing);
    if (sites->full()) weigh();
  });
  if (sites) weigh();
  row[kLeastThreat] = least_threat - Here(SpotColumn::kThreat);
  row[kBestObjectiveGain] = (now - least) / 12;
  row.Set(kReachesObjective, least == 0 && now > 0);
  row[kBestErrandGain] = (to_errand - least_to_errand) / 12;
  row.Set(kReachesErrand, least_to_errand == 0 && to_errand > 0);
  row.Set(kMayLeave, WayOff(view_, ordered, ordered.now.order).has_value());
}

void QuestionWriter::WriteFacing(Facing facing, OptionRow row, LinkedRows& options) const {
  using enum OptionColumn;
  const Piece& actor = walker_.piece;
  Sites sites(view_);
  sites.Add(actor.now.spot, facing);
  ForEachExchange(actor, sites, false, [&](int, const Exchange& exchange) {
    places_.Write(walker_, actor.now.spot, exchange, PlaceIn(row), &options);
  });
  const Point way = Direction(facing);
  const auto cosine = [&](Point to) {
    return static_cast<float>(way.x * to.x + way.y * to.y) /
           std::max(1.0F, std::hypot(static_cast<float>(way.x), static_cast<float>(way.y)) *
                              InchesBetween({}, to) * kInch);
  };
  float heed = 0;
  for (const int enemy : Members(view_.Enemies(actor))) {
    const float weight =
        places_.worth(enemy) * PlaceWriter::Pull(InchesBetween(from_, view_.At(enemy)));
    row[kFacesEnemy] += weight * cosine(view_.At(enemy) - from_);
    heed += weight;
  }
  if (heed > 0) row[kFacesEnemy] /= heed;
  row[kFacesAhead] = cosine(view_.game().map().zones[Other(choice_.side)].area.Centre() - from_);
  WriteChanges(row);
}

// From where the actor stands to the place in the row, with the shot that it may then take.
void QuestionWriter::WriteChanges(OptionRow row) const {
  using enum OptionColumn;
  const Row<SpotColumn> place = PlaceIn(row);
  const auto change = [&](SpotColumn column) { return place[column] - Here(column); };
  row[kShotGain] = change(SpotColumn::kShot);
  row[kThreatGain] = change(SpotColumn::kThreat);
  row[kClaimGain] = change(SpotColumn::kClaim);
  row[kDangerGain] = change(SpotColumn::kDanger);
  const bool is_on_its_way =
      choice_.kind == TaskKind::kDestination || choice_.kind == TaskKind::kFacing;
  if (!is_on_its_way || !walker_.piece.HasAdvanced()) return;
  row[kDamage] = place[SpotColumn::kShot];
  row[kGivesPins] = place[SpotColumn::kShotPins];
  row[kGain] = place[SpotColumn::kBestGain];
}

void QuestionWriter::WriteReaction(Word word, OptionRow row) const {
  const Piece& actor = walker_.piece;
  const Piece other = view_.piece(choice_.target);
  if (choice_.kind == TaskKind::kGoDown) {
    const UnitState after = word == Word::kYes ? Ordered(actor.now, Order::kDown) : actor.now;
    const float loss = field_.Shot(other, actor.As(after), choice_.arms, false).loss;
    row[OptionColumn::kLosses] = kDamageScale * loss * places_.worth(actor.id);
    row[OptionColumn::kLossShare] = 2 * loss;
    row[OptionColumn::kGain] = -places_.GainOf({loss, 0}, actor);
  } else if (word == Word::kYes) {
    WriteShot(other, kEveryArm, row);
  }
}

void QuestionWriter::WriteUnit(int id, LinkedRows& options) const {
  using enum OptionColumn;
  const OptionRow row(options.Add(kOptionWidth));
  const bool is_enemy = SideOf(id) != choice_.side;
  row[is_enemy ? kIsEnemy : kIsFriend] = 1;
  const int token = cast_.units[id];
  options.Hear(Relation::kNamed, token, 1);
  if (token >= 0) {
    std::copy_n(&scene_.tokens.values[token * kTokenWidth + kCount<PieceColumn>],
                kCount<SpotColumn>, &PlaceIn(row)[SpotColumn{}]);
    WriteThreats(id, row);
  }
  if (!view_.IsOnTable(id)) return;
  if (choice_.kind != TaskKind::kUnit) WriteImpact(view_.At(id), row);
  if (!is_placed_) return;
  const SpotId spot = view_.state().units[id].spot;
  row[kDistance] = 2 * kPerInch * InchesBetween(from_, view_.At(id));
  if (choice_.kind == TaskKind::kDestination) {
    const float to_free = places_.InchesToFreeObjective(walker_, spot);
    if (places_.scored() != 0)
      row[kFreeObjectiveGain] =
          kFeetInALength * (Here(SpotColumn::kToFreeObjective) - to_free * kPerInch);
    row.Set(kReachesObjective, to_free == 0);
  }
  if (!is_enemy) return;
  if (choice_.kind == TaskKind::kDestination) return WriteCharge(view_.piece(id), row);
  if (!view_.IsOnTable(choice_.unit)) return;
  const bool is_of_group = choice_.kind == TaskKind::kTarget;
  WriteShot(view_.piece(id),
            is_of_group ? walker_.piece.unit.weapon_groups[choice_.amount] : kEveryArm, row);
}

void QuestionWriter::WriteThreats(int id, OptionRow row) const {
  using enum OptionColumn;
  const auto threat = [&](ThreatColumn column) { return ThreatOf(scene_, cast_, id, column); };
  row[kDrawnFire] = threat(ThreatColumn::kFocus);
  row[kDrawnFireNow] = threat(ThreatColumn::kFocusNow);
  row[kLurkingDanger] = threat(ThreatColumn::kSallyDanger);
  row[kLurkingDangerNow] = threat(ThreatColumn::kSallyDangerNow);
  row[kOpenToCharge] = threat(ThreatColumn::kChargeDanger);
  row[kOpenToChargeNow] = threat(ThreatColumn::kChargeDangerNow);
  row[kNextCharge] = threat(ThreatColumn::kChargeGain);
  row[kNextSally] = threat(ThreatColumn::kSallyGain);
  row[kShelling] = threat(ThreatColumn::kShellGain);
}

void QuestionWriter::WriteShot(const Piece& enemy, ArmSet arms, OptionRow row) const {
  using enum OptionColumn;
  const auto [loss, pins] = field_.Shot(walker_.piece, enemy, arms, false);
  row[kDamage] = kDamageScale * loss * places_.worth(enemy.id);
  row[kDamageShare] = 2 * loss;
  row[kGivesPins] = pins;
  row[kGain] = places_.GainOf({loss, pins}, enemy);
  row.Set(kIsHarmless, loss == 0);
  row.Set(kIsRangedOn, walker_.piece.now.ranged_on == enemy.id);
}

void QuestionWriter::WriteCharge(const Piece& enemy, OptionRow row) const {
  using enum OptionColumn;
  const Piece& actor = walker_.piece;
  const auto [lost, won] =
      EstimateAssault(view_, actor, enemy, InitiativeAgainst(view_.rules(), view_.IsInside(enemy)));
  row[kDamage] = kDamageScale * won * places_.worth(enemy.id);
  row[kDamageShare] = 2 * won;
  row[kLosses] = kDamageScale * lost * places_.worth(actor.id);
  row[kLossShare] = 2 * lost;
  row[kGain] = places_.GainInAssault(won, enemy) - places_.GainInAssault(lost, actor);
  row.Set(kIsHarmless, won == 0);
}

// For an opening, the side of it that is away from the actor.
SpotId QuestionWriter::SpotOf(Action action) const {
  const Board& board = view_.board();
  if (IsSpot(board, action)) return ToSpot(action);
  const int opening = ToOpening(board, action);
  const SpotId room = board.RoomSpot(board.opening(opening).room);
  const SpotId beyond = board.Across(opening, room);
  if (beyond == kNoSpot || !is_placed_) return room;
  const SpotId own = walker_.piece.now.spot;
  if (!board.IsRoom(beyond))
    return board.spot(own).building == board.spot(room).building ? beyond : room;
  return SquaredDistance(from_, board.At(beyond)) > SquaredDistance(from_, board.At(room)) ? beyond
                                                                                           : room;
}

void QuestionWriter::WriteMoves(std::span<const Action> actions, LinkedRows& options) const {
  using enum OptionColumn;
  const Piece& actor = walker_.piece;
  Sites sites(view_);
  const Facing facing = view_.IsOnTable(actor.id)
                            ? actor.now.facing
                            : view_.game().map().zones[Other(choice_.side)].edge;
  for (const Action action : actions) sites.Add(SpotOf(action), facing);
  const bool is_ordered = choice_.kind == TaskKind::kDestination;
  const MoveMode mode = MoveModeOf(view_, actor);
  Perils perils(field_, places_, scene_, cast_, actor);
  ForEachExchange(actor, sites, true, [&](int site, const Exchange& exchange) {
    const OptionRow row(options.Add(kOptionWidth));
    const SpotId spot = sites.spot(site);
    places_.Write(walker_, spot, exchange, PlaceIn(row), &options);
    WriteWay(actions[site], spot, row);
    WriteChanges(row);
    perils.Write(spot, exchange, row);
    if (is_ordered && view_.IsOnTable(actor.id) && IsSpot(view_.board(), actions[site]) &&
        MayMeetMines(view_, actor, mode, spot))
      row[kLossShare] = EstimateHazards(view_, actor, mode, spot).stopped;
  });
}

std::optional<Gunnery> QuestionWriter::GunneryOfActor() const {
  const Piece& actor = walker_.piece;
  if (choice_.kind == TaskKind::kBarrage)
    return Gunnery(places_.appraisal(), actor, kBarrageArm, false, /*later=*/true);
  if (!is_placed_ || actor.unit.ordnance == 0) return std::nullopt;
  return Gunnery(places_.appraisal(), actor, Lowest(actor.unit.ordnance),
                 !Has(view_.state().laid, actor.id), choice_.kind == TaskKind::kPlaceToken);
}

void QuestionWriter::WriteAims(std::span<const Action> actions, LinkedRows& options) const {
  const std::vector<FireLine> lanes = FireLinesOf(field_, places_, choice_.side);
  const Exchange none;
  const std::optional<Gunnery> gunnery = GunneryOfActor();
  const bool drifts = choice_.kind != TaskKind::kGun || Has(view_.state().laid, choice_.unit);
  for (const Action action : actions) {
    const OptionRow row(options.Add(kOptionWidth));
    const SpotId spot = SpotOf(action);
    const Point at = view_.board().At(spot);
    places_.Write(walker_, spot, none, PlaceIn(row), &options);
    WriteWay(action, spot, row);
    WriteImpact(at, row);
    if (gunnery) {
      row[OptionColumn::kShelling] =
          kGainScale * (drifts ? gunnery->NearToken(at) : gunnery->Landing(at)).Total();
    }
    const Circle cloud{at, Inches(2)};
    for (const FireLine& lane : lanes) {
      if (cloud.IsInTheWayOf({lane.from, lane.to}))
        row[lane.is_own ? OptionColumn::kScreensOwn : OptionColumn::kScreensTheirs] +=
            2 * lane.worth;
    }
  }
}

void QuestionWriter::WriteWay(Action action, SpotId spot, OptionRow row) const {
  using enum OptionColumn;
  const Board& board = view_.board();
  if (IsSpot(board, action)) {
    row[kIsSpot] = 1;
  } else {
    const Opening& opening = board.opening(ToOpening(board, action));
    row.Set(kIsDoor, opening.kind == OpeningKind::kDoor);
    row.Set(kIsWindow, opening.kind == OpeningKind::kWindow);
    row.Set(kIsStairs, opening.Climbs());
    row.Set(kIsWall, opening.kind == OpeningKind::kWall);
    for (const int id : Members(view_.OnTable(Other(choice_.side)))) {
      const FigureSet there =
          view_.FiguresWhere(view_.piece(id), [&](SpotId place) { return place == spot; });
      row[kEnemiesBeyond] += 0.2F * static_cast<float>(Count(there));
    }
  }
  if (!is_placed_) return;
  const Row<SpotColumn> place = PlaceIn(row);
  const auto gain = [&](SpotColumn column) {
    return std::clamp(kFeetInALength * (Here(column) - place[column]), -2.0F, 2.0F);
  };
  row[kDistance] = 2 * kPerInch * InchesBetween(from_, board.At(spot));
  row[kForwardGain] = -gain(SpotColumn::kForward) / 2;
  row[kObjectiveGain] = gain(SpotColumn::kToObjective);
  row[kFreeObjectiveGain] = gain(SpotColumn::kToFreeObjective);
  row[kErrandGain] = gain(SpotColumn::kToErrand);
  row[kEnemyGain] = gain(SpotColumn::kToEnemy);
}

void QuestionWriter::WriteImpact(Point at, OptionRow row) const {
  using enum OptionColumn;
  for (const int id : Members(view_.state().on_table)) {
    if (!Within(at, view_.At(id), Inches(10))) continue;
    const float gap = InchesBetween(at, view_.At(id));
    const bool is_friend = SideOf(id) == choice_.side;
    row[is_friend ? kFriendsUnder : kEnemiesUnder] += places_.worth(id) * Nearness(gap, 5);
    row[is_friend ? kFriendsAbout : kEnemiesAbout] += 0.5F * places_.worth(id) * Nearness(gap, 10);
  }
}

}  // namespace ortona
