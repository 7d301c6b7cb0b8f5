// A work is one thing that the user is making: its `kind`, its source, its `choices` and its game.
//
// Once it `isMade`, its source is never edited in place. The edits go to a draft, which is a work
// of its own that `revises` it:
//
//   made work --edit--> draft --make--> takes its place, if some of the old source is left in it
//                                       or else stands beside it
import { forgetFiles } from "./files.js";
import { areAlike, isBlank, sharePart } from "./likeness.js";
import { isSet } from "./orders.js";
import { keep, keepScrap, state, switchTo } from "./store.js";

const SEEDS = 1e6;
/** The countries that print on Letter. */
const LETTER = ["US", "CA", "MX", "PH", "CL", "CO", "CR", "DO", "GT", "PA", "PR", "SV", "VE"];

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const newSeed = () => Math.floor(Math.random() * SEEDS);

/** The browser's country, if it has one. On Linux its language may be just "C". */
function region() {
  try {
    return new Intl.Locale(navigator.language.split("@")[0]).maximize().region;
  } catch {
    return null;
  }
}

/** What was chosen on the first screen. */
export function settings() {
  const paper = LETTER.includes(region()) ? "letter" : "a4";
  return { purpose: "screen", paper, age: "", ...state.kept.settings };
}

/** It starts from the settings alone, so no choice carries over unseen. */
export function newWork(kind) {
  const { purpose, ...forPaper } = settings();
  const isForPaper = purpose === "paper" || isSet({ kind });
  return { id: newId(), kind, choices: { seed: newSeed(), ...(isForPaper && forPaper) } };
}

/** The latest first. */
export const allWorks = () =>
  Object.values(state.kept)
    .filter((each) => each?.kind)
    .sort((one, other) => other.changed - one.changed);

export const workWith = (id) => state.kept[id] ?? state.scraps[id];

/** The work on show, if there is one. */
export const current = () => workWith(state.place.id);

/** The screen on which a work's source is given. */
export const sourceScreen = ({ kind }) => (kind === "plain" ? "subject" : kind);

/** A made work that is just like this one, if there is one. */
export const twinOf = (work) => allWorks().find((each) => each.isMade && areAlike(each, work));

/** A blank work is only a scrap, and so is a draft that changes nothing. */
export function keepWork(work) {
  const original = state.kept[work.revises?.id];
  if (isBlank(work) || (original && areAlike(work, original))) {
    keepScrap(work.id, work);
    if (state.kept[work.id]) keep(work.id, null);
  } else {
    keep(work.id, { ...work, changed: Date.now() });
    if (state.scraps[work.id]) keepScrap(work.id, null);
  }
  return work;
}

export function edit(changes) {
  const work = current();
  const needsDraft = work.isMade && state.place.screen === sourceScreen(work);
  if (!needsDraft) return keepWork({ ...work, ...changes });
  const draft = keepWork({ ...draftOf(work), ...changes });
  switchTo(draft);
  return draft;
}

export const choose = (choices) => edit({ choices: { ...current().choices, ...choices } });

function draftOf({ id, changed, isMade: _isMade, progress: _progress, ...source }) {
  return { ...source, id: newId(), revises: { id, changed } };
}

/** What a work is, once it is made. Nothing is kept yet, since the making may fail. */
export function asMade(work) {
  if (work.isMade) return work;
  const twin = twinOf(work);
  if (twin) return twin;
  const { revises, ...made } = { ...work, isMade: true };
  const original = state.kept[revises?.id];
  const isUntouched = original && original.changed === revises.changed;
  if (!isUntouched || !sharePart(work, original)) return made;
  return { ...made, id: original.id, progress: original.progress };
}

/** The work on show is made. Returns what it now is. */
export function finish(changes) {
  const work = current();
  const made = keepWork({ ...asMade(work), ...changes });
  if (made.id !== work.id) {
    switchTo(made);
    drop(work);
  }
  return made;
}

function drop({ id }) {
  keep(id, null);
  keepScrap(id, null);
}

/** Its files go too, but for those that another work uses. */
export function forgetWork(work) {
  const scraps = Object.values(state.scraps).filter(({ revises }) => revises?.id === work.id);
  [work, ...scraps].forEach(drop);
  const holders = allWorks().flatMap((each) => [each, each.progress?.of, ...(each.entries ?? [])]);
  return forgetFiles(new Set(holders.map((each) => each?.picture?.id)));
}

export function forgetEverything() {
  for (const id of Object.keys({ ...state.kept, ...state.scraps })) drop({ id });
  return forgetFiles(new Set());
}
