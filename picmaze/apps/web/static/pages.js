// Every page of a class set or a book. While it is made again, the last one's pages stand in.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { chosen } from "./choices.js";
import { entriesWithAges, withEntryAt, without } from "./entries.js";
import { followJob, stopJob } from "./job.js";
import { showImage, showList } from "./lists.js";
import { advise } from "./notice.js";
import { iconOf, namesIn } from "./orders.js";
import { printPages } from "./printing.js";
import { download } from "./saving.js";
import { defineScreen } from "./screens.js";
import { state } from "./store.js";
import { current, edit, newSeed } from "./works.js";

const entries = () => entriesWithAges(current());

const put = (entry, place) => edit({ entries: withEntryAt(entries(), entry, place) });

/** Each is given one entry of a book, and its place. None touches any other entry. */
const ACTIONS = {
  earlier: (entry, place) => put(entry, place - 1),
  later: (entry, place) => put(entry, place + 1),
  redo: (entry, place) => put({ ...entry, seed: newSeed() }, place),
  drop(entry, place) {
    edit({ entries: without(entries(), entry.id) });
    advise(say("dropped"), { undo: () => put(entry, place), ok() {} });
  },
};

function pagesOf({ id, pages }, name, size) {
  return pages
    .find(([file]) => file === name)[1]
    .map((points, number) => ({
      key: `${name} ${number}`,
      name,
      label: labelOf(name, number + 1),
      points,
      address: `job/${id}/${name}/${number}/${size}`,
    }));
}

/** A book's puzzles stand in the order that they have now, among the pages that were printed. */
function shownPages(work, printed) {
  const pages = printed?.pages.flatMap(([name]) => pagesOf(printed, name, "small")) ?? [];
  if (work.kind !== "book") {
    const names = printed?.puzzlePages.length === namesIn(work).length ? namesIn(work) : [];
    return pages.map((page, at) => ({ ...page, label: names[at] ?? page.label }));
  }
  const placeOf = (number) => pages.findIndex(({ key }) => key === `book.pdf ${number}`);
  const places = printed?.puzzlePages.map(placeOf) ?? [];
  const puzzles = entriesWithAges(work).map((entry, place) => {
    const isIt = ({ id, seed }) => id === entry.id && seed === entry.seed;
    const page = pages[places[printed?.work.entries.findIndex(isIt)]];
    const label = say("maze_number", { number: place + 1 });
    return { ...page, key: entry.id, template: "puzzle-page", label, entry, place };
  });
  return [...pages.slice(0, places[0]), ...puzzles, ...pages.slice(places.at(-1) + 1)];
}

function paintPage(card, { name, label, points, address, entry, place }) {
  const opener = card.querySelector(".page");
  showImage(opener.querySelector("img"), address ?? iconOf(entry));
  if (points) opener.style.aspectRatio = points.join("/");
  card.classList.toggle("wide", name === "cover.pdf");
  opener.disabled = !address;
  opener.ariaLabel = label;
  opener.onclick = () => enlarge(address, label);
  write(card.querySelector("span"), label);
  if (entry) paintEntry(card, entry, place, label);
}

function paintEntry(card, entry, place, label) {
  showImage(card.querySelector("p img"), iconOf(entry));
  const isRising = Boolean(chosen("oldest", current()));
  write(card.querySelector("small"), isRising ? say("years", entry) : "");
  for (const button of card.querySelectorAll("[data-act]")) {
    button.ariaLabel = `${button.title}: ${label}`;
    button.disabled = button.dataset.act === "drop" && current().entries.length < 2;
    button.onclick = () => ACTIONS[button.dataset.act](entry, place);
  }
}

function labelOf(name, number) {
  if (name === "cover.pdf") return say("cover");
  return say(name.includes("answers") ? "key_number" : "page_number", { number });
}

function enlarge(address, label) {
  Object.assign(element("enlarged"), { src: address.replace(/small$/, "large"), alt: label });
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
element("print-set").onclick = () => printPages(pagesOf(state.printed, "class.pdf", "sharp"));
for (const button of document.querySelectorAll("[data-file]")) {
  const path = () => `job/${state.printed.id}/${button.dataset.file}`;
  button.onclick = () => download({ path: path(), method: "GET" });
}

defineScreen("pages", (work) => {
  if (!work.isStopped) followJob(work);
  const printed = state.printed?.work.id === work.id ? state.printed : null;
  const isHalted = Boolean(work.isStopped || state.job?.hasFailed);
  const isReady = Boolean(printed && !state.job && !isHalted);
  const [done, total] = state.job?.steps ?? [0, 0];
  element("pages-screen").dataset.kind = work.kind;
  element("working").hidden = isReady || isHalted;
  element("halted").hidden = !isHalted;
  element("ready").hidden = !isReady;
  Object.assign(element("progress"), { value: done, max: total || 1 });
  write(element("steps"), total ? say("steps", { done, total }) : say("starting"));
  write(element("remarks"), isReady ? printed.remarks.join(" ") : "");
  showList(element("pages"), shownPages(work, printed), paintPage);
});
