// The screen that shows what is found in a photo, while it is cropped, turned and rubbed.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { Cropper } from "./cropper.js";
import { offerModel } from "./cutout.js";
import { connectControls, showControls } from "./forms.js";
import { showImage } from "./lists.js";
import { makeMaze } from "./maze.js";
import { mazeOrder } from "./orders.js";
import { Pad } from "./pad.js";
import { canUndo, crop, edgesOf, turn, undo } from "./retouching.js";
import { defineScreen } from "./screens.js";
import { Query } from "./server.js";
import { choose, current } from "./works.js";

const RUBBER = { color: "#fff", width: 60, dot: 80 };

// These answer for the picture, so they stay on show when its work gives way to a draft.
const whole = new Query("photo", "looking");
const found = new Query("found", "looking");
const pad = new Pad(element("rubbing"), RUBBER);
const cropper = new Cropper(element("frame"), crop);

connectControls(element("photo-screen"), async (choice) => {
  const wantsModel = choice.cut_out === "" && whole.answerFor(current().picture)?.needsModel;
  const isRefused = wantsModel && !(await offerModel({ again: true }));
  choose(isRefused ? {} : choice); // even no choice shows the controls afresh
});
element("unrub").onclick = undo;
element("turn").onclick = turn;
element("accept").onclick = makeMaze;

defineScreen("photo", (work) => {
  const { picture, choices } = work;
  const upright = { path: "photo", fields: { turns: picture.turns ?? 0 }, files: [picture.id] };
  whole.follow(picture, upright);
  const { seed, trace, cut_out } = choices;
  const order = mazeOrder({ ...work, choices: { seed, crop: choices.crop, trace, cut_out } });
  found.follow(picture, { path: "found", ...order });
  showImage(element("original"), whole.answerTo(picture, upright)?.whole ?? picture.small);
  element("cropping").style.setProperty("--aspect", picture.aspect);
  pad.paint(picture.aspect);
  cropper.show(edgesOf(choices));
  showControls(element("photo-screen"), work);
  element("unrub").disabled = !canUndo(work);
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
