import { QUARTER_TURN } from "./grid.js";
import { say } from "./words.js";

const HINT_STEPS = 8;
const NAMED_STEPS = 3;
const TURN_NAMES = say("turns").split(", ");

/** Leads the ball along the solution that came with the maze. */
export class Guide {
  constructor(game, walk) {
    Object.assign(this, { game, walk, solution: walk.grid.follow(game.start, game.solution) });
  }

  /** The way back from any false branch, and a few steps on; and that in words. */
  hint() {
    const { walk } = this;
    const right = this.#rightSoFar();
    const back = walk.backTo(this.solution[right - 1]);
    const cells = back.concat(this.solution.slice(right, right + HINT_STEPS));
    if (back.length) {
      const count = back.length;
      return { cells, words: say(count === 1 ? "back_one" : "back_some", { count }) };
    }
    const name = (cell, at) =>
      TURN_NAMES.at(Math.round(walk.grid.heading(cells[at - 1] ?? walk.cell, cell) / QUARTER_TURN));
    const turns = cells.slice(0, NAMED_STEPS).map(name).join(", ");
    return { cells, words: say("follow", { turns }) };
  }

  /** From the ball to the goal, with a few mistakes on the way. */
  search() {
    const fork = this.solution[this.#rightSoFar() - 1];
    const moves = this.walk.grid.follow(this.game.start, this.game.search);
    return this.walk.backTo(fork).concat(moves.slice(moves.lastIndexOf(fork) + 1));
  }

  #rightSoFar() {
    const { trail } = this.walk;
    const wrong = trail.findIndex((cell, at) => cell !== this.solution[at]);
    return wrong < 0 ? trail.length : wrong;
  }
}
