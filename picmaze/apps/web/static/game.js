// The player, and the keeping of its trail.
import { Player } from "../player/player.js";
import { say } from "../player/words.js";
import { advise } from "./notice.js";
import { mazeOrder } from "./orders.js";
import { open } from "./screens.js";
import { state, watch } from "./store.js";
import { current, edit, keepWork, newId } from "./works.js";

/** A trail is kept with a copy `of` the work as it was played, which outlasts any later edit. */
export const player = new Player((progress) => {
  const { progress: _, ...of } = state.made.work;
  if (current()?.id === of.id) edit({ progress: { ...progress, of } });
});

watch(() => state.place.screen !== "maze" && player.isSolving && player.stop());

export function showGame({ game, work }) {
  if (game === player.game) return;
  const { progress } = current();
  player.load(game, progress);
  if (state.panel) player.camera.jumpTo(player.camera, 0);
  const isUnfinished = progress?.turns && !progress.isSolved;
  const orderOf = (each) => JSON.stringify(mazeOrder(each));
  if (isUnfinished && progress.id !== game.id && orderOf(progress.of) !== orderOf(work)) {
    setAside(progress);
  }
}

/** A game that was under way when its maze was replaced becomes a work of its own. */
function setAside(progress) {
  edit({ progress: null });
  const earlier = keepWork({ ...progress.of, id: newId(), isMade: true, progress });
  advise(say("game_kept"), { back_to_game: () => open("maze", earlier), ok() {} });
}
