import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { connectControls, showControls } from "./forms.js";
import { stopJob } from "./job.js";
import { showImage, showList } from "./lists.js";
import { made } from "./maze.js";
import { advise, mention } from "./notice.js";
import { iconOf, namesIn } from "./orders.js";
import { defineScreen, open, sourceScreen } from "./screens.js";
import { send } from "./server.js";
import { keep, state } from "./store.js";
import { strokesIn } from "./strokes.js";
import { NAMES } from "./subjects.js";
import { connectChooser, keepPicture } from "./uploads.js";
import { allWorks, forgetWorks, keepWork, newWork, settings } from "./works.js";

const YEAR = 365 * 24 * 3600; // seconds

function titleOf(work) {
  const own = work.kind === "class" ? namesIn(work).join(", ") : work.text || work.choices.title;
  return own || NAMES[work.subject] || say(`kind_${work.kind}`);
}

/** Where it was left: at what was made of it, or else at its source. */
function screenOf(work) {
  const isCleared = work.kind === "drawing" && !strokesIn(work).length;
  if (!work.isMade || isCleared) return sourceScreen(work);
  return ["class", "book"].includes(work.kind) ? "pages" : "maze";
}

async function forget() {
  stopJob();
  made.forget();
  for (const name of Object.keys(state.kept)) keep(name, null);
  await forgetWorks([]);
  mention(say("forgotten"));
}

async function quit() {
  if (!(await send({ path: "quit" }))) return;
  document.body.replaceChildren(element("farewell").content);
}

for (const button of document.querySelectorAll("[data-begin]")) {
  button.onclick = () => open(button.dataset.begin, newWork(button.dataset.begin));
}
connectChooser(document.querySelector("[data-begin=photo]"), async ([file]) => {
  const picture = await keepPicture(file);
  if (picture) open("photo", keepWork({ ...newWork("photo"), picture }));
});
connectControls(element("settings"), (choice) => keep("settings", { ...settings(), ...choice }));
element("language").onchange = ({ target }) => {
  // biome-ignore lint/suspicious/noDocumentCookie: the newer way needs HTTPS
  document.cookie = `picmaze-language=${target.value}; path=/; max-age=${YEAR}; samesite=strict`;
  location.reload();
};
element("forget").onclick = () =>
  advise(say("forget_asks"), { forget_them: forget, keep_them() {} });
element("quit").onclick = () => advise(say("quit_asks"), { quit, cancel() {} });

defineScreen("home", () => {
  showControls(element("settings"), { choices: settings() });
  element("paper-settings").hidden = settings().purpose !== "paper";
  const works = allWorks().map((work) => ({ key: work.id, work }));
  element("earlier").hidden = !works.length;
  showList(element("works"), works, (button, { work }) => {
    showImage(button.querySelector("img"), iconOf(work));
    write(button.querySelector("span"), titleOf(work));
    write(button.querySelector("small"), say(work.choices.paper ? "to_print" : "to_play"));
    button.onclick = () => open(screenOf(work), work);
  });
});
