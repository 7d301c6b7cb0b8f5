// A picture or a name, made in a few ways side by side. The first is the work as it stands.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { showImage, showList } from "./lists.js";
import { mazeOrder } from "./orders.js";
import { focusFirst } from "./screens.js";
import { Query, send } from "./server.js";
import { state, update, watch } from "./store.js";
import { choose } from "./works.js";

const MOST_SHOWN = 4;
/** The choices that a way decides, each left to picmaze. A way sets some of them anew. */
const UNSET = { picture_in: "", grid: "", shape: "", weave: "", size: "", activity: "", quiz: "" };

export const firstWay = new Query("firstWay", "making", () => update({ isChoosing: false }));

/** The `first` way's answer that the others are being made for, and the `aborter` of that. */
let making = null;

export const hasWays = ({ kind }) => ["photo", "words", "subject"].includes(kind);

/** Whether it has some, and the user has not yet said how it is to be made. */
export const needsAWay = (work) =>
  hasWays(work) && Object.keys(UNSET).every((name) => !work.choices[name]);

export const wayRequest = (work) => ({ path: "way", ...mazeOrder(work) });

/** They are made one at a time. One that is refused, or comes out poorly, gives way to the next. */
async function makeOthers(first, signal) {
  const { work } = first;
  let ways = first.others;
  for (let at = 0; at < Math.min(ways.length, MOST_SHOWN - 1); ) {
    const choices = { ...work.choices, ...UNSET, ...ways[at].choices };
    const request = { ...wayRequest({ ...work, choices }), mayFail: true };
    const answer = await send(request, signal);
    if (signal.aborted) return;
    if (answer && !answer.isPoor) {
      ways = ways.with(at, { ...ways[at], address: answer.address });
      at += 1;
    } else ways = ways.toSpliced(at, 1);
    update({ otherWays: { first, ways } });
  }
}

function take({ choices }) {
  state.isChoosing = false; // with no repaint, which would ask for the maze of the old choices
  if (choices) choose({ ...UNSET, ...choices });
  else update({});
  focusFirst();
}

function paintWay(button, way) {
  const image = button.querySelector("img");
  image.hidden = !way.address;
  if (way.address) showImage(image, way.address);
  write(button.querySelector("b"), say(`way_${way.name}`));
  button.disabled = !way.address;
  button.onclick = () => take(way);
}

export function showWays(work) {
  const request = wayRequest(work);
  firstWay.follow(work, request);
  const first = firstWay.answerTo(work, request);
  if (first && first !== making?.first) {
    making?.aborter.abort();
    making = { first, aborter: new AbortController() };
    makeOthers(first, making.aborter.signal);
  }
  const others = state.otherWays?.first === first ? state.otherWays.ways : first?.others;
  const ways = first ? [first, ...others].slice(0, MOST_SHOWN) : [];
  const items = ways.map((way) => ({ ...way, key: way.name }));
  showList(element("way-list"), items, paintWay);
}

watch(() => {
  if (state.isChoosing) return;
  making?.aborter.abort();
  making = null;
  element("way-list").replaceChildren();
});
