// What the server is asked to make of a work, and a small picture that stands for it.
import { choicesOf } from "./choices.js";
import { entriesWithAges, liveOf } from "./entries.js";
import { pathOf, strokesIn } from "./strokes.js";

export const USUAL_POSTER = "a2";

export const isSet = ({ kind }) => kind === "class" || kind === "book";

export function mazeOrder(work) {
  const { kind, text, subject, picture } = work;
  const strokes = strokesIn(work);
  const source = {
    drawing: { strokes },
    photo: { strokes, ...(picture?.turns && { turns: picture.turns }) },
    words: { text },
    subject: { subject },
  };
  const { print_as, poster = USUAL_POSTER, ...choices } = choicesOf(work);
  if (["card", "gift"].includes(print_as)) choices[print_as] = "True";
  if (print_as === "poster") Object.assign(choices, { paper: poster, tile: choices.paper });
  return { fields: { ...choices, ...source[kind] }, files: picture ? [picture.id] : [] };
}

export function setOrder(work) {
  if (work.kind === "class") return { fields: { ...choicesOf(work), names: namesIn(work) } };
  const aged = liveOf(entriesWithAges(work));
  const files = aged.filter((each) => each.picture).map((each) => each.picture.id);
  const entries = aged.map(({ seed, age, subject, picture }) => {
    if (!picture) return { seed, age, subject };
    return { seed, age, file: files.indexOf(picture.id), staysWhole: picture.staysWhole };
  });
  const { oldest, ...choices } = choicesOf(work);
  if (oldest) choices.age += `-${oldest}`;
  return { fields: { ...choices, entries }, files };
}

/** As the server read them. Until it has, there is one on each line, or between commas. */
export function namesIn({ text = "", columns, column }) {
  if (columns) return columns[column].names;
  const names = text.split(/[\n,;、]/);
  return names.map((name) => name.trim()).filter(Boolean);
}

/** The address of a picture of a work, or of an entry in a book. */
export function iconOf(work) {
  if (work.picture) return work.picture.small;
  if (work.kind === "plain") return "thumbnail/grid?value=square";
  if (work.subject) return `subject/${work.subject}`;
  if (work.kind !== "drawing") return `static/${work.kind}.svg`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000">
    <path d="${strokesIn(work).map(pathOf).join("")}" fill="none" stroke="#26243a"
      stroke-width="32" stroke-linecap="round" stroke-linejoin="round"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
