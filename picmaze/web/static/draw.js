"use strict";

const element = (id) => document.getElementById(id);
const player = new Player(document);
const pad = new Pad(element("pad"), (strokes) => {
  for (const id of ["undo", "clear", "make"]) element(id).disabled = !strokes;
  element("hint").hidden = strokes > 0;
});
let source; // what the maze is made from: {picture} or {text}
let saved; // the maze on show, as picmaze saves it
let latest = 0; // so that a slow answer cannot replace a newer one

function complain(message) {
  element("problem").textContent = message;
  element("problem").hidden = !message;
}

function showPlay(playing) {
  element("start").hidden = playing;
  element("play").hidden = element("back").hidden = !playing;
}

// Returns nothing if it fails, once the page has said why.
async function ask(path, query, body) {
  complain("");
  document.body.classList.add("busy");
  try {
    const response = await fetch(`${path}?${new URLSearchParams(query)}`, { method: "POST", body });
    if (response.ok) return response;
    complain(await response.text());
  } catch {
    complain("picmaze is not answering; check that it is still running.");
  } finally {
    document.body.classList.remove("busy");
  }
}

async function showMaze(query, body) {
  const turn = ++latest;
  const made = await (await ask("maze", { ...query, theme: element("theme").value }, body))?.json();
  if (!made || turn !== latest) return;
  saved = made.saved;
  showPlay(true);
  player.load(made.game);
  element("board").focus({ preventScroll: true });
  if (made.coarse) element("status").textContent = "A larger size would show more of this picture.";
}

function make(from = source) {
  source = from;
  const query = { size: element("size").value, difficulty: element("difficulty").value };
  return showMaze({ ...query, text: from.text ?? "" }, from.picture);
}

async function save(kind) {
  const sides = [screen.width, screen.height].map((side) => side * devicePixelRatio);
  const shrink = Math.min(1, 4096 / Math.max(...sides));
  const pixels = sides.map((side) => Math.round(side * shrink)).join("x");
  const response = await ask(`save/${kind}`, { screen: pixels }, saved);
  if (!response) return;
  const link = document.createElement("a");
  link.download = response.headers.get("Content-Disposition").split("=")[1];
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

element("undo").onclick = () => pad.keep(-1);
element("clear").onclick = () => pad.keep(0);
element("make").onclick = async () => make({ picture: await pad.picture() });
element("choose").onclick = () => element("file").click();
element("file").onchange = ({ target }) => {
  const [picture] = target.files, limit = Number(target.dataset.limit);
  target.value = ""; // so that the same file can be chosen again
  if (picture?.size >= limit) complain(`That file is over ${limit / 1e6} MB; choose a smaller one.`);
  else if (picture) make({ picture });
};
element("words").onsubmit = (event) => {
  event.preventDefault();
  make({ text: element("text").value });
};
element("back").onclick = () => showPlay(false);
element("another").onclick = element("size").onchange = element("difficulty").onchange = () => make();
element("theme").onchange = async () => {
  const [before, trail] = [player.game.arms, player.trail];
  await showMaze({}, saved);
  if (player.game.arms === before) player.go(trail.slice(1));
};
for (const button of document.querySelectorAll("[data-save]")) {
  button.onclick = () => save(button.dataset.save);
}
