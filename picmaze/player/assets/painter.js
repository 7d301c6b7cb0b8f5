import { Figures } from "./figures.js";
import { Lattice } from "./lattice.js";
import { Marks } from "./marks.js";
import { arrow, disc } from "./shapes.js";

/** With more cells than this in sight, the poster stands in for the walls. */
const MOST_TRACED = { moving: 5000, still: 60000 };
const MOST_DENSITY = 3; // of the screen's pixels to one of the page's
const CLOSE_SCALE = 10; // pixels to a cell
/** It is drawn for the last so many `steps`, through these `shares` of each. */
const THREAD = { width: 0.07, dashes: [0.01, 0.19], steps: 600, shares: [0, 0.5, 1] };
const HINT = { radius: 0.26, size: 0.11, width: 0.08 };

/** Paints the part of the maze that the camera sees. */
export class Painter {
  constructor(canvas, game, walk, onReady) {
    Object.assign(this, { canvas, game, walk, pen: canvas.getContext("2d") });
    const plain = { arms: null, tones: null, colors: [game.colors.trail] };
    const layer = (data) => new (data.curves ? Figures : Lattice)(data, walk.grid);
    this.trail = layer({ ...game.answer, ...plain });
    this.answer = layer(game.answer);
    this.under = game.under.map(layer);
    this.over = game.over.map(layer);
    this.poster = Object.assign(new Image(), { onload: onReady, src: game.poster.address });
    this.marks = new Marks(game.marks, onReady);
    this.farMarks = game.farMarks ? new Marks(game.farMarks, onReady) : this.marks;
  }

  /** `revealed` runs from 0 to 1, as the answer's colours take over from the trail's. */
  paint(camera, { isMoving, revealed, hint }) {
    const { box, scale } = camera;
    const { width, height } = this.game;
    const inSight = Math.min(width, box.right - box.left) * Math.min(height, box.bottom - box.top);
    const density = this.#begin(camera);
    if (inSight > (isMoving ? MOST_TRACED.moving : MOST_TRACED.still)) {
      this.#paintFromAfar(box, revealed);
    } else {
      for (const layer of this.under) layer.paint(this.pen, box);
      this.#paintFloor(box, revealed, 1 / (scale * density));
      if (scale >= CLOSE_SCALE && !revealed) this.#paintThread();
      for (const layer of this.over) layer.paint(this.pen, box);
      const marks = scale >= CLOSE_SCALE ? this.marks : this.farMarks;
      marks.paint(this.pen);
    }
    this.#paintHint(hint);
  }

  /** Clears the canvas, and sets the pen to measure in cells. */
  #begin(camera) {
    const { canvas, pen } = this;
    const density = Math.min(devicePixelRatio, MOST_DENSITY);
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * density));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
    }
    pen.resetTransform();
    pen.fillStyle = this.game.colors.paper;
    pen.fillRect(0, 0, width, height);
    const { x, y } = camera.onBoard({ x: 0, y: 0 });
    const zoom = camera.scale * density;
    pen.setTransform(zoom, 0, 0, zoom, x * density, y * density);
    return density;
  }

  #paintFromAfar(box, revealed) {
    const { pen, poster, game } = this;
    pen.save();
    pen.imageSmoothingQuality = "medium";
    if (poster.naturalWidth) pen.drawImage(poster, ...game.poster.box);
    if (!game.isDark) pen.globalCompositeOperation = "darken"; // the walls show through
    this.#paintFloor(box, revealed, 0);
    pen.restore();
  }

  #paintFloor(box, revealed, seam) {
    if (revealed < 1) this.trail.paint(this.pen, box, seam);
    this.pen.globalAlpha = revealed;
    if (revealed > 0) this.answer.paint(this.pen, box, seam);
    this.pen.globalAlpha = 1;
  }

  /** Stones stay uncoloured, so a dotted thread through them shows the way back. */
  #paintThread() {
    const { pen } = this;
    const { grid, trail } = this.walk;
    Object.assign(pen, { strokeStyle: this.game.colors.stone, lineWidth: THREAD.width });
    pen.lineCap = "round";
    pen.setLineDash(THREAD.dashes);
    pen.beginPath();
    for (let at = Math.max(1, trail.length - THREAD.steps); at < trail.length; at++) {
      if (!grid.hasStone(trail[at - 1]) && !grid.hasStone(trail[at])) continue;
      const points = THREAD.shares.map((share) => grid.along(trail[at - 1], trail[at], share));
      pen.moveTo(points[0].x, points[0].y);
      for (const { x, y } of points) pen.lineTo(x, y);
    }
    pen.stroke();
    pen.setLineDash([]);
  }

  /** Each cell points to the next, in arrows that cannot be taken for stones. */
  #paintHint(cells) {
    const { paper, hint } = this.game.colors;
    const { grid } = this.walk;
    for (const [at, cell] of cells.entries()) {
      const { x, y } = grid.place(cell);
      disc(this.pen, x, y, HINT.radius, hint);
      const next = cells[at + 1];
      if (next === undefined) break;
      const { heading } = grid.along(cell, next, 0.25);
      arrow(this.pen, { x, y, heading }, { ...HINT, color: paper });
    }
  }
}
