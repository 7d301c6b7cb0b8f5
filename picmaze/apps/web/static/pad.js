import { listenToPointers, movesIn } from "../player/gestures.js";
import { distance } from "../player/numbers.js";

const PALM = 70; // pixels across: no fingertip is so wide
const STILL = 12; // pixels that a touch may wander, and still be a dot
const MOST_UNDONE = 100;

/** A canvas that takes strokes from fingers, a pen or a mouse. A stroke of one point is a dot. */
export class Pad {
  strokes = [];
  /** A picture to draw on, in place of white. */
  backdrop = null;
  #earlier = [];
  #touches = new Map();

  /** `pen` has a `color`, a `width` and a `dot`'s width, in the canvas's pixels. */
  constructor(canvas, pen, changed) {
    Object.assign(this, { canvas, pen, changed });
    listenToPointers(canvas, {
      down: (event) => this.#down(event),
      move: (event) => this.#move(event),
      up: (event) => this.#up(event),
    });
  }

  get canUndo() {
    return this.#earlier.length + this.strokes.length > 0;
  }

  load(strokes) {
    this.#earlier = [];
    this.#show(strokes);
  }

  undo() {
    this.#show(this.#earlier.pop() ?? this.strokes.slice(0, -1));
  }

  clear() {
    this.#change([]);
  }

  async picture() {
    this.#paint(this.strokes);
    return (await new Promise((resolve) => this.canvas.toBlob(resolve))).arrayBuffer();
  }

  #down(event) {
    if (event.button > 0) return;
    if (event.isPrimary) this.#touches.clear(); // in case a lift was never reported
    this.canvas.setPointerCapture(event.pointerId);
    for (const other of this.#touches.values()) other.isResting = true;
    this.#touches.set(event.pointerId, { points: [], first: { x: event.x, y: event.y } });
    this.#move(event);
  }

  #move(event) {
    const touch = this.#touches.get(event.pointerId);
    if (!touch) return;
    const box = this.canvas.getBoundingClientRect();
    const onCanvas = (at) => Math.round((at * this.canvas.width) / box.width);
    for (const each of movesIn(event)) {
      touch.points.push([onCanvas(each.x - box.x), onCanvas(each.y - box.y)]);
    }
    touch.isPalm ||= !touch.hasMoved && Math.max(event.width, event.height) > PALM;
    touch.hasMoved ||= distance(touch.first, event) > STILL;
    for (const other of this.#touches.values()) {
      other.isResting ||= other !== touch && touch.hasMoved && !touch.isPalm;
    }
    this.#paint();
  }

  #up(event) {
    const touch = this.#touches.get(event.pointerId);
    if (!this.#touches.delete(event.pointerId)) return;
    // The system cancels a touch that it takes for a palm, but also when a call comes in.
    const stroke = event.type === "pointerup" || touch.hasMoved ? strokeOf(touch) : null;
    if (stroke) this.#change([...this.strokes, stroke]);
    else this.#paint();
  }

  #change(strokes) {
    this.#earlier = [...this.#earlier, this.strokes].slice(-MOST_UNDONE);
    this.#show(strokes);
  }

  #show(strokes) {
    this.strokes = strokes;
    this.#paint();
    this.changed(this);
  }

  #paint(strokes = [...this.strokes, ...[...this.#touches.values()].map(strokeOf)]) {
    const { width, height } = this.canvas;
    const pen = this.canvas.getContext("2d");
    Object.assign(pen, { fillStyle: "#fff", strokeStyle: this.pen.color });
    pen.lineCap = pen.lineJoin = "round";
    pen.fillRect(0, 0, width, height);
    if (this.backdrop) pen.drawImage(this.backdrop, 0, 0, width, height);
    for (const stroke of strokes.filter(Boolean)) {
      pen.lineWidth = stroke.length === 1 ? this.pen.dot : this.pen.width;
      pen.beginPath();
      pen.moveTo(stroke[0][0] - 0.1, stroke[0][1]); // a canvas draws no line of no length
      for (const point of stroke) pen.lineTo(...point);
      pen.stroke();
    }
  }
}

/** A touch that lay still while another drew was a hand at rest. */
function strokeOf({ points, isPalm, isResting, hasMoved }) {
  if (isPalm || (isResting && !hasMoved)) return null;
  return hasMoved ? points : points.slice(0, 1);
}
