// A work is one thing that the user is making: its `kind`, its source, its `choices` and its game.
import { forgetFiles } from "./files.js";
import { keep, state } from "./store.js";

const MOST_WORKS = 40;
const SEEDS = 1e6;
/** The countries that print on Letter. */
const LETTER = ["US", "CA", "MX", "PH", "CL", "CO", "CR", "DO", "GT", "PA", "PR", "SV", "VE"];

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");
export const newSeed = () => Math.floor(Math.random() * SEEDS);

/** What was chosen on the first screen. */
export function settings() {
  const { region } = new Intl.Locale(navigator.language.split("@")[0]).maximize();
  const paper = LETTER.includes(region) ? "letter" : "a4";
  return { purpose: "screen", paper, age: "", ...state.kept.settings };
}

/** It starts from the settings alone, so no choice carries over unseen. It is kept once edited. */
export function newWork(kind) {
  const { purpose, ...forPaper } = settings();
  const isForPaper = purpose === "paper" || ["class", "book"].includes(kind);
  return { id: newId(), kind, choices: { seed: newSeed(), ...(isForPaper && forPaper) } };
}

/** The latest first. */
export const allWorks = () =>
  Object.values(state.kept)
    .filter((each) => each?.kind)
    .sort((one, other) => other.changed - one.changed);

/** The work on show, if there is one. */
export function current() {
  const { work } = state.place;
  return state.kept[work?.id] ?? (work?.kind && work);
}

export function keepWork(work) {
  keep(work.id, { ...work, changed: Date.now() });
  const oldest = allWorks().slice(MOST_WORKS);
  if (oldest.length) forgetWorks(oldest);
  return work;
}

export const edit = (changes) => keepWork({ ...current(), ...changes });

export const choose = (choices) => edit({ choices: { ...current().choices, ...choices } });

/** Their files go too, but for those that another work uses. */
export function forgetWorks(works) {
  for (const { id } of works) keep(id, null);
  const holders = allWorks().flatMap((work) => [work, work.progress?.of, ...(work.entries ?? [])]);
  return forgetFiles(new Set(holders.map((each) => each?.picture?.id)));
}
