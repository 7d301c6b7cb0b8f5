// Every page of a class set or a book. While it is made again, the last one's pages stand in.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { chosen } from "./choices.js";
import { entriesWithAges, liveOf, withEdit, withUndo } from "./entries.js";
import { followJob, printedAfresh, stopJob } from "./job.js";
import { showImage, showList } from "./lists.js";
import { iconOf, namesIn } from "./orders.js";
import { printPages } from "./printing.js";
import { download } from "./saving.js";
import { defineScreen } from "./screens.js";
import { state } from "./store.js";
import { current, edit, newSeed } from "./works.js";

/** For each button under a maze of a book: the edit that it makes to that maze's entry. */
const EDITS = {
  earlier: () => ({ step: -1 }),
  later: () => ({ step: 1 }),
  redo: () => ({ seed: newSeed() }),
  drop: () => ({ isRemoved: true }),
};

const addressOf = ({ key }, size) => `job/page/${key}/${size}`;

const cardOf = (page) => ({
  key: `${page.name} ${page.number}`,
  label: labelOf(page.name, page.number + 1),
  page,
});

function classCards(work, printed) {
  const names = printed?.puzzlePages.length === namesIn(work).length ? namesIn(work) : [];
  const cards = printed?.pages.map(cardOf) ?? [];
  return cards.map((card, at) => ({ ...card, label: names[at] ?? card.label }));
}

/** A book's puzzles stand in the order that they have now, among the pages that were printed. */
function bookCards(work, printed) {
  const cards = printed?.pages.map(cardOf) ?? [];
  const placeOf = (number) => cards.findIndex(({ key }) => key === `book.pdf ${number}`);
  const places = printed?.puzzlePages.map(placeOf) ?? [];
  const asPrinted = printed ? liveOf(entriesWithAges(printed.work)) : [];
  const entries = entriesWithAges(work);
  const live = liveOf(entries);
  const puzzles = entries.map((entry) => {
    const isIt = ({ id, seed }) => id === entry.id && seed === entry.seed;
    const page = entry.isRemoved ? null : cards[places[asPrinted.findIndex(isIt)]]?.page;
    const number = live.indexOf(entry) + 1;
    const label = entry.isRemoved ? say("dropped") : say("maze_number", { number });
    return { key: entry.id, template: "puzzle-page", label, page, entry, live };
  });
  return [...cards.slice(0, places[0]), ...puzzles, ...cards.slice(places.at(-1) + 1)];
}

function paintCard(card, { label, page, entry, live }) {
  const opener = card.querySelector(".page");
  showImage(opener.querySelector("img"), page ? addressOf(page, "small") : iconOf(entry));
  if (page) opener.style.aspectRatio = page.points.join("/");
  card.classList.toggle("wide", page?.name === "cover.pdf");
  opener.disabled = !page;
  opener.ariaLabel = label;
  opener.onclick = () => enlarge(addressOf(page, "large"), label);
  write(card.querySelector("span"), label);
  if (entry) paintEntry(card, entry, live, label);
}

function paintEntry(card, entry, live, label) {
  card.classList.toggle("removed", Boolean(entry.isRemoved));
  showImage(card.querySelector("p img"), iconOf(entry));
  const isRising = Boolean(chosen("oldest", current())) && !entry.isRemoved;
  write(card.querySelector("small"), isRising ? say("years", entry) : "");
  const isUseless = {
    earlier: entry === live[0],
    later: entry === live.at(-1),
    drop: live.length < 2,
  };
  const undoer = card.querySelector(".undo");
  for (const button of card.querySelectorAll("[data-act]")) {
    const { act } = button.dataset;
    button.ariaLabel = `${button.title}: ${label}`;
    button.ariaDisabled = Boolean(isUseless[act]); // a button that is `disabled` loses the focus
    button.onclick = () => {
      if (isUseless[act]) return;
      edit({ entries: withEdit(entriesWithAges(current()), entry, EDITS[act]()) });
      if (act === "drop") undoer.focus({ preventScroll: true });
    };
  }
  undoer.hidden = !entry.undos?.length;
  undoer.ariaLabel = `${say("undo")}: ${label}`;
  undoer.onclick = () => {
    edit({ entries: withUndo(entriesWithAges(current()), entry) });
    if (undoer.hidden) card.querySelector("[data-act=redo]").focus({ preventScroll: true });
  };
}

function labelOf(name, number) {
  if (name === "cover.pdf") return say("cover");
  return say(name.includes("answers") ? "key_number" : "page_number", { number });
}

function enlarge(address, label) {
  Object.assign(element("enlarged"), { src: address, alt: label });
  element("close-up").showModal();
}

function setStopped(isStopped) {
  edit({ isStopped: true });
  stopJob();
  edit({ isStopped });
}

element("close-up").onclick = () => element("close-up").close();
element("stop-job").onclick = () => setStopped(true);
element("resume-job").onclick = () => setStopped(false);
element("print-set").onclick = async () => {
  const printed = await printedAfresh();
  const sharp = (page) => ({ address: addressOf(page, "sharp"), points: page.points });
  if (printed) await printPages(printed.pages.map(sharp));
};
for (const button of document.querySelectorAll("[data-file]")) {
  button.onclick = async () => {
    const printed = await printedAfresh();
    const path = `job/${printed?.id}/${button.dataset.file}`;
    if (printed) await download({ path, method: "GET" });
  };
}
// A page's picture fails if the server has forgotten its job. It is soon asked for again.
element("pages-screen").addEventListener("error", printedAfresh, { capture: true });

defineScreen("pages", (work) => {
  if (!work.isStopped) followJob(work);
  const printed = state.printed?.work.id === work.id ? state.printed : null;
  const isHalted = Boolean(work.isStopped || state.job?.hasFailed);
  const isReady = Boolean(printed && !state.job && !isHalted);
  const [done, total] = state.job?.steps ?? [0, 0];
  element("pages-screen").dataset.kind = work.kind;
  element("working").classList.toggle("idle", isReady || isHalted);
  element("halted").classList.toggle("idle", !isHalted);
  element("ready").classList.toggle("idle", !isReady);
  Object.assign(element("progress"), { value: done, max: total || 1 });
  write(element("steps"), total ? say("steps", { done, total }) : say("starting"));
  write(element("remarks"), printed?.remarks.join(" ") ?? "");
  const cards = work.kind === "book" ? bookCards(work, printed) : classCards(work, printed);
  showList(element("pages"), cards, paintCard);
});
