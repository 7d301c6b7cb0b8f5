import { between, distance } from "./numbers.js";

const WHEEL_ZOOM = 0.002; // for each pixel of scrolling
const TRACKPAD_PINCH = 5; // times that: browsers report it as a slow wheel with Ctrl held
const LINE_HEIGHT = 30;

/**
 * Tells one finger from two. `press(point, isMouse)` may return a stroke, with any of `move`,
 * `end` and `cancel`. Two fingers, or the wheel, call `pinch(from, to, factor)`.
 */
export function listenForGestures(board, { press, pinch }) {
  const fingers = new Map();
  let stroke = null;

  function pointOf(event) {
    const box = board.getBoundingClientRect();
    return { x: event.clientX - box.x, y: event.clientY - box.y };
  }

  function down(event) {
    if (event.button > 0) return;
    if (event.isPrimary) fingers.clear(); // in case a lift was never reported
    board.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, pointOf(event));
    stroke?.cancel?.();
    stroke = fingers.size === 1 ? press(pointOf(event), event.pointerType === "mouse") : null;
  }

  function move(event) {
    if (!fingers.has(event.pointerId)) return;
    const before = [...fingers.values()];
    fingers.set(event.pointerId, pointOf(event));
    if (fingers.size === 1) {
      for (const each of movesIn(event)) stroke?.move?.(pointOf(each));
      return;
    }
    const after = [...fingers.values()];
    const factor = Math.max(1, distance(...after)) / Math.max(1, distance(...before));
    pinch(between(before[0], before[1], 0.5), between(after[0], after[1], 0.5), factor);
  }

  function up(event) {
    if (!fingers.delete(event.pointerId)) return;
    if (event.type === "pointerup") stroke?.end?.();
    else stroke?.cancel?.();
    stroke = null;
  }

  function wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? LINE_HEIGHT : 1);
    const speed = event.ctrlKey && Math.abs(pixels) < LINE_HEIGHT ? TRACKPAD_PINCH : 1;
    pinch(pointOf(event), pointOf(event), Math.exp(-pixels * speed * WHEEL_ZOOM));
  }

  listenToPointers(board, { down, move, up });
  board.addEventListener("wheel", wheel, { passive: false });
}

export function listenToPointers(surface, { down, move, up }) {
  surface.addEventListener("pointerdown", down);
  surface.addEventListener("pointermove", move);
  surface.addEventListener("pointerup", up);
  surface.addEventListener("pointercancel", up);
  // Otherwise Chromium takes a quick stroke for a fling, and swallows the next tap to stop it.
  for (const type of ["touchstart", "touchmove"]) {
    const claim = (event) => event.cancelable && event.preventDefault();
    surface.addEventListener(type, claim, { passive: false });
  }
}

/** A browser may fold several moves into one event. */
export function movesIn(event) {
  const moves = event.getCoalescedEvents?.() ?? [];
  return moves.length ? moves : [event];
}
