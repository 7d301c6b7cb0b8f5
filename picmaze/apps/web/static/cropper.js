import { isShortcut } from "../player/dom.js";
import { listenToPointers } from "../player/gestures.js";
import { clamp } from "../player/numbers.js";

export const UNCROPPED = [0, 0, 100, 100];
const LEAST_CROP = 12; // per cent of a side
const NUDGES = { ArrowRight: [4, 0], ArrowDown: [0, 4], ArrowLeft: [-4, 0], ArrowUp: [0, -4] };

/** A frame over a photo, moved by its corners. Its edges are left, top, right and bottom, in %. */
export class Cropper {
  edges = UNCROPPED;
  /** Whether a corner is being moved, by a finger or a key. */
  #isHeld = false;

  constructor(frame, changed) {
    this.frame = frame;
    for (const corner of frame.children) {
      const which = corner.dataset.edges.split(" ").map(Number);
      const finish = () => {
        if (!this.#isHeld) return;
        this.#isHeld = false;
        changed(this.edges);
      };
      listenToPointers(corner, {
        down: (event) => corner.setPointerCapture(event.pointerId),
        move: (event) => corner.hasPointerCapture(event.pointerId) && this.#drag(which, event),
        up: finish,
      });
      corner.onkeydown = (event) => this.#nudge(which, event);
      corner.onkeyup = (event) => event.key in NUDGES && finish();
      corner.onblur = finish;
    }
  }

  /** While a corner is held, the frame stays where the user has it. */
  show(edges) {
    if (!this.#isHeld) this.#place(edges);
  }

  #place(edges) {
    this.edges = edges;
    const [left, top, right, bottom] = edges;
    this.frame.style.inset = `${top}% ${100 - right}% ${100 - bottom}% ${left}%`;
  }

  #drag(which, { x, y }) {
    const box = this.frame.parentElement.getBoundingClientRect();
    this.#put(which, [(100 * (x - box.x)) / box.width, (100 * (y - box.y)) / box.height]);
  }

  #nudge(which, event) {
    if (!(event.key in NUDGES) || isShortcut(event)) return;
    event.preventDefault();
    const places = which.map((edge, axis) => this.edges[edge] + NUDGES[event.key][axis]);
    this.#put(which, places);
  }

  #put(which, places) {
    const edges = [...this.edges];
    which.forEach((edge, axis) => {
      const facing = edges[(edge + 2) % 4];
      const range = edge < 2 ? [0, facing - LEAST_CROP] : [facing + LEAST_CROP, 100];
      edges[edge] = clamp(Math.round(places[axis]), ...range);
    });
    this.#isHeld = true;
    this.#place(edges);
  }
}
