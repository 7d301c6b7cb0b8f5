import { unpacked } from "./numbers.js";

const OVERHANG = 4; // cells by which a wall may stray from its patch

function widened({ left, top, right, bottom }, by = OVERHANG) {
  return { left: left - by, top: top - by, right: right + by, bottom: bottom + by };
}

/** Walls, stones or a trail, as in scene/shapes.py. Each patch is traced when it is first seen. */
export class Layer {
  #traced = new Map();

  /** With no `arms`, it starts empty, with a node for each cell. */
  constructor(data, grid) {
    Object.assign(this, data, { grid });
    this.arms = data.arms ? unpacked(data.arms) : new Uint8Array(grid.arms.length);
    this.tones = data.tones && unpacked(data.tones);
  }

  set(node, arms) {
    this.arms[node] = arms;
    this.#traced.delete(this.patchOf(node));
  }

  /** Tiles are widened by `seam`, so that no paper shows between them. */
  paint(pen, box, seam = 0) {
    const isTiled = this.form === "tile";
    pen.save();
    pen.globalAlpha *= this.opacity;
    pen.lineWidth = isTiled ? seam : this.width;
    pen.lineCap = this.form === "square" ? "square" : "round";
    pen.lineJoin = "round";
    for (const patch of this.patchesIn(widened(box))) {
      if (!this.#traced.has(patch)) this.#traced.set(patch, this.#pathsOf(patch));
      for (const [tone, path] of this.#traced.get(patch)) {
        pen.fillStyle = pen.strokeStyle = this.colors[tone];
        if (isTiled) pen.fill(path);
        if (seam || !isTiled) pen.stroke(path);
      }
    }
    pen.restore();
  }

  /** A path for each tone. */
  #pathsOf(patch) {
    const paths = new Map();
    for (const node of this.nodesOf(patch)) {
      if (!this.arms[node]) continue;
      const tone = this.tones?.[node] ?? 0;
      if (!paths.has(tone)) paths.set(tone, new Path2D());
      this.trace(paths.get(tone), node);
    }
    return paths;
  }
}
