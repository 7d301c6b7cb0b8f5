import { between, clamp, distance } from "./numbers.js";

/** Pixels by which a finger may miss its corridor. */
const FINGERTIP = 16;
/** The bounds of that, in cells. */
const LEAST_SLACK = 0.95;
const MOST_SLACK = 4;
/** The steps that the ball will go out of the finger's way, to catch up with it. */
const LEAP = 4;
/** Cells. For each step that it takes, the ball must get this much nearer to the finger. */
const RELUCTANCE = 0.05;
const MOST_RELUCTANCE = 0.6;

/**
 * One drag of the ball. A fingertip may cover several corridors, so every cell that the finger
 * could have walked to is kept in mind, and the ball goes to the nearest.
 */
export class Drag {
  /** For each cell that has been reached, the one before it on the way from the start. */
  #before = new Map();

  constructor(walk, finger) {
    this.walk = walk;
    this.finger = finger;
    this.ball = walk.cell;
    this.possible = [walk.cell];
  }

  /** The finger's place is in cells, and `scale` is the pixels to a cell. */
  moveTo(finger, scale) {
    // A key or a button may have moved the ball meanwhile.
    if (this.walk.cell !== this.ball) this.possible = [this.walk.cell];
    const slack = clamp(FINGERTIP / scale, LEAST_SLACK, MOST_SLACK);
    const strides = Math.ceil((2 * distance(this.finger, finger)) / slack);
    for (let stride = 1; stride <= strides && !this.walk.isSolved; stride++) {
      this.#follow(between(this.finger, finger, stride / strides), slack);
    }
    this.finger = finger;
    this.ball = this.walk.cell;
  }

  #follow(finger, slack) {
    const gap = (cell) => distance(this.walk.grid.place(cell), finger);
    const isNear = (cell) => gap(cell) <= slack;
    const reached = this.#spread(isNear);
    const near = reached.filter(isNear);
    let best = { cost: Infinity };
    for (const cell of near.length ? near : reached) {
      if (gap(cell) >= best.cost) continue;
      const way = this.#wayTo(cell);
      const cost = gap(cell) + Math.min(MOST_RELUCTANCE, RELUCTANCE * way.length);
      if (cost < best.cost) best = { cost, way };
    }
    for (const cell of best.way) this.walk.enter(cell);
    this.possible = near.length ? near : [this.walk.cell];
  }

  /** The cells that are joined to the possible ones, without straying far from the finger. */
  #spread(isNear) {
    const strayed = new Map(this.possible.map((cell) => [cell, 0]));
    for (const [cell, steps] of strayed) {
      const before = this.#cellBefore(cell);
      for (const next of this.walk.grid.exits(cell)) {
        if (strayed.has(next) || (steps >= LEAP && !isNear(next))) continue;
        if (next !== before) this.#before.set(next, cell);
        // In a large cell the finger may take any line, so the way across it counts for nothing.
        const more = this.walk.grid.isOnADetour(next) ? 0 : 1;
        strayed.set(next, isNear(next) ? 0 : steps + more);
      }
    }
    return [...strayed.keys()];
  }

  #cellBefore(cell) {
    if (this.walk.has(cell)) this.#before.set(cell, this.walk.before(cell));
    return this.#before.get(cell);
  }

  #wayTo(end) {
    const onward = [];
    let cell = end;
    for (; !this.walk.has(cell); cell = this.#before.get(cell)) onward.push(cell);
    return this.walk.backTo(cell).concat(onward.reverse());
  }
}
