"use strict";

// Moves a ball through a maze that Python made, drew and solved.
class Player {
  static KEYS = ["ArrowRight", "ArrowDown", "ArrowLeft", "ArrowUp"]; // in the order of a cell's arms
  static GRAB = 36; // pixels from the ball within which a touch drags it; further off, it swipes
  static SWIPE = 18;
  static LEAP = 5; // cells that the ball will go to catch up with a finger

  constructor(page) {
    this.board = page.getElementById("board");
    this.status = page.getElementById("status");
    page.getElementById("solve").onclick = () => this.solve();
    page.getElementById("restart").onclick = () => this.restart();
    page.addEventListener("keydown", (event) => this.press(event));
    this.board.onpointerdown = (event) => this.touch(event);
    this.board.onpointermove = (event) => this.slide(event);
    this.board.onpointerup = this.board.onpointercancel = () => (this.finger = null);
  }

  load(game) {
    this.game = game;
    this.steps = [1, game.columns, -1, -game.columns];
    this.board.innerHTML = game.puzzle + game.answer;
    this.board.style.background = game.colors.paper;
    [this.svg] = this.board.children;
    this.board.lastElementChild.classList.add("answer");
    this.line = this.shape("polyline", {
      fill: "none", stroke: game.colors.trail, "stroke-width": game.pitch,
      "stroke-linecap": "square",
    });
    this.svg.firstElementChild.after(this.line); // over the paper, under the walls
    this.ball = this.shape("circle", {
      r: Math.max(0.5 * game.pitch, this.svg.viewBox.baseVal.width / 70), fill: game.colors.ball,
      stroke: game.colors.paper, "stroke-width": game.pitch / 7, class: "ball",
    });
    this.restart();
  }

  shape(name, attributes) {
    const element = document.createElementNS(this.svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return this.svg.appendChild(element);
  }

  restart() {
    cancelAnimationFrame(this.frame);
    this.trail = [this.game.search[0]];
    this.show();
  }

  get cell() { return this.trail.at(-1); }

  get solved() { return this.cell === this.game.search.at(-1); }

  exits(cell) {
    const arms = parseInt(this.game.arms[cell], 16);
    return this.steps.filter((_, turn) => arms >> turn & 1).map((step) => cell + step);
  }

  centre(cell) {
    const { columns, pitch, firstCentre: [x, y] } = this.game;
    return [x + (cell % columns) * pitch, y + Math.floor(cell / columns) * pitch];
  }

  // Going back takes the trail up again, so it is always the live path.
  enter(cell) {
    if (this.solved || !this.exits(this.cell).includes(cell)) return;
    if (cell === this.trail.at(-2)) this.trail.pop();
    else this.trail.push(cell);
  }

  show() {
    const [x, y] = this.centre(this.cell);
    this.ball.setAttribute("cx", x);
    this.ball.setAttribute("cy", y);
    this.line.setAttribute("points", this.trail.map((cell) => this.centre(cell)).join(" "));
    this.board.classList.toggle("solved", this.solved);
    this.status.textContent = this.solved
      ? "Solved! Look what the path drew."
      : "Drag, swipe or use the arrow keys.";
  }

  go(cells) {
    cancelAnimationFrame(this.frame);
    cells.forEach((cell) => this.enter(cell));
    this.show();
  }

  play(cells, perSecond) {
    cancelAnimationFrame(this.frame);
    const began = performance.now();
    let done = 0;
    const advance = () => {
      const due = Math.min(cells.length, 1 + ((performance.now() - began) / 1000) * perSecond);
      while (done < due) this.enter(cells[done++]);
      this.show();
      if (done < cells.length) this.frame = requestAnimationFrame(advance);
    };
    advance();
  }

  solve() {
    this.restart();
    this.play(this.game.search.slice(1), Math.max(25, this.game.search.length / 12));
  }

  press(event) {
    const turn = Player.KEYS.indexOf(event.key);
    if (turn < 0 || !this.board.offsetParent || event.target.matches("input, select")) return;
    event.preventDefault();
    this.go([this.cell + this.steps[turn]]);
  }

  distance(cell, event) {
    const spot = new DOMPoint(...this.centre(cell)).matrixTransform(this.svg.getScreenCTM());
    return Math.hypot(spot.x - event.clientX, spot.y - event.clientY);
  }

  touch(event) {
    this.board.setPointerCapture(event.pointerId);
    this.board.focus({ preventScroll: true });
    const drags = this.distance(this.cell, event) < Player.GRAB;
    this.finger = { drags, x: event.clientX, y: event.clientY };
  }

  slide(event) {
    if (!this.finger) return;
    if (this.finger.drags) return this.go(this.wayTowards(event));
    const across = event.clientX - this.finger.x, down = event.clientY - this.finger.y;
    if (Math.hypot(across, down) < Player.SWIPE) return;
    this.finger = null;
    const turn = Math.abs(across) > Math.abs(down) ? (across > 0 ? 0 : 2) : down > 0 ? 1 : 3;
    this.play(this.corridor(this.cell + this.steps[turn]), 45);
  }

  // The short way that ends nearest the finger.
  wayTowards(event) {
    const ways = [[this.cell]];
    for (const way of ways) {
      if (way.length > Player.LEAP) break;
      for (const next of this.exits(way.at(-1))) if (next !== way.at(-2)) ways.push([...way, next]);
    }
    const gaps = ways.map((way) => this.distance(way.at(-1), event));
    return ways[gaps.indexOf(Math.min(...gaps))].slice(1);
  }

  // From this neighbour on, round any bends, to the next choice.
  corridor(first) {
    if (!this.exits(this.cell).includes(first)) return [];
    const way = [this.cell, first];
    while (this.exits(way.at(-1)).length === 2) {
      way.push(this.exits(way.at(-1)).find((next) => next !== way.at(-2)));
    }
    return way.slice(1);
  }
}
