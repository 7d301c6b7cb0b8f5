// How much of one work is in another.
import { liveOf } from "./entries.js";
import { isSet, mazeOrder, namesIn, setOrder } from "./orders.js";
import { strokesIn } from "./strokes.js";

/** For each kind of work: the things that the user has put into its source, as texts. */
const PARTS = {
  drawing: (work) => strokesIn(work).map(String),
  photo: ({ picture }) => [picture.id],
  words: ({ text }) => [text?.trim()],
  subject: ({ subject }) => [subject],
  plain: () => ["plain"],
  class: namesIn,
  book: ({ entries }) => liveOf(entries).map(({ id }) => id),
};

const partsOf = (work) => PARTS[work.kind](work).filter(Boolean);

const orderOf = (work) => JSON.stringify(isSet(work) ? setOrder(work) : mazeOrder(work));

export const isBlank = (work) => !partsOf(work).length;

/** Whether the same would be made of both. */
export const areAlike = (one, other) => one.kind === other.kind && orderOf(one) === orderOf(other);

export function sharePart(one, other) {
  const parts = new Set(partsOf(one));
  return partsOf(other).some((part) => parts.has(part));
}
