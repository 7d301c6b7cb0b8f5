// The crop and the rubbing both lie on the whole photo, so neither can undo the other.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { Cropper, UNCROPPED } from "./cropper.js";
import { offerModel } from "./cutout.js";
import { connectControls, showControls } from "./forms.js";
import { showImage } from "./lists.js";
import { makeMaze } from "./maze.js";
import { mazeOrder } from "./orders.js";
import { Pad } from "./pad.js";
import { defineScreen } from "./screens.js";
import { Query } from "./server.js";
import { choose, current } from "./works.js";

const RUBBER = { color: "#fff", width: 60, dot: 80 };

// These answer for the picture, so they stay on show when its work gives way to a draft.
const whole = new Query("photo", "looking");
const found = new Query("found", "looking");
const pad = new Pad(element("rubbing"), RUBBER);
const cropper = new Cropper(element("frame"), (edges) => {
  const isWhole = String(edges) === String(UNCROPPED);
  choose({ crop: isWhole ? "" : edges.map((edge) => `${edge}%`).join() });
});

connectControls(element("photo-screen"), async (choice) => {
  const wantsModel = choice.cut_out === "" && whole.answerFor(current().picture)?.needsModel;
  const isRefused = wantsModel && !(await offerModel({ again: true }));
  choose(isRefused ? {} : choice); // even no choice shows the controls afresh
});
element("unrub").onclick = () => pad.undo();
element("accept").onclick = makeMaze;

defineScreen("photo", (work) => {
  const { picture, choices, marks } = work;
  whole.follow(picture, { path: "photo", files: [picture.id] });
  const { seed, crop, trace, cut_out } = choices;
  const order = mazeOrder({ ...work, choices: { seed, crop, trace, cut_out } });
  found.follow(picture, { path: "found", ...order });
  showImage(element("original"), whole.answerFor(picture)?.whole ?? picture.small);
  element("cropping").style.setProperty("--aspect", picture.aspect);
  pad.paint(picture.aspect);
  cropper.show(crop ? crop.split(",").map(parseFloat) : UNCROPPED);
  showControls(element("photo-screen"), work);
  element("unrub").disabled = !marks?.length;
  showFound(found.answerFor(picture));
});

function showFound(answer) {
  const isBlank = answer?.ink === null;
  element("ink").hidden = !answer?.ink;
  if (answer?.ink) showImage(element("ink"), answer.ink);
  element("accept").disabled = isBlank;
  element("background").hidden = !answer?.mayCutOut;
  const finding = answer?.isPortrait ? "found_portrait" : "found_ink";
  write(element("tip"), answer ? say(isBlank ? "found_nothing" : finding) : "");
}
