import { curveAlong, DOT, EAST, NORTH, SOUTH, WEST } from "./grid.js";
import { clamp, unpacked } from "./numbers.js";

const PATCH = 16; // nodes a side
const OVERHANG = 4; // cells by which a curved wall may stray from its patch
const DOT_LENGTH = 0.001; // a canvas draws no line of no length
const BENDS = [EAST | SOUTH, WEST | SOUTH, EAST | NORTH, WEST | NORTH];

/** Walls, stones or a trail, as in scene/shapes.py. Each patch is traced when it is first seen. */
export class Lattice {
  #patches = new Map();

  constructor(data, grid) {
    Object.assign(this, data, { grid });
    this.arms = data.arms ? unpacked(data.arms) : new Uint8Array(grid.arms.length);
    this.tones = data.tones && unpacked(data.tones);
    this.rows = this.arms.length / this.columns;
  }

  set(node, arms) {
    this.arms[node] = arms;
    const [column, row] = [node % this.columns, Math.floor(node / this.columns)];
    this.#patches.delete(node - (column % PATCH) - (row % PATCH) * this.columns);
  }

  /** Tiles are widened by `seam`, so that no paper shows between them. */
  paint(pen, box, seam = 0) {
    const isTiled = this.form === "tile";
    pen.save();
    pen.globalAlpha *= this.opacity;
    pen.lineWidth = isTiled ? seam : this.width;
    pen.lineCap = this.form === "square" ? "square" : "round";
    pen.lineJoin = "round";
    for (const patch of this.#patchesIn(box)) {
      for (const [tone, path] of patch) {
        pen.fillStyle = pen.strokeStyle = this.colors[tone];
        if (isTiled) pen.fill(path);
        if (seam || !isTiled) pen.stroke(path);
      }
    }
    pen.restore();
  }

  *#patchesIn({ left, top, right, bottom }) {
    const first = (at, count) => PATCH * Math.floor(clamp(at - OVERHANG, 0, count) / PATCH);
    const [lastX, lastY] = [right + OVERHANG, bottom + OVERHANG];
    for (let y = first(top, this.rows); y < Math.min(this.rows, lastY); y += PATCH) {
      for (let x = first(left, this.columns); x < Math.min(this.columns, lastX); x += PATCH) {
        const corner = y * this.columns + x;
        if (!this.#patches.has(corner)) this.#patches.set(corner, this.#patch(x, y));
        yield this.#patches.get(corner);
      }
    }
  }

  /** A path for each tone. */
  #patch(left, top) {
    const paths = new Map();
    for (let row = top; row < Math.min(this.rows, top + PATCH); row++) {
      for (let column = left; column < Math.min(this.columns, left + PATCH); column++) {
        const node = row * this.columns + column;
        if (!this.arms[node]) continue;
        const tone = this.tones?.[node] ?? 0;
        if (!paths.has(tone)) paths.set(tone, new Path2D());
        this.#trace(paths.get(tone), node, column, row);
      }
    }
    return paths;
  }

  #trace(path, node, column, row) {
    const { grid, origin } = this;
    const arms = this.arms[node];
    if (this.form === "tile") grid.outline(path, column, row);
    else if (arms === DOT) traceDot(path, grid.centre(node));
    else if (grid.isCurved) traceCurves(path, grid, arms, column, row);
    else if (this.form === "round" && BENDS.includes(arms)) {
      traceBend(path, arms, origin[0] + column, origin[1] + row);
    } else traceBars(path, arms, origin[0] + column, origin[1] + row);
  }
}

function traceDot(path, { x, y }) {
  path.moveTo(x, y);
  path.lineTo(x + DOT_LENGTH, y);
}

function traceCurves(path, grid, arms, column, row) {
  const curves = [];
  if (arms & EAST) curves.push(grid.level(column, row));
  if (arms & SOUTH) curves.push(grid.upright(column, row));
  for (const curve of curves) {
    path.moveTo(curve[0].x, curve[0].y);
    curveAlong(path, curve);
  }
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
