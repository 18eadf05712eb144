// The things on a table that is being drawn, as a map's file has them, and how they change shape.

export const AREAS = [
  "woods",
  "hill",
  "rough",
  "ruins",
  "crops",
  "water",
  "ford",
  "trench",
  "mines",
];
export const LINES = ["road", "bridge", "hedge", "wall", "fence", "wire"];
export const WAYS = ["north", "east", "south", "west"];

const ROUND = ["woods", "hill", "water"];

const snapped = (value, step) => Math.round(value / step) * step + 0;

// The grid that its corners keep to, in inches.
export const stepOf = (kind) => (kind === "terrain" || kind === "units" ? 0.5 : 1);

export const snap = (point, step) => point.map((part) => snapped(part, step));

export function cornersOf([x, y, width, depth]) {
  return [
    [x, y],
    [x + width, y],
    [x + width, y + depth],
    [x, y + depth],
  ];
}

export function boundsOf(points) {
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return [x, y, Math.max(...xs) - x, Math.max(...ys) - y];
}

export const outlineOf = (thing) =>
  thing.points ?? (thing.rect ? cornersOf(thing.rect) : [thing.at]);

export function centreOf(thing) {
  const [x, y, width, depth] = boundsOf(outlineOf(thing));
  return [x + width / 2, y + depth / 2];
}

// Its kind, and a new one of that name about a point.
export function made(name, centre) {
  const [x, y] = snap(centre, 2);
  if (name === "building") return ["buildings", { rect: [x - 4, y - 2, 8, 4], storeys: 2 }];
  if (name === "objective") return ["objectives", { at: [x, y] }];
  if (LINES.includes(name)) {
    const half = name === "road" ? 12 : 4;
    return [
      "terrain",
      {
        type: name,
        points: [
          [x - half, y],
          [x + half, y],
        ],
      },
    ];
  }
  if (!ROUND.includes(name)) {
    return [
      "terrain",
      { type: name, rect: name === "trench" ? [x - 4, y, 8, 2] : [x - 4, y - 2, 8, 6] },
    ];
  }
  const blob = [
    [-5, -1.5],
    [-2, -4],
    [3, -3.5],
    [5.5, 0],
    [3, 3.5],
    [-3, 4],
  ];
  return ["terrain", { type: name, points: blob.map(([east, north]) => [x + east, y + north]) }];
}

// With each of its points moved, and those of any rooms that were drawn by hand.
function mapped(thing, move) {
  const to = (point) => move(point).map((part) => Number(part.toFixed(2)));
  const each = (points) => points.map(to);
  const how = {
    rect: (rect) => boundsOf(each(cornersOf(rect))),
    points: each,
    doors: each,
    windows: each,
    at: to,
    stairs: to,
    ladder: to,
    rooms: (rooms) => rooms.map((room) => mapped(room, move)),
  };
  const entry = ([key, value]) => [key, how[key] && Array.isArray(value) ? how[key](value) : value];
  return Object.fromEntries(Object.entries(thing).map(entry));
}

export const moved = (thing, [east, north]) => mapped(thing, ([x, y]) => [x + east, y + north]);

// Stretched to fill another rectangle.
export function resized(thing, [toX, toY, toWidth, toDepth]) {
  const [x, y, width, depth] = boundsOf(outlineOf(thing));
  const share = (part, whole) => (whole ? part / whole : 0);
  return mapped(thing, ([east, north]) => [
    toX + share(east - x, width) * toWidth,
    toY + share(north - y, depth) * toDepth,
  ]);
}

// Clockwise. A building's walls run with the table's edges, so it turns by quarters.
export function turned(thing, kind, degrees) {
  const angle = snapped(degrees, kind === "buildings" ? 90 : 5);
  const quarters = angle % 90 === 0 ? (angle / 90 + 4) % 4 : null;
  const { rect, ...rest } = thing;
  const corners = rect && [
    ...cornersOf(rect),
    ...(LINES.includes(thing.type) ? [rect.slice(0, 2)] : []),
  ];
  const loose = rect && quarters === null ? { ...rest, points: corners } : thing;
  const [x, y] = snap(centreOf(thing), stepOf(kind));
  const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
  const after = mapped(loose, ([east, north]) => [
    x + (east - x) * cos + (north - y) * sin,
    y - (east - x) * sin + (north - y) * cos,
  ]);
  if (kind !== "buildings") return after;
  return { ...after, door: WAYS[(WAYS.indexOf(thing.door ?? "south") + quarters) % 4] };
}
