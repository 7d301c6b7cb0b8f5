// The player, and the keeping of its trail.
import { Player } from "../player/player.js";
import { say } from "../player/words.js";
import { areAlike } from "./likeness.js";
import { advise } from "./notice.js";
import { open } from "./screens.js";
import { state, watch } from "./store.js";
import { current, edit, keepWork, newId } from "./works.js";

/** The work whose maze is in the player, as it was when that was made. */
let played = null;

/** A trail is kept with a copy `of` the work as it was played, which outlasts any later edit. */
export const player = new Player((progress) => {
  const { progress: _, ...of } = played;
  const work = state.kept[of.id];
  if (work) keepWork({ ...work, progress: { ...progress, of } });
});

watch(() => state.place.screen !== "maze" && player.isSolving && player.stop());

export function showGame({ game, work }) {
  const { progress } = current();
  if (game === player.game) {
    player.catchUp(progress);
    return;
  }
  played = work;
  player.load(game, progress);
  if (state.panel) player.camera.jumpTo(player.camera, 0);
  const isUnfinished = progress?.turns && !progress.isSolved;
  if (isUnfinished && progress.id !== game.id && !areAlike(progress.of, work)) setAside(progress);
}

/** A game that was under way when its maze was replaced becomes a work of its own. */
function setAside(progress) {
  edit({ progress: null });
  const earlier = keepWork({ ...progress.of, id: newId(), isMade: true, progress });
  advise(say("game_kept"), { back_to_game: () => open("maze", earlier), ok() {} });
}
