import { disc, star } from "./shapes.js";

/** These are pixels of the map's own canvas. */
const SIDE = 160;
const MARGIN = 12;
const BALL_RADIUS = 8;
const STAR_RADIUS = 14;
const FRAME_WIDTH = 3;
/** The opacity of the walls' colour, where it stands for a maze that shows no picture. */
const TINT = 0.12;

/** The whole maze in small: its picture, if that is no secret, and the trail as it grows. */
export class Minimap {
  /** `poster` is an image of the whole puzzle. */
  constructor(canvas, game, grid, poster) {
    Object.assign(canvas, { width: SIDE, height: SIDE });
    Object.assign(this, { game, grid, poster });
    this.pen = canvas.getContext("2d");
    const size = { width: Math.ceil(game.width), height: Math.ceil(game.height) };
    /** The pen of a canvas that has one pixel for each cell. */
    this.cells = Object.assign(document.createElement("canvas"), size).getContext("2d");
    this.cells.fillStyle = game.colors.trail;
  }

  set(cell, isColored) {
    const { x, y } = this.grid.place(cell);
    const pixel = [Math.floor(x), Math.floor(y), 1, 1];
    if (isColored) this.cells.fillRect(...pixel);
    else this.cells.clearRect(...pixel);
  }

  paint(camera, ball) {
    const { pen } = this;
    const { width, height, colors } = this.game;
    const scale = (SIDE - 2 * MARGIN) / Math.max(width, height);
    pen.resetTransform();
    pen.fillStyle = colors.paper;
    pen.fillRect(0, 0, SIDE, SIDE);
    pen.translate((SIDE - width * scale) / 2, (SIDE - height * scale) / 2);
    pen.scale(scale, scale);
    pen.imageSmoothingQuality = "high";
    this.#paintMaze();
    pen.drawImage(this.cells.canvas, 0, 0);
    if (!camera.showsWhole) {
      const { left, top, right, bottom } = camera.box;
      pen.strokeStyle = colors.wall;
      pen.lineWidth = FRAME_WIDTH / scale;
      pen.strokeRect(left, top, right - left, bottom - top);
    }
    star(pen, this.grid.place(this.game.goal), STAR_RADIUS / scale, colors.goal);
    disc(pen, ball.x, ball.y, BALL_RADIUS / scale, colors.ball);
  }

  #paintMaze() {
    const { pen, game, poster } = this;
    if (game.showsPicture && poster.naturalWidth) {
      pen.drawImage(poster, ...game.poster.box);
      return;
    }
    pen.fillStyle = game.colors.wall;
    pen.globalAlpha = TINT;
    pen.fillRect(0, 0, game.width, game.height);
    pen.globalAlpha = 1;
  }
}
