#include "env/io/scenario/kit_prices.h"

#include "env/io/document/fields.h"

namespace ortona {

KitPrices ReadKitPrices(const Node& node) {
  Fields fields(node);
  const auto points = [&](std::string_view key) { return fields[key].AsInt(-1000, 1000); };
  KitPrices kit{.officer_weapon = points("officer_weapon"),
                .horse = points("horse"),
                .observer = points("observer"),
                .radio = points("radio"),
                .spotter = points("spotter"),
                .crew = points("crew"),
                .gun_crew = points("gun_crew"),
                .shield = points("shield"),
                .immobile = points("immobile"),
                .armour_step = points("armour_step"),
                .soft_step = points("soft_step"),
                .open_topped = points("open_topped"),
                .seat = points("seat"),
                .recce = points("recce"),
                .slow_percent_off = fields["slow_percent_off"].AsInt(0, 100),
                .vehicle_crew = fields["vehicle_crew"].AsInt(1, kMaxFiguresPerUnit),
                .front_mount = points("front_mount"),
                .all_round_mount = points("all_round_mount"),
                .coaxial_percent = fields["coaxial_percent"].AsInt(0, 100),
                .shell_hit = points("shell_hit"),
                .air_observer = fields.Int("air_observer", -1000, 1000, points("observer")),
                .tow = fields.Int("tow", -1000, 1000, 0),
                .troops_scale_alike = fields.Flag("troops_scale_alike")};
  Section(fields, "hull", [&](Fields& hulls) {
    for (const UnitType type : {UnitType::kTracked, UnitType::kHalfTrack, UnitType::kWheeled})
      kit.hull[type] = hulls[Name(type)].AsInt(0, 1000);
  });
  for (const Node& step : fields["armour"].AsList(1, 14)) kit.armour.push_back(step.AsInt(0, 5000));
  fields.Finish();
  return kit;
}

}  // namespace ortona
