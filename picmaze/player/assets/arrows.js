// The arrows round the ball: one on each way out of its cell. What is drawn here is what is tapped.
import { ARROW_KEYS, waysOut } from "./keys.js";
import { arrow, keycap } from "./shapes.js";

const KEY_SIGNS = ["→", "↓", "←", "↑"];
/** These are multiples of an arrow's size. */
const LINE_WIDTH = 0.85;
const KEYCAP_SIDE = 3.5;

/** The ways out of the ball's cell (see `waysOut`), each with the `spot` of its arrow. */
export function arrowsRound({ grid, cell }, cellsOut) {
  return waysOut(grid, cell).map((way) => ({
    ...way,
    spot: grid.outAlong(cell, way.cell, cellsOut),
  }));
}

/** With `showsKeys`, a way whose key is not obvious is marked with that key instead. */
export function paintArrow(pen, { spot, key, isObvious }, { color, size, showsKeys }) {
  if (showsKeys && !isObvious) {
    const sign = KEY_SIGNS[ARROW_KEYS.indexOf(key)] ?? key;
    keycap(pen, spot, sign, { side: KEYCAP_SIDE * size, color });
  } else {
    arrow(pen, spot, { size, width: LINE_WIDTH * size, color });
  }
}
