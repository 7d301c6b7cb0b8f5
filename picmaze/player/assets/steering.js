// Turns fingers, the mouse and keys into the player's moves.
import { element, isShortcut } from "./dom.js";
import { Drag } from "./drag.js";
import { listenForGestures } from "./gestures.js";
import { ARROW_KEYS } from "./keys.js";
import { angle, distance } from "./numbers.js";

/** Pixels from the ball within which a touch drags it. */
const GRAB = 44;
/** Pixels. A shorter stroke is a tap. */
const SWIPE = 20;
/** The least cosine between a swipe and its corridor. */
const LEAST_AIM = 0.6;
/** Pixels that a tap may move on the ball before it is a drag. */
const SLIP = 10;
/** Pixels of dragging, after which a second finger no longer makes it all a pinch. */
const SURE_DRAG = 60;
/** Cells from the ball within which a tap rolls it. */
const TAP_REACH = 2.5;
const ZOOM_KEYS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
/** A digit is known by its place on the keyboard, since Shift changes what it types. */
const DIGIT_CODE = /^(?:Digit|Numpad)([1-8])$/;

export function steer(player) {
  const board = element("board");
  listenForGestures(board, {
    pinch: (from, to, factor) => player.pinch(from, to, factor),
    press(point, isMouse) {
      board.focus({ preventScroll: true });
      if (player.isSolving || player.walk.isSolved) return panning(player, point);
      player.finishRolling();
      if (isOnBall(player, point)) return dragging(player, point);
      return isMouse ? panning(player, point) : swiping(player, point);
    },
  });
  document.addEventListener("keydown", (event) => {
    const isElsewhere = !board.offsetParent || event.target.closest("input, select, textarea");
    if (isElsewhere || isShortcut(event) || !player.game) return;
    const wayKey = ARROW_KEYS.includes(event.key) ? event.key : event.code.match(DIGIT_CODE)?.[1];
    if (event.key in ZOOM_KEYS) player.zoom(ZOOM_KEYS[event.key]);
    else if (wayKey) player.pressKey(wayKey, { rolls: event.shiftKey });
    else return;
    event.preventDefault();
  });
}

/** The ball may still be catching up with its cell, and a hero may be standing in its corner. */
function isOnBall({ stage: { ball }, camera, ballOnBoard }, point) {
  const isOnItsPicture = distance(camera.inMaze(point), ball.place) < ball.radius;
  return isOnItsPicture || distance(point, ballOnBoard) < GRAB;
}

// Each of the next three is one stroke of a finger or a mouse, as `listenForGestures` takes it.

function panning(player, first) {
  let last = first;
  return {
    move(point) {
      player.pinch(last, point, 1);
      last = point;
    },
    end() {
      if (distance(first, last) < SLIP && !player.isSolving) tap(player, first);
    },
  };
}

/** It rolls only once the finger lifts, since a second finger may yet make it a pinch. */
function swiping(player, first) {
  let last = first;
  return {
    move(point) {
      last = point;
    },
    end() {
      if (distance(first, last) < SWIPE) tap(player, first);
      else swipe(player, first, last);
    },
  };
}

function dragging(player, first) {
  const { walk, camera } = player;
  const drag = new Drag(walk, walk.grid.place(walk.cell));
  const before = walk.turns;
  let farthest = 0;
  let last = { point: first, inMaze: camera.inMaze(first) };
  camera.target = null; // the maze holds still under the finger
  return {
    move(point) {
      farthest = Math.max(farthest, distance(first, point));
      if (farthest < Math.min(SLIP, camera.scale / 2) || player.walk !== walk) return;
      // A resting finger trembles. If the view has slid under it, that must not count as a move.
      const hasSlid = distance(camera.inMaze(last.point), last.inMaze) > 0;
      if (hasSlid && distance(last.point, point) < SLIP) return;
      last = { point, inMaze: camera.inMaze(point) };
      drag.moveTo(last.inMaze, camera.scale);
      player.dragged();
    },
    end() {
      if (player.walk !== walk) return;
      if (farthest < SLIP && walk.turns === before) tap(player, first);
      else player.moved(before);
    },
    cancel() {
      if (player.walk !== walk) return;
      if (farthest < SURE_DRAG) walk.turns = before;
      player.moved(before);
    },
  };
}

/** A tap that is nearer to one of the ball's arrows than to the ball rolls it that way. */
function tap(player, point) {
  const { walk, camera, stage } = player;
  const tapped = camera.inMaze(point);
  const gap = (arrow) => distance(arrow.spot, tapped);
  const [nearest] = stage.arrows.sort((one, other) => gap(one) - gap(other));
  const fromBall = distance(walk.grid.place(walk.cell), tapped);
  if (fromBall < TAP_REACH && gap(nearest) < fromBall) player.roll(nearest.cell);
  else player.begin();
}

/** Corridors may lie at any angle, so a swipe takes the one that points most nearly its way. */
function swipe(player, from, to) {
  const aim = (arrow) => Math.cos(arrow.heading - angle(from, to));
  const [best] = player.stage.arrows.sort((one, other) => aim(other) - aim(one));
  if (aim(best) > LEAST_AIM) player.roll(best.cell);
  else player.begin();
}
