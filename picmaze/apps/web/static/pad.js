import { listenToPointers, movesIn } from "../player/gestures.js";
import { clamp, distance } from "../player/numbers.js";
import { pathOf, strokesIn, UNITS } from "./strokes.js";
import { current, edit } from "./works.js";

/** Pixels across. A flat finger lies between these, so it is a palm only beside a fingertip. */
const [FINGERTIP, HAND] = [70, 200];
const STILL = 12; // pixels that a touch may wander, and still be a dot

/** A canvas that adds strokes to the work on show, from fingers, a pen or a mouse. */
export class Pad {
  #touches = new Map();

  /** `pen` has a `color`, a `width` and a `dot`'s width. */
  constructor(canvas, pen) {
    Object.assign(this, { canvas, pen });
    listenToPointers(canvas, {
      down: (event) => this.#down(event),
      move: (event) => this.#move(event),
      up: (event) => this.#up(event),
    });
  }

  undo() {
    edit({ marks: current().marks.slice(0, -1) });
  }

  add(mark) {
    edit({ marks: [...(current().marks ?? []), mark] });
  }

  /** `aspect` is its width over its height. */
  paint(aspect = this.canvas.width / this.canvas.height) {
    const [width, height] = [aspect, 1].map((side) => (UNITS * side) / Math.max(aspect, 1));
    Object.assign(this.canvas, { width: Math.round(width), height: Math.round(height) });
    const pen = this.canvas.getContext("2d");
    Object.assign(pen, { strokeStyle: this.pen.color, lineCap: "round", lineJoin: "round" });
    const underWay = [...this.#touches.values()].map((touch) => this.#strokeOf(touch));
    for (const stroke of [...strokesIn(current()), ...underWay.filter(Boolean)]) {
      pen.lineWidth = stroke[0];
      pen.stroke(new Path2D(pathOf(stroke)));
    }
  }

  #down(event) {
    if (event.button > 0) return;
    if (event.isPrimary) this.#touches.clear(); // in case a lift was never reported
    this.canvas.setPointerCapture(event.pointerId);
    for (const other of this.#touches.values()) other.isResting = true;
    this.#touches.set(event.pointerId, { points: [], first: { x: event.x, y: event.y }, width: 0 });
    this.#move(event);
  }

  #move(event) {
    const touch = this.#touches.get(event.pointerId);
    if (!touch) return;
    const box = this.canvas.getBoundingClientRect();
    const inUnits = (at) => clamp(Math.round((at * this.canvas.width) / box.width), 0, UNITS);
    for (const { x, y } of movesIn(event))
      touch.points.push(inUnits(x - box.x), inUnits(y - box.y));
    if (!touch.hasMoved) touch.width = Math.max(touch.width, event.width, event.height);
    touch.hasMoved ||= distance(touch.first, event) > STILL;
    const touches = [...this.#touches.values()];
    const widest = touches.some(({ width }) => width <= FINGERTIP) ? FINGERTIP : HAND;
    for (const each of touches) each.isPalm ||= each.width > widest;
    for (const other of touches) {
      other.isResting ||= other !== touch && touch.hasMoved && !touch.isPalm;
    }
    this.paint();
  }

  #up(event) {
    const touch = this.#touches.get(event.pointerId);
    if (!this.#touches.delete(event.pointerId)) return;
    // The system cancels a touch that it takes for a palm, but also when a call comes in.
    const stroke = (event.type === "pointerup" || touch.hasMoved) && this.#strokeOf(touch);
    if (stroke) this.add(stroke);
    else this.paint();
  }

  /** A touch that lay still while another drew was a hand at rest. */
  #strokeOf({ points, isPalm, isResting, hasMoved }) {
    if (isPalm || (isResting && !hasMoved)) return null;
    return hasMoved ? [this.pen.width, ...points] : [this.pen.dot, ...points.slice(0, 2)];
  }
}
