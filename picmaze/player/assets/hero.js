// In a scene, the hero is the ball. It stands in its corner until the first move, shrinks to fit the
// road, faces the way that it goes, and jumps for joy at the goal. Lengths are widths of a road.
import { prefersStillness } from "./dom.js";
import { between } from "./numbers.js";

/** Its longer side on the road. It then reaches neither the next step nor the next road. */
const ON_THE_ROAD = 1.6;
/** The same at the goal. */
const AT_THE_GOAL = 2.5;
/** In this time, it does about two thirds of a change of size, or of leaving its corner. */
const EASE_MS = 110;
/** A change that has less than this left to go is over. */
const SETTLED = 0.005;
/** It turns round only once this share of its motion is sideways, so that it does not flicker. */
const LEAST_SIDEWAYS = 0.25;
/** Radians. How far it tips its nose on a road that runs straight up or down. */
const TILT = 0.25;
/** Its jumps at the goal. */
const JUMPS = { count: 3, height: 0.9, milliseconds: 420 };

/** It has the same methods as `Ball`. */
export class Hero {
  speed = 9;
  arrowsOut = 1.1;
  arrowSize = 0.2;
  /** "left" or "right". */
  facing;
  height;
  /** 0 in its corner, and 1 on the road. */
  #outing;
  /** Milliseconds since it reached the goal. */
  #rejoiced = 0;

  /** `onReady` is called once its picture can be painted. */
  constructor(game, walk, motion, onReady) {
    this.hero = game.hero;
    this.walk = walk;
    this.motion = motion;
    this.picture = Object.assign(new Image(), { onload: onReady, src: game.hero.address });
    this.facing = walk.grid.place(game.start).x < game.hero.home.x ? "left" : "right";
    this.height = this.#wantedHeight;
    this.#outing = this.#isAtHome ? 0 : 1;
  }

  get place() {
    return between(this.hero.home, this.motion.place, this.#outing);
  }

  get radius() {
    return this.height / 2;
  }

  advance(milliseconds) {
    const sideways = Math.cos(this.motion.heading);
    const isTurning = !this.#isAtHome && Math.abs(sideways) > LEAST_SIDEWAYS;
    if (isTurning) this.facing = sideways < 0 ? "left" : "right";

    const wantedOuting = this.#isAtHome ? 0 : 1;
    this.#outing = eased(this.#outing, wantedOuting, milliseconds);
    this.height = eased(this.height, this.#wantedHeight, milliseconds);
    this.#rejoiced = this.walk.isSolved ? this.#rejoiced + milliseconds : 0;
    return this.#outing !== wantedOuting || this.height !== this.#wantedHeight || this.#isJumping;
  }

  isLargeEnoughForArrows() {
    return true;
  }

  paint(pen) {
    if (!this.picture.complete) return;
    const { hero, place } = this;
    const width = this.height * (hero.aspect + 2 * hero.margin);
    const height = this.height * (1 + 2 * hero.margin);
    const isMirrored = this.#isAtHome ? hero.isMirroredAtHome : hero.isMirroredTo[this.facing];
    pen.save();
    pen.translate(place.x, place.y - this.#jumpHeight);
    pen.rotate(this.#tilt);
    if (isMirrored) pen.scale(-1, 1);
    pen.drawImage(this.picture, -width / 2, -height / 2, width, height);
    pen.restore();
  }

  get #isAtHome() {
    return this.walk.trail.length === 1;
  }

  get #wantedHeight() {
    if (this.#isAtHome) return this.hero.height;
    const longerSide = this.walk.isSolved ? AT_THE_GOAL : ON_THE_ROAD;
    return longerSide / Math.max(1, this.hero.aspect);
  }

  get #tilt() {
    if (this.walk.isSolved) return 0;
    const downwards = this.#outing * TILT * Math.sin(this.motion.heading);
    return this.facing === "right" ? downwards : -downwards;
  }

  get #isJumping() {
    const isInTime = this.#rejoiced < JUMPS.count * JUMPS.milliseconds;
    return this.walk.isSolved && isInTime && !prefersStillness();
  }

  get #jumpHeight() {
    if (!this.#isJumping) return 0;
    return JUMPS.height * Math.abs(Math.sin((Math.PI * this.#rejoiced) / JUMPS.milliseconds));
  }
}

/** A value that has gone for so long towards the wanted one. */
function eased(value, wanted, milliseconds) {
  const left = (value - wanted) * Math.exp(-milliseconds / EASE_MS);
  return prefersStillness() || Math.abs(left) < SETTLED ? wanted : wanted + left;
}
