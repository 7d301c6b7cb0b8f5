import { DOT } from "./grid.js";

/** The way from the start to the ball. Going back takes it up again, and it passes no wall. */
export class Walk {
  /** The cells whose paint is out of date. */
  changed = new Set();
  /** For each cell, its index in the trail, or -1. */
  #places;
  #newSteps = [];

  constructor(game, grid) {
    this.grid = grid;
    this.goal = game.goal;
    this.trail = [game.start];
    this.#places = new Int32Array(grid.arms.length).fill(-1);
    this.#places[game.start] = 0;
    this.changed.add(game.start);
  }

  get cell() {
    return this.trail.at(-1);
  }

  get isSolved() {
    return this.cell === this.goal;
  }

  /** The whole trail, in a form that can be kept. */
  get turns() {
    const onward = this.trail.slice(1);
    return onward.map((cell, at) => this.grid.turn(this.trail[at], cell)).join("");
  }

  set turns(turns) {
    this.#newSteps = null;
    while (this.trail.length > 1) this.#retreat();
    for (const turn of turns) this.enter(this.grid.beyond(this.cell, turn));
  }

  has(cell) {
    return this.#places[cell] >= 0;
  }

  /** The cell that the trail comes from into one of its cells. */
  before(cell) {
    return this.trail[this.#places[cell] - 1];
  }

  /** The cells that lead back to one that is on the trail. */
  backTo(cell) {
    return this.trail.slice(this.#places[cell], -1).reverse();
  }

  /** The cells that it has stepped into since this was last asked; or null, if it has jumped. */
  takeNewSteps() {
    const steps = this.#newSteps;
    this.#newSteps = [];
    return steps;
  }

  /** Anything but a neighbour is ignored. */
  enter(cell) {
    if (this.isSolved || !this.grid.exits(this.cell).includes(cell)) return;
    this.#newSteps?.push(cell);
    if (this.has(cell)) {
      this.#retreat();
      return;
    }
    this.changed.add(this.cell).add(cell);
    this.#places[cell] = this.trail.length;
    this.trail.push(cell);
  }

  /** From a neighbour on, round any bends, to the next choice. */
  corridor(first) {
    if (!this.grid.exits(this.cell).includes(first)) return [];
    const way = [this.cell, first];
    while (this.grid.exits(way.at(-1)).length === 2) {
      if ([this.goal, this.trail[0]].includes(way.at(-1))) break;
      way.push(this.grid.exits(way.at(-1)).find((next) => next !== way.at(-2)));
    }
    return way.slice(1);
  }

  /** The arms that the trail's colour has in a cell. A stone takes none. */
  armsAt(cell) {
    const place = this.#places[cell];
    if (place < 0 || this.grid.hasStone(cell)) return 0;
    const beside = [this.trail[place - 1], this.trail[place + 1]];
    const joined = beside.filter((other) => other !== undefined && !this.grid.hasStone(other));
    return joined.reduce((arms, other) => arms | (1 << this.grid.turn(cell, other)), 0) || DOT;
  }

  #retreat() {
    const cell = this.trail.pop();
    this.#places[cell] = -1;
    this.changed.add(this.cell).add(cell);
  }
}
