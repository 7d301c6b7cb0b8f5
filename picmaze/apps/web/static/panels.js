// The panels for changing and for saving a maze. One at a time takes the place of its tools.
import { element, write } from "../player/dom.js";
import { clamp } from "../player/numbers.js";
import { canSave, isForPaper } from "./choices.js";
import { connectControls, showControls } from "./forms.js";
import { player } from "./game.js";
import { USUAL_POSTER } from "./orders.js";
import { LIMITS } from "./server.js";
import { state, update } from "./store.js";
import { choose, current, newSeed } from "./works.js";

const GROWTH = 1.35; // from one size to the next
const LEAST_SIZE = 6;

const openers = [...document.querySelectorAll("[aria-controls]")];
const panelOf = (opener) => opener.getAttribute("aria-controls");

/** The whole maze is shown while a panel is open, so that each choice can be seen. */
function openPanel(panel) {
  update({ panel, isChoosing: false });
  if (panel) element(panel).firstElementChild.scrollTop = 0;
  if (!player.game || isForPaper(current())) return;
  if (panel) player.showWhole();
  else player.resumeView();
}

function close() {
  openers.find((opener) => panelOf(opener) === state.panel).focus();
  openPanel(null);
}

/** A step from the size on show, since what is usual for a doodle is tiny for a portrait. */
function resize(factor) {
  const size = current().choices.size || Math.max(...state.made.size);
  choose({ size: clamp(Math.round(size * factor), LEAST_SIZE, LIMITS.side) });
}

/** A new kind of maze has its own best size; and a grid or shape is meant for the kind on show. */
function thatGoWith(choice) {
  if ("theme" in choice) return {};
  if ("picture_in" in choice) return { size: "", grid: "" };
  if (!("grid" in choice || "shape" in choice)) return { size: "" };
  return { size: "", picture_in: element("options").elements.picture_in.value };
}

export function showPanels(work, made) {
  for (const opener of openers) {
    opener.ariaExpanded = panelOf(opener) === state.panel;
    element(panelOf(opener)).hidden = panelOf(opener) !== state.panel;
  }
  element("tools").hidden = Boolean(state.panel);
  const isBlackAndWhite = isForPaper(work) && !["card", "gift"].includes(work.choices.print_as);
  const theme = isBlackAndWhite ? "print" : "light";
  const usual = { ...made?.usual, theme, poster: USUAL_POSTER };
  const choices = { ...work.choices, picture_in: work.choices.picture_in || usual.picture_in };
  showControls(element("options"), { ...work, choices }, usual);
  for (const button of element("saves").querySelectorAll("[data-save]")) {
    button.hidden = !canSave(button.dataset.save, work, usual);
  }
  element("ball-field").hidden = !canSave("stl", work, usual);
  const size = made ? Math.max(...made.size) : Number.NaN;
  write(element("cells"), made?.size.join(" × ") ?? "");
  element("smaller").disabled = !(size > LEAST_SIZE);
  element("larger").disabled = !(size < LIMITS.side);
}

for (const opener of openers) {
  opener.onclick = () => openPanel(state.panel === panelOf(opener) ? null : panelOf(opener));
}
for (const button of document.querySelectorAll(".panel .close")) button.onclick = close;
document.addEventListener("keydown", ({ key }) => key === "Escape" && state.panel && close());
connectControls(element("options"), (choice) => choose({ ...thatGoWith(choice), ...choice }));
element("smaller").onclick = () => resize(1 / GROWTH);
element("larger").onclick = () => resize(GROWTH);
element("another").onclick = () => choose({ seed: newSeed() });
