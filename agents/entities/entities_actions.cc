// A row for each legal action: what it points to, and what it can be expected to do.

#include <algorithm>

#include "agents/entities/entities.h"
#include "env/analysis/order_odds.h"
#include "env/rules/assault/assault.h"
#include "env/rules/missions/objectives.h"

namespace ortona {
namespace {

// `damage.loss` is a worth.
void WriteDamage(const ExpectedDamage& damage, Row<ActionColumn> row) {
  row[ActionColumn::kDamage] = kDamageScale * damage.loss;
  row[ActionColumn::kPins] = damage.pins;
}

// As worths, for a fight in the open.
AssaultEstimate WorthsOfAssault(const View& view, const Piece& attacker, const Piece& defender) {
  const AssaultEstimate shares = EstimateAssault(
      view, attacker, defender, InitiativeAgainst(view.rules(), view.IsInside(defender)));
  return {shares.attacker_loss * Prospects::Worth(attacker),
          shares.defender_loss * Prospects::Worth(defender)};
}

void WriteAssault(const AssaultEstimate& worths, Row<ActionColumn> row) {
  row[ActionColumn::kDamage] = kDamageScale * worths.defender_loss;
  row[ActionColumn::kLosses] = kDamageScale * worths.attacker_loss;
}

int TokenAt(const State& state, Point at) {
  const std::span<const Token> tokens = state.placed_tokens();
  const auto found = std::ranges::find(tokens, Mark::At(at), &Token::at);
  return found == tokens.end() ? -1 : static_cast<int>(found - tokens.begin());
}

int NearestObjective(const View& view, Point at) {
  std::pair<int, int> nearest{INT32_MAX, -1};
  for (const int index : Members(ObjectivesInPlay(view)))
    nearest =
        std::min(nearest, {SquaredDistance(at, view.game().map().objectives[index].at), index});
  return nearest.second;
}

}  // namespace

// Words come first, then units, and then places.
void Entities::WriteActions(std::span<const ActionRow> actions) const {
  for (const ActionRow& row : actions) std::fill_n(row.links, kCount<ActionLink>, -1.0F);
  for (; !actions.empty() && IsWord(actions[0].action); actions = actions.subspan(1)) {
    const auto& [action, values, links] = actions[0];
    const bool is_facing = action >= Say(Word::kNorth) && action <= Say(Word::kNorthWest);
    values[Index(ActionColumn::kIsWord)] = 1;
    Row<ActionLink>(links).Set(ActionLink::kWord,
                               is_facing ? Say(compass_.Turn(ToFacing(action))) : action);
    if (actor_ != kNoUnit && view_.IsOnTable(actor_))
      std::ranges::copy(memory_.sites[actor_], values + kCount<ActionColumn>);
    WriteWord(static_cast<Word>(action), Row<ActionColumn>(values));
  }
  for (; !actions.empty() && IsUnit(actions[0].action); actions = actions.subspan(1))
    WriteUnitAction(actions[0]);
  if (!actions.empty()) WritePlaces(actions);
}

void Entities::WriteUnitAction(const ActionRow& action) const {
  using enum ActionColumn;
  const Row<ActionColumn> row(action.values);
  const Piece piece = view_.piece(ToUnit(viewer_, action.action));
  row[kIsUnit] = 1;
  row.Set(kIsEnemy, piece.side() != viewer_);
  Row<ActionLink>(action.links).Set(ActionLink::kUnit, RowOf(piece.id));
  if (!view_.IsOnTable(piece.id)) return;
  std::ranges::copy(memory_.sites[piece.id], action.values + kCount<ActionColumn>);
  if (actor_ == kNoUnit || !view_.IsOnTable(actor_)) return;
  if (piece.side() != viewer_) WriteEnemy(piece, row);
  Sites sites(view_);
  sites.Add(piece.now.spot, piece.now.facing);
  SiteRow ground;
  prospects_.WriteGround(viewer_, sites, {actor_}, std::array{ground.data()});
  WriteWay(view_.At(piece), row, Row<SiteColumn>(ground.data()));
}

void Entities::WritePlaces(std::span<const ActionRow> actions) const {
  using enum ActionColumn;
  const Board& board = view_.board();
  const UnitState actor = actor_ == kNoUnit ? UnitState{} : view_.state().units[actor_];
  const auto opening_of = [&](Action action) {
    return IsOpening(board, action) ? &board.opening(ToOpening(board, action)) : nullptr;
  };
  Sites sites(view_);
  std::array<float*, kMaxSites> site_rows;
  for (const auto& [action, values, links] : actions) {
    const Opening* const opening = opening_of(action);
    site_rows[sites.size()] = values + kCount<ActionColumn>;
    sites.Add(opening != nullptr ? board.RoomSpot(opening->room) : ToSpot(action), actor.facing);
    // These rows are seldom in the cache.
    for (int column = 0; column < kActionColumns; column += 16)
      __builtin_prefetch(values + column, 1);
  }
  SiteNumbers selves;
  selves.fill(actor_);
  prospects_.WriteFire(viewer_, actor_, sites, site_rows);
  prospects_.WriteGround(viewer_, sites, selves, site_rows);

  const bool shoots =
      view_.state().choice().kind == TaskKind::kDestination && actor.order == Order::kAdvance;
  for (int index = 0; index < sites.size(); ++index) {
    const Row<ActionColumn> row(actions[index].values);
    const Row<ActionLink> links(actions[index].links);
    const Row<SiteColumn> site(site_rows[index]);
    const Opening* const opening = opening_of(actions[index].action);
    const Point at = opening != nullptr ? opening->at : sites.At(index);
    if (shoots) {
      row[kDamage] = site[SiteColumn::kShot];
      row[kPins] = site[SiteColumn::kShotPins];
    }
    row[opening != nullptr ? kIsOpening : kIsSpot] = 1;
    if (opening != nullptr) {
      compass_.Place(at, site[SiteColumn::kX]);
      row.Set(kIsWall, opening->kind == OpeningKind::kWall);
      links.Set(ActionLink::kOpening, ToOpening(board, actions[index].action));
    }
    links.Set(ActionLink::kRoom, board.spot(sites.spot(index)).room);
    links.Set(ActionLink::kToken, TokenAt(view_.state(), at));
    links.Set(ActionLink::kObjective, NearestObjective(view_, at));
    WriteWay(at, row, site);
  }
}

void Entities::WriteWay(Point to, Row<ActionColumn> row, Row<SiteColumn> site) const {
  using enum ActionColumn;
  if (actor_ == kNoUnit || !view_.IsOnTable(actor_)) return;
  compass_.Offset(to - view_.At(actor_), row[kDirectionX]);
  row[kDistance] = Scaled(Distance(to, view_.At(actor_)));
  const auto gain = [&](SiteColumn column) {
    return (memory_.sites[actor_][Index(column)] - site[column]) / Scaled(Inches(12));
  };
  row[kObjectiveGain] = gain(SiteColumn::kToObjective);
  row[kFreeObjectiveGain] = gain(SiteColumn::kToFreeObjective);
  row[kZoneGain] = gain(SiteColumn::kToEnemyZone);
  row[kEnemyGain] = gain(SiteColumn::kToEnemy);
}

void Entities::WriteEnemy(const Piece& enemy, Row<ActionColumn> row) const {
  if (actor_ == kNoUnit || !view_.IsOnTable(actor_)) return;
  const Task& choice = view_.state().choice();
  const Piece actor = view_.piece(actor_);
  if (choice.kind == TaskKind::kDestination)
    return WriteAssault(WorthsOfAssault(view_, actor, enemy), row);
  const ArmSet arms =
      choice.kind == TaskKind::kTarget ? actor.unit.weapon_groups[choice.amount] : kEveryArm;
  const ExpectedDamage damage = field_.Shot(actor, enemy, arms, false);
  WriteDamage({damage.loss * Prospects::Worth(enemy), damage.pins}, row);
}

void Entities::WriteWord(Word word, Row<ActionColumn> row) const {
  using enum ActionColumn;
  const Task& choice = view_.state().choice();
  const bool is_order = word >= Word::kFire && word <= Word::kDown;
  const bool is_facing = word >= Word::kNorth && word <= Word::kNorthWest;
  row.Set(kYes, word == Word::kYes);
  row.Set(kNo, word == Word::kNo);
  if (is_order) (&row[kFire])[Index(word) - Index(Word::kFire)] = 1;
  if (is_facing) compass_.Heading(ToFacing(Say(word)), row[kDirectionX]);
  if (actor_ == kNoUnit || !view_.IsOnTable(actor_)) return;

  const Piece actor = view_.piece(actor_);
  UnitState after = actor.now;
  if (is_order && choice.kind == TaskKind::kOrder) return WriteOrder(ToOrder(Say(word)), row);
  if (is_facing && choice.kind == TaskKind::kFacing) {
    after.facing = ToFacing(Say(word));
    if (!actor.HasAdvanced() || actor.unit.IsTroops()) after.order = Order::kFire;
    WriteDamage(prospects_.BestShot(actor.As(after), false), row);
    for (const int enemy : Members(view_.Enemies(actor))) {
      const int off = QuartersOff(after.facing, view_.At(enemy) - view_.At(actor));
      row[kFacesEnemy] +=
          static_cast<float>(1 - off) / static_cast<float>(Count(view_.Enemies(actor)));
    }
    return;
  }
  if (choice.target == kNoUnit || !Has(view_.Enemies(actor), choice.target)) return;
  const Piece other = view_.piece(choice.target);
  if (choice.kind == TaskKind::kGoDown) {
    if (word == Word::kYes) after.order = Order::kDown;
    row[kLosses] = kDamageScale * Prospects::Worth(actor) *
                   field_.Shot(other, actor.As(after), choice.arms, false).loss;
  } else if (word == Word::kYes &&
             (choice.kind == TaskKind::kAmbush || choice.kind == TaskKind::kDefensiveFire)) {
    WriteEnemy(other, row);
  }
}

void Entities::WriteOrder(Order order, Row<ActionColumn> row) const {
  const Piece actor = view_.piece(actor_);
  UnitState ordered = actor.now;
  ordered.order = order;
  row.Set(ActionColumn::kObeys, ChanceToObey(view_, actor, order));
  if (order == Order::kFire || order == Order::kAdvance)
    WriteDamage(prospects_.BestShot(actor.As(ordered), order == Order::kAdvance), row);
  if (order != Order::kRun || actor.unit.type == UnitType::kGun) return;
  AssaultEstimate best;
  for (const int id : Members(view_.Enemies(actor))) {
    if (!Within(view_.At(actor), view_.At(id), MoveLength(actor.unit, order))) continue;
    const AssaultEstimate worths = WorthsOfAssault(view_, actor, view_.piece(id));
    if (worths.defender_loss - worths.attacker_loss > best.defender_loss - best.attacker_loss)
      best = worths;
  }
  WriteAssault(best, row);
}

}  // namespace ortona
