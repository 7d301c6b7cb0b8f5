import { disc, star } from "./shapes.js";

const MAP_SIDE = 160; // of the canvas
const MAP_MARGIN = 12;
const MAP_BALL = 8;
const MAP_STAR = 14;

/** The whole trail in small, so that the picture is seen to grow. */
export class Minimap {
  constructor(canvas, game, grid) {
    Object.assign(canvas, { width: MAP_SIDE, height: MAP_SIDE });
    Object.assign(this, { game, grid, pen: canvas.getContext("2d") });
    const size = { width: Math.ceil(game.width), height: Math.ceil(game.height) };
    this.cells = Object.assign(document.createElement("canvas"), size).getContext("2d");
    this.cells.fillStyle = game.colors.trail;
  }

  set(cell, isColored) {
    const { x, y } = this.grid.centre(cell);
    const pixel = [Math.floor(x), Math.floor(y), 1, 1];
    if (isColored) this.cells.fillRect(...pixel);
    else this.cells.clearRect(...pixel);
  }

  paint(camera, ball) {
    const { left, top, right, bottom } = camera.box;
    const { pen } = this;
    const { width, height, colors } = this.game;
    const scale = (MAP_SIDE - 2 * MAP_MARGIN) / Math.max(width, height);
    pen.resetTransform();
    pen.fillStyle = colors.paper;
    pen.fillRect(0, 0, MAP_SIDE, MAP_SIDE);
    pen.translate((MAP_SIDE - width * scale) / 2, (MAP_SIDE - height * scale) / 2);
    pen.scale(scale, scale);
    Object.assign(pen, { fillStyle: colors.wall, strokeStyle: colors.wall, globalAlpha: 0.12 });
    pen.fillRect(0, 0, width, height);
    Object.assign(pen, { globalAlpha: 1, lineWidth: 3 / scale, imageSmoothingQuality: "high" });
    pen.drawImage(this.cells.canvas, 0, 0);
    if (!camera.showsWhole) pen.strokeRect(left, top, right - left, bottom - top);
    star(pen, this.grid.centre(this.game.goal), MAP_STAR / scale, colors.goal);
    disc(pen, ball.x, ball.y, MAP_BALL / scale, colors.ball);
  }
}
