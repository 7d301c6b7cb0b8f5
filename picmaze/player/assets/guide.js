import { ARROW_KEYS, waysOut } from "./keys.js";
import { say } from "./words.js";

/** A hint marks this many steps of the solution, and names the keys for the first few. */
const HINT_STEPS = 8;
const NAMED_STEPS = 3;
/** In the order of `ARROW_KEYS`. */
const KEY_NAMES = say("turns").split(", ");

/** Leads the ball along the solution that came with the maze. */
export class Guide {
  constructor(game, walk) {
    this.game = game;
    this.walk = walk;
    this.solution = walk.grid.follow(game.start, game.solution);
  }

  /** The `cells` that lead back from any false branch and a few steps on; and that in `words`. */
  hint() {
    const right = this.#rightSoFar();
    const back = this.walk.backTo(this.solution[right - 1]);
    const cells = back.concat(this.solution.slice(right, right + HINT_STEPS));
    if (back.length) {
      const count = back.length;
      return { cells, words: say(count === 1 ? "back_one" : "back_some", { count }) };
    }
    const names = [];
    let from = this.walk.cell;
    for (const cell of cells.slice(0, NAMED_STEPS)) {
      const { key } = waysOut(this.walk.grid, from).find((way) => way.cell === cell);
      names.push(KEY_NAMES[ARROW_KEYS.indexOf(key)] ?? key);
      from = cell;
    }
    return { cells, words: say("follow", { turns: names.join(", ") }) };
  }

  /** From the ball to the goal, with a few mistakes on the way. */
  search() {
    const fork = this.solution[this.#rightSoFar() - 1];
    const moves = this.walk.grid.follow(this.game.start, this.game.search);
    return this.walk.backTo(fork).concat(moves.slice(moves.lastIndexOf(fork) + 1));
  }

  /** How many cells of the trail are those of the solution. */
  #rightSoFar() {
    const { trail } = this.walk;
    const wrong = trail.findIndex((cell, at) => cell !== this.solution[at]);
    return wrong < 0 ? trail.length : wrong;
  }
}
