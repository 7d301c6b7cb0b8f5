import { prefersStillness } from "./dom.js";
import { between, clamp, distance } from "./numbers.js";

/** The pixels to a cell at which a finger can play. Bent passages are narrower in places. */
const PLAYABLE = { squares: 32, bent: 44, roads: 26 };
const NEARLY = 0.7; // a maze that fits at this share of that is played whole
const CLOSEST = 110;
const CLOSE_MARGIN = 2.5; // cells that can be seen outside the maze, from close by
const SCENE_MARGIN = 0.3; // cells: a scene has no arrow or star outside it
const GLIDE_MS = 130; // for about two thirds of the way

/** Which part of the maze is on the board: the point in the middle, and the pixels to a cell. */
export class Camera {
  x = 0;
  y = 0;
  scale = PLAYABLE.squares;
  width = 1;
  height = 1;
  /** Where it is gliding to, if anywhere. */
  target = null;

  constructor({ poster, width, height, track, isRoads, hero }) {
    this.comfortable = track ? PLAYABLE.bent : PLAYABLE.squares;
    if (isRoads) this.comfortable = PLAYABLE.roads;
    this.mazeSize = [width, height];
    this.wholeSize = poster.box.slice(2);
    if (hero) this.wholeSize = [width + 2 * SCENE_MARGIN, height + 2 * SCENE_MARGIN];
  }

  get wholeScale() {
    return Math.min(this.width / this.wholeSize[0], this.height / this.wholeSize[1]);
  }

  get playableScale() {
    return this.wholeScale >= NEARLY * this.comfortable ? this.wholeScale : this.comfortable;
  }

  get showsWhole() {
    return (this.target ?? this).scale < 1.01 * this.wholeScale;
  }

  /** What can be seen, in cells. */
  get box() {
    const { x: left, y: top } = this.inMaze({ x: 0, y: 0 });
    const { x: right, y: bottom } = this.inMaze({ x: this.width, y: this.height });
    return { left, top, right, bottom };
  }

  onBoard({ x, y }) {
    return {
      x: (x - this.x) * this.scale + this.width / 2,
      y: (y - this.y) * this.scale + this.height / 2,
    };
  }

  inMaze({ x, y }) {
    return {
      x: (x - this.width / 2) / this.scale + this.x,
      y: (y - this.height / 2) / this.scale + this.y,
    };
  }

  resize(width, height) {
    const { x, y, scale } = this.target ?? this;
    const wasWhole = this.showsWhole;
    Object.assign(this, { width, height });
    this.jumpTo({ x, y }, wasWhole ? 0 : scale);
  }

  /** A scale of 0 shows the whole maze. */
  jumpTo(middle, scale) {
    Object.assign(this, this.#allowed(middle, scale), { target: null });
  }

  glideTo(middle, scale) {
    if (prefersStillness()) this.jumpTo(middle, scale);
    else this.target = this.#allowed(middle, scale);
  }

  /** What was at one point of the board moves to another, and grows by a factor. */
  pinch(from, to, factor) {
    const held = this.inMaze(from);
    this.scale = this.#allowed(this, this.scale * factor).scale;
    const slipped = this.inMaze(to);
    this.jumpTo({ x: this.x + held.x - slipped.x, y: this.y + held.y - slipped.y }, this.scale);
  }

  /** Keep a point clear of the edges, by this share of the board's shorter side. */
  follow(point, share) {
    const { x, y, scale } = this.target ?? this;
    const clear = share * Math.min(this.width, this.height);
    const [across, down] = [this.width, this.height].map((side) => (side / 2 - clear) / scale);
    const middle = {
      x: clamp(x, point.x - across, point.x + across),
      y: clamp(y, point.y - down, point.y + down),
    };
    if (distance(this.#allowed(middle, scale), { x, y }) > 0) this.glideTo(middle, scale);
  }

  /** Returns whether it is still gliding. */
  advance(milliseconds) {
    if (!this.target) return false;
    const { target } = this;
    const share = 1 - Math.exp(-milliseconds / GLIDE_MS);
    // Blending the width of the view, not the scale, keeps the path of a zoom straight.
    const scale = 1 / (1 / this.scale + (1 / target.scale - 1 / this.scale) * share);
    Object.assign(this, between(this, target, share), { scale });
    const isThere = distance(this, target) * scale + Math.abs(scale / target.scale - 1) * 200 < 1;
    if (isThere) this.jumpTo(target, target.scale);
    return !isThere;
  }

  #allowed({ x, y }, wanted) {
    const scale = clamp(wanted, this.wholeScale, Math.max(CLOSEST, this.wholeScale));
    const within = (at, cells, pixels, whole) => {
      const margin = Math.min(CLOSE_MARGIN, (whole - cells) / 2);
      const play = Math.max(0, cells / 2 + margin - pixels / scale / 2);
      return clamp(at, cells / 2 - play, cells / 2 + play);
    };
    return {
      x: within(x, this.mazeSize[0], this.width, this.wholeSize[0]),
      y: within(y, this.mazeSize[1], this.height, this.wholeSize[1]),
      scale,
    };
  }
}
