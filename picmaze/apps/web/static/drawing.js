import { element } from "../player/dom.js";
import { makeMaze } from "./maze.js";
import { Pad } from "./pad.js";
import { defineScreen } from "./screens.js";
import { strokesIn } from "./strokes.js";

const CRAYON = { color: "#26243a", width: 12, dot: 34 };

const pad = new Pad(element("pad"), CRAYON);

element("undo").onclick = () => pad.undo();
element("clear").onclick = () => pad.add(null);
element("make").onclick = makeMaze;

defineScreen("drawing", (work) => {
  const isBlank = !strokesIn(work).length;
  element("undo").disabled = !work.marks?.length;
  element("clear").disabled = element("make").disabled = isBlank;
  element("invitation").hidden = !isBlank;
  pad.paint();
});
