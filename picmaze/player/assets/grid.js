import { unpacked } from "./numbers.js";

/** The arms of a cell. A turn is the number of an arm's bit. */
export const [EAST, SOUTH, WEST, NORTH, DOT] = [1, 2, 4, 8, 16];

/** Where the cells lie, and which are joined. Lengths are cells. */
class SquareGrid {
  constructor(game) {
    this.columns = game.columns;
    this.rows = game.rows;
    this.steps = [1, game.columns, -1, -game.columns];
    this.arms = unpacked(game.arms);
    this.stones = game.stones && unpacked(game.stones);
  }

  exits(cell) {
    const open = this.steps.filter((_, turn) => (this.arms[cell] >> turn) & 1);
    return open.map((step) => cell + step);
  }

  turn(from, to) {
    return this.steps.indexOf(to - from);
  }

  /** The cells that a string of turns visits, with the first. */
  follow(first, turns) {
    const cells = [first];
    for (const turn of turns) cells.push(cells.at(-1) + this.steps[turn]);
    return cells;
  }

  hasStone(cell) {
    return Boolean(this.stones?.[cell]);
  }

  centre(cell) {
    return { x: (cell % this.columns) + 0.5, y: Math.floor(cell / this.columns) + 0.5 };
  }

  outline(path, column, row) {
    path.rect(column, row, 1, 1);
  }
}

/** Posts and sides are numbered as in mesh.py. */
class CurvedGrid extends SquareGrid {
  isCurved = true;

  constructor(game) {
    super(game);
    this.unit = 1 / game.mesh.steps;
    this.posts = unpacked(game.mesh.posts, Int16Array);
    this.centres = unpacked(game.mesh.centres, Int16Array);
    this.handles = unpacked(game.mesh.handles, Int8Array);
  }

  centre(cell) {
    return this.#moved(cell % this.columns, Math.floor(cell / this.columns), this.centres, cell);
  }

  /** The four points of the curve that runs east from a post. */
  level(column, row) {
    const side = row * this.columns + column;
    return this.#curve(side, this.#post(column, row), this.#post(column + 1, row));
  }

  /** And of the one that runs south. */
  upright(column, row) {
    const side = (this.rows + 1) * this.columns + row * (this.columns + 1) + column;
    return this.#curve(side, this.#post(column, row), this.#post(column, row + 1));
  }

  /** The curves round a cell, clockwise, in the order of its arms. */
  sides(column, row) {
    return [
      this.upright(column + 1, row),
      this.level(column, row + 1).reverse(),
      this.upright(column, row).reverse(),
      this.level(column, row),
    ];
  }

  outline(path, column, row) {
    const sides = this.sides(column, row);
    path.moveTo(sides[0][0].x, sides[0][0].y);
    for (const side of sides) curveAlong(path, side);
  }

  #post(column, row) {
    return this.#moved(column, row, this.posts, row * (this.columns + 1) + column);
  }

  #curve(side, one, other) {
    const first = this.#moved(one.x, one.y, this.handles, 2 * side);
    return [one, first, this.#moved(other.x, other.y, this.handles, 2 * side + 1), other];
  }

  #moved(x, y, pairs, at) {
    return { x: x + pairs[2 * at] * this.unit, y: y + pairs[2 * at + 1] * this.unit };
  }
}

export function curveAlong(path, [, first, second, end]) {
  path.bezierCurveTo(first.x, first.y, second.x, second.y, end.x, end.y);
}

export const gridOf = (game) => (game.mesh ? new CurvedGrid(game) : new SquareGrid(game));
