// Which choices apply to a work. The others are neither shown nor sent.
import { element } from "../player/dom.js";

/** What goes together, from `options/combining.py`. */
const RULES = JSON.parse(element("rules").textContent);
/** A rule's word for each kind of work. The others are all pictures. */
const SOURCES = { plain: "plain", words: "words" };
/** In a rule's condition, this stands for any value that is set. */
const ANY = "*";

export const isForPaper = (work) => Boolean(work.choices.paper);

/** What the page hides to stay simple, beyond what the rules forbid. */
const APPLIES = {
  paper: isForPaper,
  print_as: isForPaper,
  message: (work) => chosen("print_as", work) === "card",
  poster: (work) => chosen("print_as", work) === "poster",
  title: isForPaper,
  trail: isForPaper,
  activity: isForPaper,
  quiz: isForPaper,
  bare: ({ kind, choices }) => kind === "subject" && Boolean(choices.paper),
  start_picture: isForPaper,
  goal_picture: isForPaper,
  size: (work) => !isForPaper(work) && !work.choices.age,
  oldest: (work) => Boolean(work.choices.age),
  color: ({ kind }) => kind === "photo",
};

// Two choices may each have a rule about the other. `asking` lists those that are being settled
// already, and each of them is taken as it was set.

function fact(name, work, asking) {
  if (name === "source") return SOURCES[work.kind] ?? "picture";
  return (asking.includes(name) ? work.choices[name] : chosen(name, work, asking)) || null;
}

function isInForce(rule, work, asking) {
  return Object.entries(rule.when).every(([name, listed]) => {
    const value = fact(name, work, asking);
    return listed.includes(value) || (listed.includes(ANY) && value !== null);
  });
}

/** The rules about this choice that are in force. One with no `values` covers them all. */
const rulesFor = (name, work, asking) =>
  RULES.filter((rule) => rule.options.includes(name) && isInForce(rule, work, [...asking, name]));

export function applies(name, work, asking = []) {
  const isShown = APPLIES[name]?.(work) ?? true;
  return isShown && rulesFor(name, work, asking).every((rule) => rule.values);
}

export function allows(name, value, work, asking = []) {
  if (name === "oldest") return value === "" || Number(value) > work.choices.age;
  return !rulesFor(name, work, asking).some((rule) => rule.values?.includes(value));
}

/** Empty, if the choice is left to picmaze. */
export function chosen(name, work, asking = []) {
  const value = work.choices[name] ?? "";
  if (value === "") return "";
  return applies(name, work, asking) && allows(name, value, work, asking) ? value : "";
}

/** `usual` has what picmaze chose, where the work left it the choice. */
export function canSave(kind, work, usual) {
  if (["pdf", "key"].includes(kind)) return isForPaper(work);
  const isFlat = !chosen("weave", work);
  if (kind !== "tiled") return isFlat || !["laser", "dxf", "stl", "3mf"].includes(kind);
  return (
    isFlat && usual.picture_in !== "walls" && (chosen("grid", work) || usual.grid) === "square"
  );
}

export function choicesOf(work) {
  const pairs = Object.keys(work.choices).map((name) => [name, chosen(name, work)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== "").sort());
}
