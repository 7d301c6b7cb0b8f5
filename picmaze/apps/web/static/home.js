import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { connectControls, showControls } from "./forms.js";
import { stopJob } from "./job.js";
import { isBlank } from "./likeness.js";
import { showImage, showList } from "./lists.js";
import { made } from "./maze.js";
import { inquire, mention } from "./notice.js";
import { iconOf, isSet, namesIn } from "./orders.js";
import { defineScreen, open } from "./screens.js";
import { send } from "./server.js";
import { keep } from "./store.js";
import { NAMES } from "./subjects.js";
import { connectChooser, keepPicture } from "./uploads.js";
import { firstWay } from "./ways.js";
import {
  allWorks,
  forgetEverything,
  forgetWork,
  keepWork,
  newWork,
  settings,
  sourceScreen,
} from "./works.js";

const YEAR = 365 * 24 * 3600; // seconds
const NAMES_IN_A_TITLE = 3;

function firstNamesIn(work) {
  const names = namesIn(work);
  const more = names.length > NAMES_IN_A_TITLE ? "…" : "";
  return names.slice(0, NAMES_IN_A_TITLE).join(", ") + more;
}

function titleOf(work) {
  const own = work.kind === "class" ? firstNamesIn(work) : work.text || work.choices.title;
  return own || NAMES[work.subject] || say(`kind_${work.kind}`);
}

/** Where it was left: at what was made of it, or else at its source. */
function screenOf(work) {
  if (!work.isMade || isBlank(work)) return sourceScreen(work);
  return isSet(work) ? "pages" : "maze";
}

function purposeOf(work) {
  if (!work.isMade) return say("unfinished");
  return say(work.choices.paper ? "to_print" : "to_play");
}

function askToRemove(work, title) {
  const drop = async () => {
    await forgetWork(work);
    mention(say("work_dropped"));
  };
  inquire(say("drop_asks", { title }), { drop, cancel() {} });
}

function paintWork(item, { work }) {
  const [tile, remover] = item.children;
  const title = titleOf(work);
  showImage(tile.querySelector("img"), iconOf(work));
  write(tile.querySelector("span"), title);
  write(tile.querySelector("small"), purposeOf(work));
  tile.onclick = () => open(screenOf(work), work);
  remover.ariaLabel = `${say("drop")}: ${title}`;
  remover.onclick = () => askToRemove(work, title);
}

async function forget() {
  stopJob();
  made.forget();
  firstWay.forget();
  await forgetEverything();
  mention(say("forgotten"));
}

async function quit() {
  if (!(await send({ path: "quit" }))) return;
  document.body.replaceChildren(element("farewell").content);
}

for (const button of document.querySelectorAll("[data-begin]")) {
  const kind = button.dataset.begin;
  button.onclick = () => open(kind, keepWork(newWork(kind)));
}
connectChooser(document.querySelector("[data-begin=photo]"), async ([file]) => {
  const picture = await keepPicture(file);
  if (!picture) return;
  const work = { ...newWork("photo"), picture };
  if (picture.staysWhole) work.choices.cut_out = "False";
  open("photo", keepWork(work));
});
connectControls(element("settings"), (choice) => keep("settings", { ...settings(), ...choice }));
element("language").onchange = ({ target }) => {
  // biome-ignore lint/suspicious/noDocumentCookie: the newer way needs HTTPS
  document.cookie = `picmaze-language=${target.value}; path=/; max-age=${YEAR}; samesite=strict`;
  location.reload();
};
element("forget").onclick = () =>
  inquire(say("forget_asks"), { forget_them: forget, keep_them() {} });
element("quit").onclick = () => inquire(say("quit_asks"), { quit, cancel() {} });

defineScreen("home", () => {
  showControls(element("settings"), { choices: settings() });
  element("paper-settings").hidden = settings().purpose !== "paper";
  const works = allWorks().map((work) => ({ key: work.id, work }));
  element("earlier").hidden = !works.length;
  showList(element("works"), works, paintWork);
});
