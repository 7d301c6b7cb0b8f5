// Cropping, turning and rubbing a photo, and taking each of them back in the order that it came.
//
// A work's `marks` are its rubs. Each of its `earlier` steps is a `crop` to go back to, or else a
// turn, with the number of `rubs` that there were by then.
import { UNCROPPED } from "./cropper.js";
import { ask } from "./server.js";
import { UNITS } from "./strokes.js";
import { current, edit } from "./works.js";

const QUARTERS = 4;

export const edgesOf = ({ crop }) => (crop ? crop.split(",").map(parseFloat) : UNCROPPED);

export const canUndo = ({ marks, earlier }) => Boolean(marks?.length || earlier?.length);

const withStep = ({ earlier = [], marks = [] }, step) => [
  ...earlier,
  { ...step, rubs: marks.length },
];

function withCrop(choices, edges) {
  const isWhole = String(edges) === String(UNCROPPED);
  return { ...choices, crop: isWhole ? "" : edges.map((edge) => `${edge}%`).join() };
}

export function crop(edges) {
  const work = current();
  const before = edgesOf(work.choices);
  if (String(edges) === String(before)) return;
  edit({ choices: withCrop(work.choices, edges), earlier: withStep(work, { crop: before }) });
}

export const turn = () => turnBy(1, (work) => withStep(work, {}));

export function undo() {
  const { marks = [], earlier = [], choices } = current();
  const last = earlier.at(-1);
  if (last?.rubs !== marks.length) edit({ marks: marks.slice(0, -1) });
  else if (last.crop)
    edit({ choices: withCrop(choices, last.crop), earlier: earlier.slice(0, -1) });
  else turnBy(QUARTERS - 1, (work) => work.earlier.slice(0, -1));
}

/** Clockwise, with its crop and its rubs. `stepsOf` gives the work's `earlier` steps after that. */
async function turnBy(quarters, stepsOf) {
  const { picture } = current();
  const turns = ((picture.turns ?? 0) + quarters) % QUARTERS;
  const turned = await ask({ path: "photo", fields: { turns }, files: [picture.id] }, "looking");
  const work = current();
  if (!turned || work?.picture?.id !== picture.id || work.picture.turns !== picture.turns) return;
  let marks = work.marks ?? [];
  let edges = edgesOf(work.choices);
  let { aspect } = picture;
  for (let done = 0; done < quarters; done++) {
    const [left, top, right, bottom] = edges;
    edges = [100 - bottom, left, 100 - top, right];
    marks = marks.map((stroke) => turnedStroke(stroke, aspect));
    aspect = 1 / aspect;
  }
  edit({
    picture: { ...picture, turns, small: turned.small, aspect: turned.aspect },
    choices: withCrop(work.choices, edges),
    marks,
    earlier: stepsOf(work),
  });
}

/** A quarter turn, on a picture that had this width over its height. */
function turnedStroke([width, ...numbers], aspect) {
  const height = Math.round(UNITS / Math.max(aspect, 1));
  const stroke = [width];
  for (let at = 0; at < numbers.length; at += 2) {
    const [x, y] = numbers.slice(at, at + 2);
    stroke.push(Math.max(0, height - y), x);
  }
  return stroke;
}
