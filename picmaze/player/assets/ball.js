import { prefersStillness } from "./dom.js";
import { angle, between, distance } from "./numbers.js";
import { arrow, disc } from "./shapes.js";

const BALL_SHARE = 0.38; // its radius, of a passage's width
const HALO = 1.12; // of its radius
const EASE_MS = 35;
const FARTHEST_EASED = 1.5; // cells: from further off, it would seem to pass through walls
const LEAST_WITH_A_FACE = 5; // pixels of radius
const BEACON = 13; // pixels: the ring that shows where a smaller ball is
const EYE = { apart: 0.36, up: 0.16, radius: 0.27, pupil: 0.15, glance: 0.1 }; // of its radius
const ARROW = { out: 0.62, size: 0.13, width: 0.11 }; // cells

/** A ball with a face, which looks where it is going, and an arrow for each way on. */
export class Ball {
  #gaze = 0;

  constructor(game, walk) {
    this.walk = walk;
    this.colors = game.colors;
    this.radius = BALL_SHARE * game.passage;
    this.place = this.home = walk.grid.centre(walk.cell);
  }

  /** Returns whether it is still on its way. */
  advance(milliseconds) {
    const home = this.walk.grid.centre(this.walk.cell);
    this.home = home;
    const gap = distance(this.place, home);
    if (gap > 0) this.#gaze = angle(this.place, home);
    const isEased = gap > 0.01 && gap < FARTHEST_EASED && !prefersStillness();
    this.place = isEased ? between(this.place, home, 1 - Math.exp(-milliseconds / EASE_MS)) : home;
    return isEased;
  }

  paint(pen, scale) {
    const { place, radius, colors } = this;
    const isClose = this.radius * scale >= LEAST_WITH_A_FACE;
    if (isClose) for (const cell of this.walk.waysOn()) this.#paintArrow(pen, cell);
    else this.#paintBeacon(pen, scale);
    disc(pen, place.x, place.y, HALO * radius, "#fff");
    disc(pen, place.x, place.y, radius, colors.ball);
    if (isClose) this.#paintFace(pen);
  }

  #paintBeacon(pen, scale) {
    pen.beginPath();
    pen.arc(this.place.x, this.place.y, BEACON / scale, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: this.colors.ball, lineWidth: 3 / scale });
    pen.stroke();
  }

  #paintFace(pen) {
    const [across, down] = [Math.cos(this.#gaze) * EYE.glance, Math.sin(this.#gaze) * EYE.glance];
    pen.save();
    pen.translate(this.place.x, this.place.y);
    pen.scale(this.radius, this.radius);
    for (const x of [-EYE.apart, EYE.apart]) {
      disc(pen, x, -EYE.up, EYE.radius, "#fff");
      disc(pen, x + across, down - EYE.up, EYE.pupil, "#1f2430");
    }
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 0.13, lineCap: "round" });
    pen.beginPath();
    pen.arc(0, 0.18, 0.38, 0.22 * Math.PI, 0.78 * Math.PI);
    pen.stroke();
    pen.restore();
  }

  #paintArrow(pen, cell) {
    const there = this.walk.grid.centre(cell);
    const share = ARROW.out / distance(this.home, there);
    arrow(pen, this.home, there, { ...ARROW, share, color: this.colors.ball });
  }
}
