// Pages are printed as sharp pictures, since a phone's browser cannot print a PDF from a page.
import { element } from "../player/dom.js";
import { say } from "../player/words.js";
import { sheetOf } from "./maze.js";
import { beginWait, complain } from "./notice.js";
import { open } from "./screens.js";
import { ask } from "./server.js";
import { watch } from "./store.js";
import { current, keepWork, newId, settings, twinOf } from "./works.js";

const paper = new CSSStyleSheet();
document.adoptedStyleSheets = [paper];

/** Each page has the `address` of its picture, and its width and height in `points`. */
export async function printPages(pages) {
  const wait = beginWait(say("printing"));
  const images = pages.map(({ address }) => Object.assign(new Image(), { src: address, alt: "" }));
  const loading = (image) =>
    new Promise((onload, onerror) => Object.assign(image, { onload, onerror }));
  const outcomes = await Promise.allSettled(images.map(loading));
  wait.end();
  if (outcomes.some(({ status }) => status === "rejected")) return complain(say("no_answer"));
  const [width, height] = pages.at(-1).points; // a poster's map may lie the other way
  paper.replaceSync(`@page { size: ${width}pt ${height}pt; margin: 0; }`);
  element("printout").replaceChildren(...images);
  print();
}

element("print").onclick = async () => {
  const sheet = await ask(sheetOf(current(), "sharp"), "printing");
  if (sheet) await printPages(sheet.pages);
};

// A maze for a screen may be too fine or too dark to print. Its sheet is another work.
element("for-paper").onclick = () => {
  const { progress: _, ...work } = current();
  const choices = { ...work.choices, paper: settings().paper, theme: "" };
  if (choices.picture_in === "solution") choices.picture_in = ""; // a portrait is better engraved
  const sheet = { ...work, id: newId(), choices };
  open("maze", twinOf(sheet) ?? keepWork(sheet));
};

// The browser's own shortcut would print the pictures on show, which are less sharp.
document.addEventListener("keydown", (event) => {
  if (event.key !== "p" || !(event.ctrlKey || event.metaKey)) return;
  const button = [element("print"), element("print-set")].find((each) => each.offsetParent);
  if (!button) return;
  event.preventDefault();
  button.click();
});

watch(() => element("printout").replaceChildren());
