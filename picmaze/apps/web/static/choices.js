// Which choices apply to a work. The others are neither shown nor sent.

const SQUARED = ["square", "curved"];
const isInWalls = (work) => chosen("picture_in", work) === "walls";

export const isForPaper = (work) => Boolean(work.choices.paper);

const hasCharacters = (work) => isForPaper(work) && !chosen("bare", work);

const APPLIES = {
  paper: isForPaper,
  print_as: isForPaper,
  message: (work) => chosen("print_as", work) === "card",
  poster: (work) => chosen("print_as", work) === "poster",
  title: isForPaper,
  trail: isForPaper,
  bare: ({ kind, choices }) => kind === "subject" && Boolean(choices.paper),
  start_picture: hasCharacters,
  goal_picture: hasCharacters,
  size: (work) => !isForPaper(work) && !work.choices.age,
  difficulty: (work) => !work.choices.age,
  oldest: (work) => Boolean(work.choices.age),
  picture_in: ({ kind }) => kind !== "plain",
  color: ({ kind }) => kind === "photo",
  weave: (work) => work.kind === "plain" && SQUARED.includes(chosen("grid", work) || "square"),
  shape: (work) => work.kind !== "plain" || chosen("grid", work) !== "round",
};
const ALLOWS = {
  grid: (value, work) => work.kind === "plain" || isInWalls(work) || SQUARED.includes(value),
  shape: (value, work) => value !== "picture" || isInWalls(work),
  oldest: (value, work) => value === "" || Number(value) > work.choices.age,
};

export const applies = (name, work) => APPLIES[name]?.(work) ?? true;

export const allows = (name, value, work) => ALLOWS[name]?.(value, work) ?? true;

/** Empty, if the choice is left to picmaze. */
export function chosen(name, work) {
  const value = work.choices[name] ?? "";
  return applies(name, work) && allows(name, value, work) ? value : "";
}

/** `usual` has what picmaze chose, where the work left it the choice. */
export function canSave(kind, work, usual) {
  if (["pdf", "key"].includes(kind)) return isForPaper(work);
  const isFlat = !chosen("weave", work);
  if (kind !== "tiled") return isFlat || !["laser", "dxf", "stl", "3mf"].includes(kind);
  return isFlat && usual.picture_in !== "walls" && ["", "square"].includes(chosen("grid", work));
}

export function choicesOf(work) {
  const pairs = Object.keys(work.choices).map((name) => [name, chosen(name, work)]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== "").sort());
}
