import { angle, unpacked } from "./numbers.js";

/** The arms of a square. On any grid, a turn is the number of an arm's bit. */
export const [EAST, SOUTH, WEST, NORTH, DOT] = [1, 2, 4, 8, 16];
export const QUARTER_TURN = Math.PI / 2;

/** Where the cells lie, and which are joined, as in model/mesh.py. Lengths are cells. */
export class Grid {
  constructor(game) {
    this.columns = game.columns;
    this.stride = game.stride;
    this.steps = unpacked(game.steps, Int32Array);
    this.arms = unpacked(game.arms);
    this.stones = game.stones && unpacked(game.stones);
    this.centres = game.centres && unpacked(game.centres, Float32Array);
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
    return this.steps.indexOf(to - from, from * this.stride) - from * this.stride;
  }

  /** As an angle. Squares keep their four directions, however they are bent. */
  heading(from, to) {
    if (!this.stride) return QUARTER_TURN * this.turn(from, to);
    return angle(this.centre(from), this.centre(to));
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

  centre(cell) {
    if (this.centres) return { x: this.centres[2 * cell], y: this.centres[2 * cell + 1] };
    return { x: (cell % this.columns) + 0.5, y: Math.floor(cell / this.columns) + 0.5 };
  }
}
