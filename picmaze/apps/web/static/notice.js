import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";

const BRIEF_MS = 4000;

// One line for the user. A remark lies on top of any waits, and they on top of a warning. Each
// shows again when what lay on it has gone.
const waits = [];
let remark = null;
let warning = null;

function showLatest() {
  const { words = "", kind = "", actions = {} } = remark ?? waits.at(-1) ?? warning ?? {};
  element("notice").className = kind;
  write(element("message"), kind === "problem" ? "" : words);
  write(element("problem"), kind === "problem" ? words : "");
  const buttons = Object.entries(actions).map(([name, act]) => {
    const button = Object.assign(document.createElement("button"), { textContent: say(name) });
    button.onclick = () => {
      dismiss();
      act();
    };
    return button;
  });
  element("actions").replaceChildren(...buttons);
  document.body.classList.toggle("busy", waits.length > 0);
}

function makeRemark(next) {
  const last = remark;
  remark = next;
  showLatest();
  last?.ended?.();
  return next;
}

export const dismiss = () => makeRemark(null);

/** A remark is dismissed, unless another has taken its place. */
export const withdraw = (own) => own && remark === own && dismiss();

export const complain = (words) => makeRemark({ words, kind: "problem", actions: { ok() {} } });

/** Returns the words of the complaint on show, and dismisses it, to be shown somewhere better. */
export function takeComplaint() {
  const words = remark?.kind === "problem" ? remark.words : "";
  dismiss();
  return words;
}

/** `actions` has a function under the name of each button's words. */
export const advise = (words, actions = { ok() {} }) =>
  makeRemark({ words, kind: "question", actions });

/** A question takes the focus, on its last button, which does no harm. Escape is that answer too. */
export function inquire(words, actions) {
  const asker = document.activeElement;
  const own = advise(words, actions);
  own.ended = () => asker.focus({ preventScroll: true });
  element("actions").lastChild.focus({ preventScroll: true });
}

document.addEventListener("keydown", ({ key }) => key === "Escape" && remark?.ended && dismiss());

/** A warning stays until the user has answered it, whatever else happens. */
export function insist(words) {
  const ok = () => {
    warning = null;
    showLatest();
  };
  warning = { words, kind: "question", actions: { ok } };
  showLatest();
}

export function mention(words) {
  const own = makeRemark({ words, kind: "done" });
  setTimeout(() => withdraw(own), BRIEF_MS);
}

export function beginWait(words) {
  const wait = { words, kind: "waiting" };
  waits.push(wait);
  dismiss();
  return {
    reword(words, actions) {
      Object.assign(wait, { words, actions });
      showLatest();
    },
    end() {
      waits.splice(waits.indexOf(wait), 1);
      showLatest();
    },
  };
}
