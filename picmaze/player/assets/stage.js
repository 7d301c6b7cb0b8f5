import { arrowsRound, paintArrow } from "./arrows.js";
import { Ball } from "./ball.js";
import { Camera } from "./camera.js";
import { element, prefersStillness } from "./dom.js";
import { Hero } from "./hero.js";
import { Minimap } from "./minimap.js";
import { Motion } from "./motion.js";
import { Painter } from "./painter.js";

/** The time in which the answer's colours take over from the trail's. */
const REVEAL_MS = 900;
/** After this long with no motion, the view counts as still, and is painted in full. */
const REST_MS = 160;
const FIRST_FRAME_MS = 16;
/** The opacity of a ball that is under a bridge. */
const UNDER_A_BRIDGE = 0.4;

/** Everything that is seen of one maze. It paints frames only while something moves. */
export class Stage {
  /** The cells that are marked as the way to go. */
  hint = [];
  /** Whether the arrows show their keys. They do once a key has been used. */
  showsKeys = false;
  revealed = 0;
  #frame = null;
  #lastTime = null;
  #rest = null;
  #isClosed = false;

  /** `beforeFrame(milliseconds)` moves the ball, and returns whether there is more to come. */
  constructor(game, walk, beforeFrame) {
    const repaint = () => this.refresh();
    this.game = game;
    this.walk = walk;
    this.beforeFrame = beforeFrame;
    this.camera = new Camera(game);
    this.motion = new Motion(walk);
    this.ball = game.hero
      ? new Hero(game, walk, this.motion, repaint)
      : new Ball(game, walk, this.motion);
    this.painter = new Painter(element("maze"), game, walk, repaint);
    this.minimap = new Minimap(element("minimap"), game, walk.grid, this.painter.poster);
  }

  get isAtRest() {
    return this.#frame === null && this.#rest === null;
  }

  /** One for each way out of the ball's cell. The trail or a hint may stand in for one. */
  get arrows() {
    return arrowsRound(this.walk, this.ball.arrowsOut);
  }

  refresh() {
    if (this.#isClosed) return;
    clearTimeout(this.#rest);
    this.#rest = null;
    this.#frame ??= requestAnimationFrame((time) => this.#advance(time));
  }

  close() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#rest);
    this.#isClosed = true;
  }

  #advance(time) {
    const milliseconds = this.#lastTime === null ? FIRST_FRAME_MS : time - this.#lastTime;
    const goesOn = [
      this.beforeFrame(milliseconds),
      this.motion.advance(milliseconds),
      this.ball.advance(milliseconds),
      this.camera.advance(milliseconds),
      this.#reveal(milliseconds),
    ].some(Boolean);
    this.#paint({ isMoving: true });
    this.#frame = null;
    this.#lastTime = goesOn ? time : null;
    if (goesOn) this.refresh();
    else this.#rest = setTimeout(() => this.#paint({ isMoving: false }), REST_MS);
  }

  /** Returns whether there is more to reveal. */
  #reveal(milliseconds) {
    const more = prefersStillness() ? 1 : milliseconds / REVEAL_MS;
    this.revealed = this.walk.isSolved ? Math.min(1, this.revealed + more) : 0;
    return this.walk.isSolved && this.revealed < 1;
  }

  #paint({ isMoving }) {
    const { walk, camera, painter, minimap, revealed, hint } = this;
    for (const cell of walk.changed) {
      const arms = walk.armsAt(cell);
      painter.trail.set(cell, arms);
      minimap.set(cell, arms > 0);
    }
    walk.changed.clear();
    painter.paint(camera, { isMoving, revealed, hint });
    this.#paintBall(painter.pen);
    this.#paintArrows(painter.pen);
    minimap.paint(camera, this.ball.place);
    const isWhole = String(camera.showsWhole);
    if (element("overview").ariaPressed !== isWhole) element("overview").ariaPressed = isWhole;
    this.#rest = null;
  }

  #paintBall(pen) {
    pen.globalAlpha = this.walk.grid.isUnderABridge(this.motion.cell) ? UNDER_A_BRIDGE : 1;
    this.ball.paint(pen, this.camera.scale);
    pen.globalAlpha = 1;
  }

  #paintArrows(pen) {
    const { walk, showsKeys } = this;
    if (walk.isSolved || !this.ball.isLargeEnoughForArrows(this.camera.scale)) return;
    const style = { color: this.game.colors.ball, size: this.ball.arrowSize, showsKeys };
    for (const arrow of this.arrows) {
      const isMarkedAlready = walk.has(arrow.cell) || arrow.cell === this.hint[0];
      const needsItsKey = showsKeys && !arrow.isObvious;
      if (needsItsKey || !isMarkedAlready) paintArrow(pen, arrow, style);
    }
  }
}
