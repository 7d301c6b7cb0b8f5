// A book's `entries` each have an `id`, and a `picture` or a `subject`. Each also has its own
// `seed` and `age`, so that its maze does not depend on its place, or on the others.
//
// Each has its own `undos` too: for every edit of it, the edit that would take that one back. An
// entry that `isRemoved` keeps its place in the list, so that it can be brought back there.
import { choicesOf } from "./choices.js";

/** Those that are in the book. */
export const liveOf = (entries = []) => entries.filter((entry) => !entry.isRemoved);

/**
 * A book's entries, each with an age. One keeps its age while the book's `ages` stay the same.
 * The others are spread over those ages, and each goes where its age comes in the book.
 */
export function entriesWithAges(work) {
  const { age: youngest, oldest = youngest } = choicesOf(work);
  const all = work.entries ?? [];
  if (!youngest) return all.map(({ age: _age, ages: _ages, ...entry }) => entry);
  const ages = `${youngest}-${oldest}`;
  const years = oldest - youngest + 1;
  const entries = all.filter((entry) => entry.ages === ages);
  const newcomers = all.filter((entry) => entry.ages !== ages);
  for (const [at, entry] of newcomers.entries()) {
    const share = (at + 0.5) / newcomers.length;
    const age = Number(youngest) + Math.floor(share * years);
    const place = entries.findLastIndex((each) => each.age <= age) + 1;
    entries.splice(place, 0, { ...entry, age, ages });
  }
  return entries;
}

export const without = (entries, id) => entries.filter((entry) => entry.id !== id);

/** An edit is a `step` of 1 or -1 along the book; or else a new `seed`, or `isRemoved`. */
export function withEdit(entries, entry, edit) {
  const undos = [...(entry.undos ?? []), oppositeOf(edit, entry)];
  return applied(entries, { ...entry, undos }, edit);
}

/** The entry's last edit is taken back. Whatever was done to the others since then stays. */
export function withUndo(entries, entry) {
  return applied(entries, { ...entry, undos: entry.undos.slice(0, -1) }, entry.undos.at(-1));
}

function oppositeOf(edit, entry) {
  if (edit.step) return { step: -edit.step };
  return edit.isRemoved ? { isRemoved: false } : { seed: entry.seed };
}

function applied(entries, entry, { step = 0, ...changes }) {
  const placeIn = (list, { id }) => list.findIndex((each) => each.id === id);
  const live = liveOf(entries);
  const neighbour = step ? live[placeIn(live, entry) + step] : null;
  const place = placeIn(entries, neighbour ?? entry);
  return without(entries, entry.id).toSpliced(place, 0, { ...entry, ...changes });
}
