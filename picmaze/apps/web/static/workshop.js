import { element } from "../player/dom.js";
import { recall } from "../player/storage.js";
import { advise } from "./notice.js";
import { Line } from "./server.js";
import { keepLarge, recallLarge } from "./shelf.js";

/** These suit one picture and may spoil the next, so each new picture starts without them. */
const FITTED_CHOICES = { size: "", shape: "" };

/** Keeps the maze on show in step with the options. The last choice wins. */
export class Workshop {
  /** The `source` and `choices` of the maze on show, and what the server `made` of them. */
  shown = null;
  #line = new Line();
  #form = element("options");
  #pending = null;
  /** Whether the request under way is for a new maze, and not just for new colours. */
  #isRemaking = false;

  constructor(player) {
    this.player = player;
    this.#form.onchange = ({ target }) => this.#order(this.shown.source, target.name !== "theme");
    element("another").onclick = () => this.#order(this.shown.source, true);
  }

  /** Returns whether the maze was made. */
  begin(source) {
    return this.remake(FITTED_CHOICES, source);
  }

  remake(choices, source = this.shown.source) {
    this.#choose(choices);
    return this.#order(source, true);
  }

  /** Waits for every choice to be carried out. Returns null if the last one was not. */
  async settled() {
    let isDone = true;
    while (this.#pending) isDone = await this.#pending;
    return isDone ? this.shown : null;
  }

  async restore() {
    const kept = await recallLarge("maze");
    // Another version's player may want other data; the saved maze outlives that.
    if (kept?.version === document.body.dataset.version) this.#show(kept);
    else if (kept) await this.#recolor(kept);
  }

  forget() {
    this.#line.hangUp();
    this.shown = null;
    this.#form.reset();
    this.player.unload();
  }

  #recolor(kept) {
    this.shown = kept;
    this.#choose(kept.choices);
    return this.#order(kept.source, false);
  }

  #order(source, isNew) {
    this.#isRemaking ||= isNew;
    const choices = Object.fromEntries(new FormData(this.#form));
    const asking = this.#isRemaking ? this.#askAnew(source, choices) : this.#askAgain(choices);
    const pending = asking.then(async (made) => {
      const order = { source, choices, made, version: document.body.dataset.version };
      if (made) await keepLarge("maze", order);
      if (made) this.#show(order, this.#pending === pending);
      if (this.#pending !== pending) return false;
      if (made?.advice && this.#isRemaking) advise(made.advice);
      if (this.shown) this.#choose(this.shown.choices);
      this.#pending = null;
      this.#isRemaking = false;
      return Boolean(made);
    });
    this.#pending = pending;
    return pending;
  }

  #askAnew({ picture, query }, choices) {
    const waiting = "Making your maze…";
    return this.#line.ask("maze", { query: { ...query, ...choices }, body: picture, waiting });
  }

  #askAgain({ theme }) {
    const request = { query: { theme }, body: this.shown.made.saved, waiting: "Painting it…" };
    return this.#line.ask("maze", request);
  }

  #show(order, isLatest = true) {
    this.shown = order;
    if (isLatest) this.#choose(order.choices);
    element("adjust").hidden = !order.source.isPhoto;
    this.player.load(order.made.game, recall("progress"));
    if (!this.#form.hidden) this.player.camera.jumpTo(this.player.camera, 0);
  }

  #choose(choices) {
    for (const [name, value] of Object.entries(choices)) {
      if (this.#form.elements[name]) this.#form.elements[name].value = value;
    }
  }
}
