// All that the page knows. A screen shows it, and changes it only through `update` and `keep`.
import { recallAll, remember } from "../player/storage.js";
import { say } from "../player/words.js";
import { advise } from "./notice.js";

export const HOME = { screen: "home" };

export const state = {
  /** The `screen` on show and its `work`. The browser's history holds this too. */
  place: history.state ?? HOME,
  /** What outlasts a reload, by name: the `settings`, and each work under its id. */
  kept: recallAll(),
  /** Which of the maze's panels is open, whether its sheet shows the answer, and the topic. */
  panel: null,
  showsAnswer: false,
  topic: "animals",
  // The server's latest answers join these, under the names of their queries.
};

const watchers = [];
let hasWarned = false;

export const watch = (watcher) => watchers.push(watcher);

export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/** It is written at once, so that no reload can outrun it. Null forgets it. */
export function keep(name, value) {
  if (!remember(name, value)) warnOfLoss();
  const { [name]: _, ...others } = state.kept;
  update({ kept: value === null ? others : { ...others, [name]: value } });
}

export function warnOfLoss() {
  if (!hasWarned) advise(say("will_not_keep"));
  hasWarned = true;
}

// Every tab sees what the others keep, so none writes stale work over theirs.
for (const event of ["storage", "pageshow"]) {
  addEventListener(event, () => hasWarned || update({ kept: recallAll() }));
}
