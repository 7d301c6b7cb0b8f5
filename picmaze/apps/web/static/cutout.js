// Removing a photo's background takes a model, which the server downloads only if the user agrees.
import { element } from "../player/dom.js";
import { ask } from "./server.js";
import { keep, state } from "./store.js";

const DECLINED = "declinedModel";

let isFetched = false;

/** Resolves to the value of the button that was pressed. Escape presses none. */
function answerToQuestion() {
  const dialog = element("model-question");
  dialog.returnValue = "";
  for (const button of dialog.querySelectorAll("button")) {
    button.onclick = () => dialog.close(button.value);
  }
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue);
  });
}

/** Resolves to whether the server has the model. After a no, it asks only if told to ask `again`. */
export async function offerModel({ again = false } = {}) {
  if (isFetched || (state.kept[DECLINED] && !again)) return isFetched;
  const isAgreed = (await answerToQuestion()) === "yes";
  keep(DECLINED, !isAgreed);
  isFetched = isAgreed && Boolean(await ask({ path: "model" }, "fetching_model"));
  return isFetched;
}
