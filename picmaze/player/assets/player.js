import { throwConfetti } from "./confetti.js";
import { connectControls, dressControls, updateControls } from "./controls.js";
import { element } from "./dom.js";
import { Grid } from "./grid.js";
import { Guide } from "./guide.js";
import { cellForKey } from "./keys.js";
import { Stage } from "./stage.js";
import { steer } from "./steering.js";
import { Walk } from "./walk.js";
import { say } from "./words.js";

/** The solver goes at this many cells a second, or else fast enough to end in so many. */
const SOLVE = { leastSpeed: 25, seconds: 10 };
const MOST_UNDONE = 40;
const MOST_UNDONE_AFTER_RELOAD = 4; // a long trail is large, and storage is small
/** The share of the board that is kept clear ahead of the ball. Under a finger, it moves less. */
const CLEARANCE = { rolled: 0.32, dragged: 0.16 };
const NOT_BEGUN = { turns: "", history: [] };

/** Plays a maze that Python made, drew and solved. */
export class Player {
  /** The trails that Undo goes back to, as turns. */
  history = [];
  /** The cells that the ball is still to pass by itself, last first; how fast; and why. */
  #run = null;
  /** The trail as it was last kept, by this tab or another. */
  #keptTurns = "";
  #isFramed = false;
  /** Whether the whole picture is on show, as it is until the game begins. */
  #isOpening = false;
  #scaleBeforeSolving = 0;

