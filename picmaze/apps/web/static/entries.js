// A book's `entries` each have an `id`, and a `picture` or a `subject`. Each also has its own
// `seed` and `age`, so that its maze does not depend on its place, or on the others.
import { choicesOf } from "./choices.js";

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

/** The entry is taken from wherever it was, and put at this place, from 0. */
export function withEntryAt(entries, entry, place) {
  const others = without(entries, entry.id);
  others.splice(Math.max(0, place), 0, entry);
  return others;
}
