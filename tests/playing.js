// Plays games inside the page, by the events that a finger and a keyboard send. To send each one
// from Python would take minutes. Every function returns whether the game was won.
window.playing = (() => {
  const board = document.getElementById("board");
  const KEY_NAMES = { right: "ArrowRight", down: "ArrowDown", left: "ArrowLeft", up: "ArrowUp" };

  function touch(type, inMaze) {
    const { x, y } = player.camera.onBoard(inMaze);
    const box = board.getBoundingClientRect();
    const details = { pointerId: 1, pointerType: "touch", isPrimary: true };
    const place = { clientX: box.x + x, clientY: box.y + y };
    board.dispatchEvent(new PointerEvent(type, { ...details, ...place }));
  }

  function tap(inMaze) {
    touch("pointerdown", inMaze);
    touch("pointerup", inMaze);
    player.finishRolling();
  }

  function press(key) {
    const code = key.startsWith("Arrow") ? key : `Digit${key}`;
    board.dispatchEvent(new KeyboardEvent("keydown", { key, code, bubbles: true }));
  }

  /** Each move must get further along the solution, or the game counts as lost. */
  function playBy(move) {
    const { walk, guide } = player;
    while (!walk.isSolved) {
      const before = walk.trail.length;
      move(guide.solution[before]);
      const isOnSolution = walk.cell === guide.solution[walk.trail.length - 1];
      if (walk.trail.length <= before || !isOnSolution) return false;
    }
    return true;
  }

  const arrowTo = (cell) => player.stage.arrows.find((arrow) => arrow.cell === cell);

  return {
    load: (game) => player.load(game, null),

    byTaps: () => playBy((next) => tap(arrowTo(next).spot)),

    /** It presses whichever key the hint names first. */
    byKeys: () =>
      playBy(() => {
        player.hint();
        const [, name] = document.getElementById("status").textContent.match(/: (\w+)/);
        press(KEY_NAMES[name] ?? name);
      }),

    /** One stroke through these points, each an x and a y. */
    byDrag(points) {
      const places = points.map(([x, y]) => ({ x, y }));
      touch("pointerdown", places[0]);
      for (const place of places) touch("pointermove", place);
      touch("pointerup", places.at(-1));
      return player.walk.isSolved;
    },

    /** The cells of the solution at which some way's key or arrow does not lead along it. */
    cellsWithAFaultyWay() {
      const { walk, game } = player;
      const faulty = [];
      for (let steps = 0; steps < game.solution.length; steps++) {
        const goThere = () => {
          walk.turns = game.solution.slice(0, steps);
        };
        goThere();
        for (const arrow of player.stage.arrows) {
          for (const move of [() => press(arrow.key), () => press(arrow.key), () => tap(arrow.spot)]) {
            goThere();
            const from = walk.cell;
            walk.takeNewSteps();
            move();
            if (walk.takeNewSteps()[0] !== arrow.cell) faulty.push(from);
          }
        }
      }
      return faulty;
    },

    /** Lines of the places at which the ball is painted as it wanders to the goal, frame by frame. */
    linesOfTheBall() {
      const { walk, guide, stage } = player;
      const lines = [];
      stage.motion.advance(0);
      for (const cell of guide.search()) {
        const from = walk.cell;
        const line = [stage.motion.place];
        walk.enter(cell);
        while (stage.motion.advance(8)) line.push(stage.motion.place);
        const goesUnder = walk.grid.isUnderABridge(from) || walk.grid.isUnderABridge(cell);
        if (!goesUnder) lines.push(line.map(({ x, y }) => [x, y]));
      }
      return lines;
    },
  };
})();