  /** `keep` is given the progress, which `load` can carry on from, whenever it changes. */
  constructor(keep) {
    this.keep = keep;
    steer(this);
    connectControls(this);
    new ResizeObserver(() => this.#fit()).observe(element("board"));
  }

  get camera() {
    return this.stage.camera;
  }

  get isSolving() {
    return Boolean(this.#run?.isSolving);
  }

  get ballOnBoard() {
    return this.camera.onBoard(this.#ballPlace);
  }

  get #ballPlace() {
    return this.walk.grid.place(this.walk.cell);
  }

  /** Progress counts only if it was made in this maze. */
  load(game, progress) {
    this.unload();
    this.game = game;
    this.walk = new Walk(game, new Grid(game));
    this.#resume(progress?.id === game.id ? progress : NOT_BEGUN);
    this.guide = new Guide(game, this.walk);
    this.stage = new Stage(game, this.walk, (milliseconds) => this.#runOn(milliseconds));
    dressControls(game);
    updateControls(this);
    this.#fit();
  }

  /** Takes up a trail that another tab has kept, so that the next move here does not replace it. */
  catchUp(progress) {
    if (progress?.id !== this.game.id || progress.turns === this.#keptTurns) return;
    this.#run = null;
    this.stage.hint = [];
    this.#resume(progress);
    this.#isFramed = false;
    updateControls(this);
    this.#fit();
  }

  unload() {
    this.stage?.close();
    this.game = this.#run = null;
    this.#isFramed = false;
  }

  /** Takes the way that has this key: for one step or, if it `rolls`, to the next choice. */
  pressKey(key, { rolls }) {
    this.finishRolling();
    this.stage.showsKeys = true;
    this.begin();
    const cell = cellForKey(this.walk.grid, this.walk.cell, key);
    if (rolls) {
      this.roll(cell);
      return;
    }
    const before = this.walk.turns;
    this.walk.enter(cell);
    this.moved(before);
  }

  /** Into a neighbouring cell, and on to the next choice. */
  roll(first) {
    const cells = this.walk.corridor(first);
    if (!cells.length || this.walk.isSolved) return;
    this.begin();
    this.#startRun(cells, { speed: this.stage.ball.speed, isSolving: false });
  }

  /** A new move need not wait for the last one. It stops the solver where it is. */
  finishRolling() {
    if (this.isSolving) this.stop();
    if (!this.#run) return;
    for (const cell of this.#run.cells.reverse()) this.walk.enter(cell);
    this.#run = null;
    this.#settle();
  }

  dragged() {
    if (!this.walk.isSolved) this.#follow(CLEARANCE.dragged);
    this.stage.refresh();
  }

  /** A move has ended, which began with these turns. */
  moved(before) {
    if (this.walk.turns === before) {
      this.stage.refresh();
      return;
    }
    this.#mark(before);
    this.begin();
    this.#settle();
  }

  hint() {
    this.finishRolling();
    const { cells, words } = this.guide.hint();
    this.stage.hint = cells;
    this.closeIn();
    updateControls(this, words);
  }

  solve() {
    this.finishRolling();
    const cells = this.guide.search();
    this.stage.hint = [];
    this.begin();
    this.#scaleBeforeSolving = (this.camera.target ?? this.camera).scale;
    this.camera.glideTo(this.camera, 0);
    const speed = Math.max(SOLVE.leastSpeed, cells.length / SOLVE.seconds);
    this.#startRun(cells, { speed, isSolving: true });
    updateControls(this, say("solving"));
  }

  stop() {
    this.#run = null;
    this.closeIn(this.#scaleBeforeSolving);
    this.#settle(say("stopped"));
  }

  restart() {
    this.#mark(this.walk.turns);
    this.#goBackTo("", say("restarted"));
  }

  undo() {
    this.#goBackTo(this.history.pop());
  }

  toggleOverview() {
    if (this.camera.showsWhole) this.closeIn();
    else this.showWhole();
  }

  /** The player has seen the picture, and wants to play. */
  begin() {
    if (this.#isOpening) this.closeIn();
  }

  /** Goes back to the view to play in, after the whole maze was shown for another reason. */
  resumeView() {
    if (!this.#isOpening && !this.walk.isSolved && !this.isSolving) this.closeIn();
  }

  closeIn(scale = Math.max(this.camera.scale, this.camera.playableScale)) {
    this.#isOpening = false;
    this.camera.glideTo(this.#ballPlace, scale);
    this.stage.refresh();
  }

  showWhole() {
    this.camera.glideTo(this.camera, 0);
    this.stage.refresh();
  }

  pinch(from, to, factor) {
    if (factor !== 1) this.#isOpening = false;
    this.camera.pinch(from, to, factor);
    this.stage.refresh();
  }

  zoom(factor) {
    this.pinch(this.ballOnBoard, this.ballOnBoard, factor);
  }

  #resume({ turns, history }) {
    this.walk.turns = turns;
    this.history = [...history];
    this.#keptTurns = turns;
    this.#isOpening = this.game.showsPicture && !turns;
  }

  #goBackTo(turns, words) {
    this.#run = null;
    this.stage.hint = [];
    this.walk.turns = turns;
    this.closeIn();
    this.#settle(words);
  }

  #mark(turns) {
    this.history = [...this.history, turns].slice(-MOST_UNDONE);
  }

  #startRun(cells, { speed, isSolving }) {
    this.#mark(this.walk.turns);
    this.#run = { cells: cells.reverse(), speed, isSolving, due: 1 };
    this.stage.refresh();
  }

  #runOn(milliseconds) {
    const run = this.#run;
    if (!run) return false;
    run.due += (run.speed * milliseconds) / 1000;
    for (; run.due >= 1 && run.cells.length; run.due--) this.walk.enter(run.cells.pop());
    if (!run.isSolving) this.#follow(CLEARANCE.rolled);
    if (run.cells.length) return true;
    this.#run = null;
    this.#settle();
    return false;
  }

  /** The ball has come to rest. */
  #settle(words) {
    const { walk, stage } = this;
    const reached = stage.hint.indexOf(walk.cell);
    stage.hint = reached < 0 ? [] : stage.hint.slice(reached + 1);
    if (walk.isSolved) {
      this.showWhole();
      throwConfetti(element("board"));
    } else this.#follow(CLEARANCE.rolled);
    updateControls(this, words);
    stage.refresh();
    this.#keptTurns = walk.turns;
    const history = this.history.slice(-MOST_UNDONE_AFTER_RELOAD);
    this.keep({ id: this.game.id, turns: walk.turns, history, isSolved: walk.isSolved });
  }

  #follow(clearance) {
    this.camera.follow(this.#ballPlace, clearance);
  }

  #fit() {
    const { clientWidth, clientHeight } = element("board");
    if (!this.game || !clientHeight) return;
    const { camera, walk } = this;
    camera.resize(clientWidth, clientHeight);
    if (this.#isFramed) this.#follow(CLEARANCE.dragged);
    else
      camera.jumpTo(this.#ballPlace, walk.isSolved || this.#isOpening ? 0 : camera.playableScale);
    this.#isFramed = true;
    this.stage.refresh();
  }
}
