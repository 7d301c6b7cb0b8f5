import { element, write } from "../player/dom.js";
import { showImage, showList } from "./lists.js";
import { makeMaze } from "./maze.js";
import { iconOf } from "./orders.js";
import { defineScreen } from "./screens.js";
import { state, update } from "./store.js";
import { edit } from "./works.js";

/** For each topic: the ids of its subjects, best first. */
export const TOPICS = JSON.parse(element("topics").textContent);

export const NAMES = JSON.parse(element("subject-names").textContent);

function pick(kind, subject) {
  edit({ kind, subject });
  makeMaze();
}

element("topic-chips").onchange = ({ target }) => update({ topic: target.value });
element("plain").onclick = () => pick("plain", null);

defineScreen("subject", () => {
  element("topic-chips").querySelector(`[value=${state.topic}]`).checked = true;
  const subjects = TOPICS[state.topic].map((key) => ({ key }));
  showList(element("subjects"), subjects, (button, { key }) => {
    showImage(button.querySelector("img"), iconOf({ subject: key }));
    write(button.querySelector("span"), NAMES[key]);
    button.onclick = () => pick("subject", key);
  });
});
