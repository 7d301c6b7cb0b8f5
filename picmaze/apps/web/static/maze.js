// The maze on show follows from its work. To change it, edit the work.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { isForPaper } from "./choices.js";
import { showGame } from "./game.js";
import { isBlank } from "./likeness.js";
import { showImage, showList } from "./lists.js";
import { mazeOrder } from "./orders.js";
import { showPanels } from "./panels.js";
import { defineScreen, focusFirst, open } from "./screens.js";
import { Query } from "./server.js";
import { state, update } from "./store.js";
import { firstWay, hasWays, needsAWay, showWays, wayRequest } from "./ways.js";
import { asMade, current, edit, finish } from "./works.js";

export const made = new Query("made", "making", takeBackChoices);

/** The request for the pages of a work's sheet: the puzzle or, if that is on show, the answer. */
export const sheetOf = (work, size) => ({
  path: `sheet/${state.showsAnswer ? "key" : "pdf"}/${size}`,
  ...mazeOrder(work),
});

const requestFor = (work) =>
  isForPaper(work) ? sheetOf(work, "large") : { path: "maze", ...mazeOrder(work) };

/** The screen changes only once there is a maze to show, or the first of its ways. */
export async function makeMaze() {
  const { place } = state;
  const work = asMade(current());
  const isChoosing = needsAWay(work);
  const isMade = await (isChoosing
    ? firstWay.follow(work, wayRequest(work), true)
    : made.follow(work, requestFor(work), true));
  const isStillWanted = place === state.place && current() && !isBlank(current());
  if (isMade && isStillWanted) open("maze", finish(), { isChoosing });
}

/** A choice that could not be carried out must not stay on show beside the maze that is. */
function takeBackChoices() {
  const shown = state.place.screen === "maze" && made.answerFor(current());
  if (shown) edit({ choices: shown.work.choices });
}

element("compare").onclick = () => {
  update({ isChoosing: true, panel: null });
  focusFirst();
};
element("try-again").onclick = () => made.follow(current(), requestFor(current()), true);
element("show-answer").onchange = ({ target }) => update({ showsAnswer: target.checked });

defineScreen("maze", (work) => {
  if (state.isChoosing) showWays(work);
  else made.follow(work, requestFor(work));
  const answer = state.isChoosing ? null : made.answerFor(work);
  element("maze-screen").classList.toggle("choosing", state.isChoosing);
  element("compare").hidden = !hasWays(work);
  element("maze-screen").classList.toggle("on-paper", isForPaper(work));
  element("maze-screen").classList.toggle("unmade", !answer);
  element("show-answer").checked = state.showsAnswer;
  write(element("advice"), answer?.advice ?? "");
  for (const id of ["summary", "sheet-summary"]) write(element(id), summaryOf(work));
  showPanels(work, answer);
  const pages = (answer?.pages ?? []).map((page, at) => ({ ...page, key: String(at) }));
  showList(element("sheets"), pages, (image, { address, points }) => {
    showImage(image, address);
    image.style.setProperty("--aspect", points[0] / points[1]);
  });
  if (answer?.game) showGame(answer);
});

function summaryOf(work) {
  const { age, difficulty } = work.choices;
  const level = age ? say("years", { age }) : say(`difficulty_${difficulty || "medium"}`);
  return isForPaper(work) ? `${level} · ${say(`paper_${work.choices.paper}`)}` : level;
}
