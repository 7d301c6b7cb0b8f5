import { DOT, EAST, NORTH, SOUTH, WEST } from "./grid.js";
import { Layer } from "./layer.js";
import { clamp } from "./numbers.js";

const PATCH = 16; // nodes a side
const DOT_LENGTH = 0.001; // a canvas draws no line of no length
const BENDS = [EAST | SOUTH, WEST | SOUTH, EAST | NORTH, WEST | NORTH];

/** A layer on squares. A patch goes by its top left node. */
export class Lattice extends Layer {
  get rows() {
    return this.arms.length / this.columns;
  }

  patchOf(node) {
    const [column, row] = this.#placeOf(node);
    return node - (column % PATCH) - (row % PATCH) * this.columns;
  }

  *patchesIn({ left, top, right, bottom }) {
    const first = (at, count) => PATCH * Math.floor(clamp(at, 0, count) / PATCH);
    for (let y = first(top, this.rows); y < Math.min(this.rows, bottom); y += PATCH) {
      for (let x = first(left, this.columns); x < Math.min(this.columns, right); x += PATCH) {
        yield y * this.columns + x;
      }
    }
  }

  *nodesOf(patch) {
    const [left, top] = this.#placeOf(patch);
    for (let row = top; row < Math.min(this.rows, top + PATCH); row++) {
      for (let column = left; column < Math.min(this.columns, left + PATCH); column++) {
        yield row * this.columns + column;
      }
    }
  }

  trace(path, node) {
    const arms = this.arms[node];
    const [x, y] = this.#placeOf(node).map((at, axis) => at + this.origin[axis]);
    if (this.form === "tile") path.rect(x - 0.5, y - 0.5, 1, 1);
    else if (arms === DOT) traceDot(path, x, y);
    else if (this.form === "round" && BENDS.includes(arms)) traceBend(path, arms, x, y);
    else traceBars(path, arms, x, y);
  }

  #placeOf(node) {
    return [node % this.columns, Math.floor(node / this.columns)];
  }
}

function traceDot(path, x, y) {
  path.moveTo(x, y);
  path.lineTo(x + DOT_LENGTH, y);
}

function traceBend(path, arms, x, y) {
  path.moveTo(x + (arms & EAST ? 0.5 : -0.5), y);
  path.arcTo(x, y, x, y + (arms & SOUTH ? 0.5 : -0.5), 0.5);
}

function traceBars(path, arms, x, y) {
  const reach = (arm) => (arms & arm ? 0.5 : 0);
  if (arms & (EAST | WEST)) {
    path.moveTo(x - reach(WEST), y);
    path.lineTo(x + reach(EAST), y);
  }
  if (arms & (NORTH | SOUTH)) {
    path.moveTo(x, y - reach(NORTH));
    path.lineTo(x, y + reach(SOUTH));
  }
}
