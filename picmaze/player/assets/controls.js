import { element, write } from "./dom.js";
import { say } from "./words.js";

const screen = () => element("board").parentElement;

export function connectControls(player) {
  element("overview").onclick = () => player.toggleOverview();
  element("hint").onclick = () => player.hint();
  element("take-back").onclick = () => player.undo();
  element("restart").onclick = () => player.restart();
  element("solve").onclick = () => (player.isSolving ? player.stop() : player.solve());
}

/** The board, and the small example beside the rule, take the maze's colours. */
export function dressControls({ colors, stones }) {
  for (const [name, color] of Object.entries(colors)) {
    screen().style.setProperty(`--${name}`, color);
  }
  element("rule").hidden = !stones;
  screen().classList.add("live");
}

export function updateControls({ game, walk, isSolving, history }, words) {
  screen().classList.toggle("solved", walk.isSolved);
  screen().classList.toggle("solving", isSolving);
  element("hint").disabled = walk.isSolved || isSolving;
  element("take-back").disabled = !history.length;
  element("restart").disabled = walk.trail.length === 1 && !isSolving;
  element("solve").disabled = walk.isSolved;
  write(element("solve-label"), say(isSolving ? "stop" : "solve"));
  write(element("status"), words ?? say(usualStatus(game, walk)));
}

/** The name of the words to show when there is nothing else to say. */
function usualStatus(game, walk) {
  if (game.hero) return walk.isSolved ? "arrived" : "welcome_to_scene";
  if (!walk.isSolved) return "welcome";
  return game.subject ? "revealed" : "solved";
}
