import { Ball } from "./ball.js";
import { Camera } from "./camera.js";
import { element, prefersStillness } from "./dom.js";
import { Minimap } from "./minimap.js";
import { Painter } from "./painter.js";

const REVEAL_MS = 900;
const REST_MS = 160; // after which the view counts as still, and is painted in full
const FIRST_FRAME_MS = 16;

/** Everything that is seen of one maze. It paints frames only while something moves. */
export class Stage {
  /** The cells that are marked as the way to go. */
  hint = [];
  revealed = 0;
  #frame = null;
  #lastTime = null;
  #rest = null;

  /** `beforeFrame(milliseconds)` moves the ball, and returns whether there is more to come. */
  constructor(game, walk, beforeFrame) {
    Object.assign(this, { walk, beforeFrame });
    this.camera = new Camera(game);
    this.ball = new Ball(game, walk);
    this.minimap = new Minimap(element("minimap"), game, walk.grid);
    this.painter = new Painter(element("maze"), game, walk, () => this.refresh());
  }

  get isAtRest() {
    return this.#frame === null && this.#rest === null;
  }

  refresh() {
    clearTimeout(this.#rest);
    this.#rest = null;
    this.#frame ??= requestAnimationFrame((time) => this.#advance(time));
  }

  close() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#rest);
    this.painter.poster.onload = null;
  }

  #advance(time) {
    const milliseconds = this.#lastTime === null ? FIRST_FRAME_MS : time - this.#lastTime;
    const goesOn = [this.beforeFrame(milliseconds), this.ball.advance(milliseconds)];
    this.camera.advance(milliseconds);
    const fade = prefersStillness() ? 1 : milliseconds / REVEAL_MS;
    this.revealed = this.walk.isSolved ? Math.min(1, this.revealed + fade) : 0;
    goesOn.push(this.camera.target, this.walk.isSolved && this.revealed < 1);
    this.#paint(true);
    this.#frame = null;
    this.#lastTime = goesOn.some(Boolean) ? time : null;
    if (goesOn.some(Boolean)) this.refresh();
    else this.#rest = setTimeout(() => this.#paint(false), REST_MS);
  }

  #paint(isMoving) {
    const { walk, camera, painter, minimap, revealed, hint } = this;
    for (const cell of walk.changed) {
      const arms = walk.armsAt(cell);
      painter.trail.set(cell, arms);
      minimap.set(cell, arms > 0);
    }
    walk.changed.clear();
    painter.paint(camera, { isMoving, revealed, hint });
    if (!walk.isSolved) this.ball.paint(painter.pen, camera.scale);
    minimap.paint(camera, this.ball.place);
    const [overview, isWhole] = [element("overview"), String(camera.showsWhole)];
    if (overview.ariaPressed !== isWhole) overview.ariaPressed = isWhole;
    this.#rest = null;
  }
}
