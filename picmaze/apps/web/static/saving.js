import { element } from "../player/dom.js";
import { say } from "../player/words.js";
import { advise, mention } from "./notice.js";
import { mazeOrder } from "./orders.js";
import { ask, LIMITS } from "./server.js";
import { current } from "./works.js";

const LINK_LIFE_MS = 60000;

export async function download(request) {
  const read = async (response) => ({
    name: response.headers.get("Content-Disposition").split("=")[1],
    ball: response.headers.get("Ball"),
    blob: await response.blob(),
  });
  const file = await ask(request, "saving", { read });
  if (!file) return;
  const href = URL.createObjectURL(file.blob);
  Object.assign(document.createElement("a"), { download: file.name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
  if (file.ball) advise(`${say("saved", file)} ${say("for_ball", file)}`);
  else mention(say("saved", file));
}

function screenPixels() {
  const sides = [screen.width, screen.height].map((side) => side * devicePixelRatio);
  const shrink = Math.min(1, LIMITS.screen / Math.max(...sides));
  return sides.map((side) => Math.round(side * shrink)).join("x");
}

for (const button of document.querySelectorAll("[data-save]")) {
  const query = () => new URLSearchParams({ screen: screenPixels(), ball: element("ball").value });
  const path = () => `save/${button.dataset.save}?${query()}`;
  button.onclick = () => download({ path: path(), ...mazeOrder(current()) });
}
