#include "env/io/scenario/read_zone.h"

#include "env/io/document/fields.h"
#include "env/io/scenario/read_buildings.h"
#include "env/io/scenario/read_place.h"

namespace ortona {

Zone ReadZone(const Node& node, const Map& map) {
  Fields fields(node);
  Zone zone{ReadRectOnTable(fields["rect"], map), ReadSide(fields["edge"])};
  fields.Finish();
  return zone;
}

}  // namespace ortona
