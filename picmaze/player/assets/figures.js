import { Layer } from "./layer.js";
import { unpacked } from "./numbers.js";

const PATCH = 16; // cells a side

/** A layer on any mesh: a node is one curve or, with `sides`, an area that curves part. */
export class Figures extends Layer {
  #patches = new Map();
  #patchOfNode = [];
  /** For each node, its curves. A complement (~) is one that is followed backwards. */
  #curvesOf = [];

  constructor(data, grid) {
    super(data, grid);
    this.curves = unpacked(data.curves, Float32Array);
    const sides = data.sides && unpacked(data.sides, Int32Array);
    for (let curve = 0; curve < this.curves.length / 2 / this.points; curve++) {
      if (sides) this.#file(sides[2 * curve], ~curve);
      this.#file(sides ? sides[2 * curve + 1] : curve, curve);
    }
  }

  patchOf(node) {
    return this.#patchOfNode[node];
  }

  nodesOf(patch) {
    return patch.nodes;
  }

  patchesIn({ left, top, right, bottom }) {
    const isSeen = (it) => it.left < right && it.right > left && it.top < bottom && it.bottom > top;
    return [...this.#patches.values()].filter(isSeen);
  }

  /** An area is a fan of wedges from one point, so its curves may come in any order. */
  trace(path, node) {
    const [apex] = this.#pointsOf(this.#curvesOf[node][0]);
    for (const curve of this.#curvesOf[node]) {
      const [first, ...rest] = this.#pointsOf(curve);
      path.moveTo(...first);
      if (rest.length > 1) path.bezierCurveTo(...rest.flat());
      else path.lineTo(...rest[0]);
      if (this.sides) path.lineTo(...apex);
    }
  }

  #pointsOf(curve) {
    const first = 2 * this.points * (curve < 0 ? ~curve : curve);
    const point = (_, at) =>
      this.origin.map((shift, axis) => shift + this.curves[first + 2 * at + axis]);
    const points = Array.from({ length: this.points }, point);
    return curve < 0 ? points.reverse() : points;
  }

  #file(node, curve) {
    if (node < 0) return;
    const first = 2 * this.points * (curve < 0 ? ~curve : curve);
    const [x, y] = [this.curves[first], this.curves[first + 1]];
    if (!this.#curvesOf[node]) {
      const key = `${Math.floor(x / PATCH)} ${Math.floor(y / PATCH)}`;
      if (!this.#patches.has(key))
        this.#patches.set(key, { nodes: [], left: x, top: y, right: x, bottom: y });
      this.#patchOfNode[node] = this.#patches.get(key);
      this.#patchOfNode[node].nodes.push(node);
      this.#curvesOf[node] = [];
    }
    this.#curvesOf[node].push(curve);
    const patch = this.#patchOfNode[node];
    [patch.left, patch.right] = [Math.min(patch.left, x), Math.max(patch.right, x)];
    [patch.top, patch.bottom] = [Math.min(patch.top, y), Math.max(patch.bottom, y)];
  }
}
