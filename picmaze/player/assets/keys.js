// Every way out of a cell has a key of its own, which is the same each time.
//
// Each way gets the arrow key that points most nearly along it, as far as the four go round. On
// hexagons, say, two ways may both lead to the right. One is then Right, and the other Up or Down.
// A way that is left with no arrow key gets a digit.
import { angle, angleBetween, QUARTER_TURN } from "./numbers.js";

/** Clockwise, from a heading of 0. */
export const ARROW_KEYS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"];

/** Radians. A key is never given to a way that is further than this from its direction. */
const FURTHEST_OFF = 0.95 * QUARTER_TURN;
/** Radians. A key that no way has still takes one that is as near as this. */
const NEAR_ENOUGH = 0.7 * QUARTER_TURN;
/** Radians. A key that is as near as this to its way needs no label. */
const OBVIOUS = 0.4 * QUARTER_TURN;
/** A key costs the square of its angle from its way. A digit costs more than any arrow key. */
const DIGIT_COST = Math.PI ** 2;
/** The way back is taken less often, so its cost counts for only this share. */
const BACK_WEIGHT = 0.5;
/** Cells. A way's direction is that of the point this far along it. */
const SIGHT = 0.62;

const angleOff = (key, heading) => angleBetween(QUARTER_TURN * ARROW_KEYS.indexOf(key), heading);

/** The ways out of a cell. Each has the `cell` beyond, a `heading`, a `key`, and `isObvious`. */
export function waysOut(grid, from) {
  const ways = grid.exits(from).map((cell) => ({
    cell,
    heading: angle(grid.place(from), grid.outAlong(from, cell, SIGHT)),
    weight: grid.leadsBack(from, cell) ? BACK_WEIGHT : 1,
  }));
  const { keys } = cheapestKeys(ways, ARROW_KEYS);
  let digit = 0;
  return ways.map(({ cell, heading }, at) => {
    const key = keys[at];
    if (key) return { cell, heading, key, isObvious: angleOff(key, heading) < OBVIOUS };
    digit += 1;
    return { cell, heading, key: String(digit), isObvious: false };
  });
}

/** The neighbour that a key leads to, if any. */
export function cellForKey(grid, from, key) {
  const ways = waysOut(grid, from);
  const own = ways.find((way) => way.key === key);
  if (own || !ARROW_KEYS.includes(key)) return own?.cell;
  const off = (way) => angleOff(key, way.heading);
  const [nearest] = ways.sort((one, other) => off(one) - off(other));
  return off(nearest) < NEAR_ENOUGH ? nearest.cell : undefined;
}

/** Tries every way to share out the free keys. Returns the `cost`, and a key or null for each. */
function cheapestKeys([way, ...otherWays], freeKeys) {
  if (!way) return { cost: 0, keys: [] };
  const usable = freeKeys.filter((key) => angleOff(key, way.heading) < FURTHEST_OFF);
  let best = { cost: Infinity };
  for (const key of [...usable, null]) {
    const stillFree = freeKeys.filter((each) => each !== key);
    const rest = cheapestKeys(otherWays, stillFree);
    const ownCost = key ? angleOff(key, way.heading) ** 2 : DIGIT_COST;
    const cost = rest.cost + way.weight * ownCost;
    if (cost < best.cost) best = { cost, keys: [key, ...rest.keys] };
  }
  return best;
}
