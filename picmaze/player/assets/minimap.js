import { disc } from "./shapes.js";

const MAP_SIDE = 160; // of the canvas
const MAP_MARGIN = 12;
const MAP_BALL = 8;

/** The whole trail in small, so that the picture is seen to grow. */
export class Minimap {
  constructor(canvas, game) {
    Object.assign(canvas, { width: MAP_SIDE, height: MAP_SIDE });
    Object.assign(this, { game, pen: canvas.getContext("2d") });
    const size = { width: game.columns, height: game.rows };
    this.cells = Object.assign(document.createElement("canvas"), size).getContext("2d");
    this.cells.fillStyle = game.colors.trail;
  }

  set(cell, isColored) {
    const pixel = [cell % this.game.columns, Math.floor(cell / this.game.columns), 1, 1];
    if (isColored) this.cells.fillRect(...pixel);
    else this.cells.clearRect(...pixel);
  }

  paint(camera, ball) {
    const { left, top, right, bottom } = camera.box;
    const { pen } = this;
    const { columns, rows, colors } = this.game;
    const scale = (MAP_SIDE - 2 * MAP_MARGIN) / Math.max(columns, rows);
    pen.resetTransform();
    pen.fillStyle = colors.paper;
    pen.fillRect(0, 0, MAP_SIDE, MAP_SIDE);
    pen.translate((MAP_SIDE - columns * scale) / 2, (MAP_SIDE - rows * scale) / 2);
    pen.scale(scale, scale);
    Object.assign(pen, { fillStyle: colors.wall, strokeStyle: colors.wall, globalAlpha: 0.12 });
    pen.fillRect(0, 0, columns, rows);
    Object.assign(pen, { globalAlpha: 1, lineWidth: 3 / scale, imageSmoothingQuality: "high" });
    pen.drawImage(this.cells.canvas, 0, 0);
    if (!camera.showsWhole) pen.strokeRect(left, top, right - left, bottom - top);
    disc(pen, ball.x, ball.y, MAP_BALL / scale, colors.ball);
  }
}
