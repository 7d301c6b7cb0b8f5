import { element } from "../player/dom.js";
import { Player } from "../player/player.js";
import { recall, remember } from "../player/storage.js";
import { advise, complain, dismiss, mention } from "./notice.js";
import { Pad } from "./pad.js";
import { connectPanels, openPanel } from "./panels.js";
import { Photo } from "./photo.js";
import { save } from "./saving.js";
import { Screens } from "./screens.js";
import { forgetLarge, keepSmall } from "./shelf.js";
import { Workshop } from "./workshop.js";

const CRAYON = { color: "#26243a", width: 11, dot: 30 };

const player = new Player((progress) => keepSmall("progress", progress));
const workshop = new Workshop(player);
const photo = new Photo();
const pad = new Pad(element("pad"), CRAYON, drawingChanged);
const screens = new Screens(
  (name) => (name === "play" ? Boolean(player.game) : photo.isReady),
  screenChanged,
);

function drawingChanged({ strokes, canUndo }) {
  element("undo").disabled = !canUndo;
  element("clear").disabled = element("make").disabled = !strokes.length;
  element("invitation").hidden = strokes.length > 0;
  keepSmall("drawing", strokes.length ? strokes : null);
}

function screenChanged(name) {
  openPanel();
  element("resume").hidden = !player.game;
  if (name !== "play" && player.isSolving) player.stop();
}

async function makeFrom(source) {
  if (source && (await workshop.begin(source))) screens.open("play");
}

async function openPhoto({ target }) {
  const [file] = target.files;
  const limit = Number(target.dataset.limit);
  target.value = ""; // so that the same file can be chosen again
  if (file?.size >= limit) complain(`That file is over ${limit / 1e6} MB. Choose a smaller one.`);
  else if (file && (await photo.open(file))) screens.open("found");
}

async function forget() {
  workshop.forget();
  photo.forget();
  pad.load([]);
  element("typed").reset();
  for (const name of ["progress", "words"]) remember(name, null);
  await forgetLarge();
  screens.show();
  mention("All forgotten.");
}

element("undo").onclick = () => pad.undo();
element("clear").onclick = () => pad.clear();
element("make").onclick = async () => makeFrom({ picture: await pad.picture(), query: { ink: 1 } });
element("choose").onclick = () => element("file").click();
element("file").onchange = openPhoto;
element("accept").onclick = async () => makeFrom(await photo.source());
element("adjust").onclick = () => screens.open("found");
element("resume").onclick = () => screens.open("play");
element("text").oninput = ({ target }) => keepSmall("words", target.value || null);
element("typed").onsubmit = (event) => {
  event.preventDefault();
  makeFrom({ query: { text: element("text").value } });
};
element("forget").onclick = () =>
  advise("Forget your drawing, photo and maze?", { "Forget them": forget, "Keep them": dismiss });
for (const button of document.querySelectorAll("[data-save]")) {
  button.onclick = () => save(workshop, button.dataset.save);
}
connectPanels(player);
addEventListener("popstate", dismiss);
Object.assign(window, { player, workshop }); // for the console, and the tests

pad.load(recall("drawing") ?? []);
element("text").value = recall("words") ?? "";
await Promise.allSettled([workshop.restore(), photo.restore()]);
screens.show();
