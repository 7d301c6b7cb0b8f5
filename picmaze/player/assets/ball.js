import { disc } from "./shapes.js";

/** The ball's radius, as a share of a passage's width. */
const RADIUS = 0.38;
/** The radius of the white rim round it, as a share of its own. */
const HALO = 1.12;
/** Pixels of radius. A smaller ball has no face or arrows, but a ring that shows where it is. */
const LEAST_WITH_A_FACE = 5;
/** Pixels. That ring's radius, and the width of its line. */
const BEACON = { radius: 13, width: 3 };
/** These are shares of the ball's radius. */
const EYE = { apart: 0.36, up: 0.16, radius: 0.27, pupil: 0.15, glance: 0.1 };
const SMILE = { down: 0.18, radius: 0.38, width: 0.13 };

/** A ball with a face, which looks where it is going. In a scene, a `Hero` takes its place. */
export class Ball {
  /** Cells a second, as it rolls to the next choice. */
  speed = 22;
  /** Cells. How far from it its arrows are, and their length. */
  arrowsOut = 0.62;
  arrowSize = 0.13;

  constructor(game, walk, motion) {
    this.walk = walk;
    this.motion = motion;
    this.color = game.colors.ball;
    this.radius = RADIUS * game.passage;
  }

  get place() {
    return this.motion.place;
  }

  /** Returns whether it has more to do. A ball does nothing but follow its motion. */
  advance() {
    return false;
  }

  /** `scale` is the pixels to a cell. */
  isLargeEnoughForArrows(scale) {
    return this.radius * scale >= LEAST_WITH_A_FACE;
  }

  paint(pen, scale) {
    if (this.walk.isSolved) return; // it would hide a part of the picture
    const { place, radius } = this;
    disc(pen, place.x, place.y, HALO * radius, "#fff");
    disc(pen, place.x, place.y, radius, this.color);
    if (this.isLargeEnoughForArrows(scale)) this.#paintFace(pen);
    else this.#paintBeacon(pen, scale);
  }

  #paintBeacon(pen, scale) {
    pen.strokeStyle = this.color;
    pen.lineWidth = BEACON.width / scale;
    pen.beginPath();
    pen.arc(this.place.x, this.place.y, BEACON.radius / scale, 0, 2 * Math.PI);
    pen.stroke();
  }

  #paintFace(pen) {
    const glanceAcross = Math.cos(this.motion.heading) * EYE.glance;
    const glanceDown = Math.sin(this.motion.heading) * EYE.glance;
    pen.save();
    pen.translate(this.place.x, this.place.y);
    pen.scale(this.radius, this.radius);
    for (const x of [-EYE.apart, EYE.apart]) {
      disc(pen, x, -EYE.up, EYE.radius, "#fff");
      disc(pen, x + glanceAcross, glanceDown - EYE.up, EYE.pupil, "#1f2430");
    }
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: SMILE.width, lineCap: "round" });
    pen.beginPath();
    pen.arc(0, SMILE.down, SMILE.radius, 0.22 * Math.PI, 0.78 * Math.PI);
    pen.stroke();
    pen.restore();
  }
}
