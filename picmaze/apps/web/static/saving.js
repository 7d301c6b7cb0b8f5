import { say } from "../player/words.js";
import { mention } from "./notice.js";
import { mazeOrder } from "./orders.js";
import { ask, LIMITS } from "./server.js";
import { current } from "./works.js";

const LINK_LIFE_MS = 60000;

export async function download(request) {
  const read = async (response) => ({
    name: response.headers.get("Content-Disposition").split("=")[1],
    blob: await response.blob(),
  });
  const file = await ask(request, "saving", { read });
  if (!file) return;
  const href = URL.createObjectURL(file.blob);
  Object.assign(document.createElement("a"), { download: file.name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
  mention(say("saved", file));
}

function screenPixels() {
  const sides = [screen.width, screen.height].map((side) => side * devicePixelRatio);
  const shrink = Math.min(1, LIMITS.screen / Math.max(...sides));
  return sides.map((side) => Math.round(side * shrink)).join("x");
}

for (const button of document.querySelectorAll("[data-save]")) {
  const path = () => `save/${button.dataset.save}?screen=${screenPixels()}`;
  button.onclick = () => download({ path: path(), ...mazeOrder(current()) });
}
