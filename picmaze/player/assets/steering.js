import { element, isShortcut } from "./dom.js";
import { Drag } from "./drag.js";
import { listenForGestures } from "./gestures.js";
import { QUARTER_TURN } from "./grid.js";
import { angle, distance } from "./numbers.js";

const GRAB = 44; // pixels from the ball within which a touch drags it
const SWIPE = 20; // pixels; less is a tap
const LEAST_AIM = 0.6; // the cosine between a swipe and its corridor
const SLIP = 10; // pixels that a tap may move on the ball before it is a drag
const SURE_DRAG = 60; // pixels, after which a second finger no longer makes it all a pinch
const TAP_REACH = 2.5; // cells from the ball
const ARROW_KEYS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"]; // clockwise
const ZOOM_KEYS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/** Turns fingers, the mouse and keys into the player's moves. */
export function steer(player) {
  const board = element("board");
  listenForGestures(board, {
    pinch: (from, to, factor) => player.pinch(from, to, factor),
    press(point, isMouse) {
      board.focus({ preventScroll: true });
      if (player.isSolving || player.walk.isSolved) return panning(player, point);
      player.finishRolling();
      if (distance(point, player.ballOnBoard) < GRAB) return dragging(player, point);
      return isMouse ? panning(player, point) : swiping(player, point);
    },
  });
  document.addEventListener("keydown", (event) => {
    const isElsewhere = !board.offsetParent || event.target.closest("input, select, textarea");
    if (isElsewhere || isShortcut(event) || !player.game) return;
    const turn = ARROW_KEYS.indexOf(event.key);
    if (turn >= 0) player.finishRolling();
    if (turn >= 0 && event.shiftKey) player.roll(player.walk.towards(turn * QUARTER_TURN));
    else if (turn >= 0) player.step(player.walk.towards(turn * QUARTER_TURN));
    else if (event.key in ZOOM_KEYS) player.zoom(ZOOM_KEYS[event.key]);
    else return;
    event.preventDefault();
  });
}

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
  const drag = new Drag(walk, walk.grid.centre(walk.cell));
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

/** A tap beside the ball, as on one of its arrows, rolls it that way. */
function tap(player, point) {
  const { walk, camera } = player;
  const gap = (cell) => distance(walk.grid.centre(cell), camera.inMaze(point));
  const [nearest] = walk.grid.exits(walk.cell).sort((one, other) => gap(one) - gap(other));
  if (gap(walk.cell) < TAP_REACH && gap(nearest) < gap(walk.cell)) {
    player.roll(nearest);
  }
}

/** Corridors may lie at any angle, so a swipe takes the one that points most nearly its way. */
function swipe(player, from, to) {
  const { grid, cell } = player.walk;
  const aim = (next) => Math.cos(angle(grid.centre(cell), grid.centre(next)) - angle(from, to));
  const [best] = grid.exits(cell).sort((one, other) => aim(other) - aim(one));
  if (aim(best) > LEAST_AIM) player.roll(best);
}
