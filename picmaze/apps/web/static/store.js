// All that the page knows. A screen shows it, and changes it only through the functions here.
import { inTab, onDevice, watchOtherTabs } from "../player/storage.js";
import { say } from "../player/words.js";
import { insist } from "./notice.js";

export const HOME = { screen: "home" };

export const state = {
  /** The `screen` on show, and the `id` of its work. The browser's history holds this too. */
  place: history.state ?? HOME,
  /** What stays on this device, by name: the `settings`, and each work under its id. */
  kept: onDevice.recallAll(),
  /** Works that are not worth keeping, by id. They last as long as this tab. */
  scraps: inTab.recallAll(),
  /** Whether the ways to make the maze are on show, in its place. */
  isChoosing: false,
  /** Which of the maze's panels is open, whether its sheet shows the answer, and the topic. */
  panel: null,
  showsAnswer: false,
  topic: "animals",
  // The server's latest answers join these, under the names of their queries.
};

const watchers = [];
/** What the browser would not keep, by name. It is offered again at every change. */
const refused = new Map();

export const watch = (watcher) => watchers.push(watcher);

export function update(changes) {
  Object.assign(state, changes);
  for (const watcher of watchers) watcher();
}

/** Another work takes the place of the one on show, with no new step in the browser's history. */
export function switchTo({ id }) {
  const place = { ...state.place, id };
  history.replaceState(place, "");
  update({ place });
}

/** It is written at once, so that no reload can outrun it. Null forgets it. */
export function keep(name, value) {
  const wasRefused = refused.delete(name);
  const isWritten = onDevice.remember(name, value);
  offerAgain();
  if (!isWritten && value !== null) {
    refused.set(name, value);
    if (!wasRefused) warnOfLoss();
  }
  update({ kept: withValue(state.kept, name, value) });
}

/** Null forgets it. */
export function keepScrap(id, work) {
  inTab.remember(id, work);
  update({ scraps: withValue(state.scraps, id, work) });
}

export function warnOfLoss() {
  const isFull = Object.keys(onDevice.recallAll()).length > 0;
  insist(say(isFull ? "storage_full" : "will_not_keep"));
}

function offerAgain() {
  for (const [name, value] of refused) {
    if (onDevice.remember(name, value)) refused.delete(name);
  }
}

function withValue(things, name, value) {
  const { [name]: _, ...others } = things;
  return value === null ? others : { ...others, [name]: value };
}

// Every tab sees what the others keep, so none writes stale work over theirs.
watchOtherTabs(() => update({ kept: { ...onDevice.recallAll(), ...Object.fromEntries(refused) } }));
