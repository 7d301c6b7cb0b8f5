import { prefersStillness } from "./dom.js";

/** In this time, the ball makes up about two thirds of the way that it is behind. */
const EASE_MS = 35;
/** Steps. From further behind than this, the ball jumps. */
const MOST_BEHIND = 12;
/** Steps. Nearer than this, it has arrived. */
const ARRIVED = 0.01;

/** Where the ball is seen to be. It runs after the walk, along the very ways that the walk took. */
export class Motion {
  /** Its x and y. */
  place;
  /** The direction in which it last moved, as an angle. */
  heading = 0;
  /** The cell that it is nearest to. */
  cell;
  /** The cells that it is passing, from the one that it has left to the walk's own. */
  #route;
  /** Steps. How far it is from the end of that route. */
  #behind = 0;

  constructor(walk) {
    this.walk = walk;
    this.#arrive();
  }

  /** Returns whether it is still on its way. */
  advance(milliseconds) {
    const steps = this.walk.takeNewSteps();
    const canRoll = steps !== null && this.#behind + steps.length <= MOST_BEHIND;
    if (!canRoll) {
      this.#arrive();
      return false;
    }
    this.#route.push(...steps);
    this.#behind += steps.length;
    if (!this.#behind) return false;
    this.#behind *= prefersStillness() ? 0 : Math.exp(-milliseconds / EASE_MS);
    if (this.#behind < ARRIVED) this.#behind = 0;
    this.#moveAlongRoute();
    return this.#behind > 0;
  }

  #moveAlongRoute() {
    const stepsLeft = Math.max(1, Math.ceil(this.#behind));
    this.#route = this.#route.slice(-1 - stepsLeft);
    const [from, to] = this.#route;
    const share = stepsLeft - this.#behind;
    this.place = this.walk.grid.along(from, to, share);
    this.heading = this.place.heading;
    this.cell = share < 0.5 ? from : to;
  }

  #arrive() {
    this.cell = this.walk.cell;
    this.place = this.walk.grid.place(this.cell);
    this.#route = [this.cell];
    this.#behind = 0;
  }
}
