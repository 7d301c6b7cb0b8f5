// Where the ball can rest, and the ways between. Lengths are cells.
//
// On straight squares it rests at the cells' centres. Any other maze comes with a track (see
// track.py), whose stops take the place of the cells here.
import { angle, between, clamp, distance, onCubic, unpacked } from "./numbers.js";

/** The arms of a square. On any grid, a turn is the number of an arm's bit. */
export const [EAST, SOUTH, WEST, NORTH, DOT] = [1, 2, 4, 8, 16];
/** On a track, this turn leads back towards the start. */
const BACK = 0;
/** A way's heading is measured across this share of it, on each side of a point. */
const SMALL_SHARE = 0.05;

export class Grid {
  constructor(game) {
    this.start = game.start;
    this.columns = game.columns;
    this.stride = game.stride;
    this.steps = unpacked(game.steps, Int32Array);
    this.arms = unpacked(game.arms);
    this.stones = game.stones && unpacked(game.stones);
    /** For each stop, the x and y of the four points of the cubic that leads to it. */
    this.ways = game.track && unpacked(game.track.ways, Float32Array);
    this.hidden = new Set(game.track?.hidden);
    this.cellCount = game.track?.cellCount ?? this.arms.length;
  }

  beyond(cell, turn) {
    return cell + this.steps[cell * this.stride + Number(turn)];
  }

  exits(cell) {
    const exits = [];
    for (let turn = 0; this.arms[cell] >> turn; turn++) {
      if ((this.arms[cell] >> turn) & 1) exits.push(this.beyond(cell, turn));
    }
    return exits;
  }

  turn(from, to) {
    const first = from * this.stride;
    return this.steps.indexOf(to - from, first) - first;
  }

  /** The cells that a string of turns visits, with the first. */
  follow(first, turns) {
    const cells = [first];
    for (const turn of turns) cells.push(this.beyond(cells.at(-1), turn));
    return cells;
  }

  hasStone(cell) {
    return Boolean(this.stones?.[cell]);
  }

  isUnderABridge(cell) {
    return this.hidden.has(cell);
  }

  /** Whether it is one of the further stops that lead across a large cell. */
  isOnADetour(cell) {
    return cell >= this.cellCount;
  }

  /** Whether a step along a track leads back towards the start. */
  leadsBack(from, to) {
    return Boolean(this.ways) && from !== this.start && this.beyond(from, BACK) === to;
  }

  /** Where the ball rests in a cell. */
  place(cell) {
    if (this.ways) return this.#wayTo(cell).at(-1);
    return { x: (cell % this.columns) + 0.5, y: Math.floor(cell / this.columns) + 0.5 };
  }

  /** The point that is a share of the way from a cell to its neighbour, and the `heading` there. */
  along(from, to, share) {
    const before = this.#pointAlong(from, to, clamp(share - SMALL_SHARE, 0, 1));
    const after = this.#pointAlong(from, to, clamp(share + SMALL_SHARE, 0, 1));
    return { ...this.#pointAlong(from, to, share), heading: angle(before, after) };
  }

  /** The same as `along`, for a point about this many cells out; or the way's end, if nearer. */
  outAlong(from, to, cells) {
    const length = distance(this.place(from), this.place(to));
    return this.along(from, to, Math.min(1, cells / length));
  }

  #pointAlong(from, to, share) {
    if (!this.ways) return between(this.place(from), this.place(to), share);
    if (this.leadsBack(from, to)) return onCubic(this.#wayTo(from), 1 - share);
    return onCubic(this.#wayTo(to), share);
  }

  #wayTo(cell) {
    const pointAt = (index) => ({ x: this.ways[2 * index], y: this.ways[2 * index + 1] });
    return [0, 1, 2, 3].map((point) => pointAt(4 * cell + point));
  }
}
