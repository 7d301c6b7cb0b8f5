// A text is checked while it is typed. An input names its check in `data-check`, and any fault is
// written beside it. The input is then invalid, so its form will not be sent.
import { write } from "../player/dom.js";
import { send } from "./server.js";
import { watch } from "./store.js";

/** A text is sent to the server once typing has paused for this long. */
export const TYPING_PAUSE_MS = 250;

const inputs = document.querySelectorAll("[data-check]");
/** For each input: the `text` that was last seen in it, and the `aborter` of that one's check. */
const seen = new Map();

function showFault(input, fault) {
  input.setCustomValidity(fault);
  input.ariaInvalid = Boolean(fault);
  write(input.parentElement.querySelector(".fault"), fault);
}

function check(input) {
  const text = input.value.trim();
  if (text === (seen.get(input)?.text ?? "")) return;
  seen.get(input)?.aborter.abort();
  const aborter = new AbortController();
  seen.set(input, { text, aborter });
  showFault(input, "");
  if (!text) return;
  setTimeout(async () => {
    const request = { path: `check/${input.dataset.check}`, fields: { text } };
    const answer = await send(request, aborter.signal);
    if (answer && !aborter.signal.aborted) showFault(input, answer.fault ?? "");
  }, TYPING_PAUSE_MS);
}

for (const input of inputs) input.addEventListener("input", () => check(input));
// The screens fill their inputs in at every change, and so they are looked at just after that.
watch(() => queueMicrotask(() => inputs.forEach(check)));
