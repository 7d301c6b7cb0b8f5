import { advise, dismiss, mention } from "./notice.js";
import { Line } from "./server.js";

const LINK_LIFE_MS = 60000;
const TOO_NARROW = "On A4, these paths would be too narrow to colour.";
const NEGATIVE = "This portrait was made for dark colours. On paper, it would be a negative.";
const POOR_ON_PAPER = "With paths this wide, the picture may be hard to make out.";
const lines = new Map();

/** Saves the maze that is on show, once the last choice has been carried out. */
export async function save(workshop, kind) {
  const shown = await workshop.settled();
  if (!shown) return;
  const asItIs = () => download(kind, shown.made.saved);
  const isNegative = shown.made.game.subject === "light";
  const couldBeWider = shown.made.narrow && shown.choices.size !== "a4";
  if (kind !== "pdf" || !(isNegative || couldBeWider)) {
    await asItIs();
    return;
  }
  const forPaper = async () => {
    const choices = isNegative ? { size: "a4", theme: "light" } : { size: "a4" };
    if (!(await workshop.remake(choices))) return;
    const { advice, saved } = workshop.shown.made;
    if (advice)
      advise(POOR_ON_PAPER, { "Save it anyway": () => download(kind, saved), OK: dismiss });
    else await download(kind, saved);
  };
  const actions = { "Make one for paper": forPaper, "Save it as it is": asItIs, Cancel: dismiss };
  advise(isNegative ? NEGATIVE : TOO_NARROW, actions);
}

async function download(kind, saved) {
  if (!lines.has(kind)) lines.set(kind, new Line());
  const file = await lines.get(kind).ask(`save/${kind}`, {
    query: { screen: screenPixels() },
    body: saved,
    waiting: "Saving…",
    read: async (response) => ({
      name: response.headers.get("Content-Disposition").split("=")[1],
      blob: await response.blob(),
    }),
  });
  if (!file) return;
  const href = URL.createObjectURL(file.blob);
  Object.assign(document.createElement("a"), { download: file.name, href }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
  mention(`Look for ${file.name} in your downloads.`);
}

function screenPixels() {
  const sides = [screen.width, screen.height].map((side) => side * devicePixelRatio);
  const shrink = Math.min(1, document.body.dataset.screenLimit / Math.max(...sides));
  return sides.map((side) => Math.round(side * shrink)).join("x");
}
