import { between, distance } from "./numbers.js";

const SHARES = [0.5, 0.35, 0.65, 0.2, 0.8]; // of the way across a cell, the middle first
const ALONG = [0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875];

/**
 * Where a ball sits in a bent cell, whose middle may be next to a wall: the first place with
 * `wanted` room all round, or else the roomiest.
 */
export function seatIn(grid, cell, wanted) {
  const sides = grid.sides(cell % grid.columns, Math.floor(cell / grid.columns));
  const posts = sides.map(([first]) => first);
  const walls = sides.filter((_, turn) => !((grid.arms[cell] >> turn) & 1));
  const rim = [...posts, ...walls.flatMap((wall) => ALONG.map((share) => pointOn(wall, share)))];
  let best = { room: -1 };
  for (const one of SHARES) {
    for (const other of SHARES) {
      const ends = [between(posts[0], posts[1], one), between(posts[3], posts[2], one)];
      const place = between(...ends, other);
      const room = Math.min(wanted, ...rim.map((point) => distance(point, place)));
      if (room > best.room) best = { place, room };
    }
  }
  return best;
}

/** De Casteljau's construction. */
function pointOn(curve, share) {
  if (curve.length === 1) return curve[0];
  const inner = curve.slice(1).map((point, at) => between(curve[at], point, share));
  return pointOn(inner, share);
}
