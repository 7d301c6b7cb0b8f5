import { unpacked } from "../player/numbers.js";
import { offerModel } from "./cutout.js";
import { keepFile } from "./files.js";
import { ask, refuseLarge } from "./server.js";
import { newId } from "./works.js";

const WORTH_REDUCING = 500_000; // bytes

/** The button opens the hidden input that follows it. */
export function connectChooser(button, chosen) {
  const input = button.nextElementSibling;
  button.onclick = () => input.click();
  input.onchange = () => {
    const files = [...input.files];
    input.value = ""; // so that the same file can be chosen again
    if (files.length) chosen(files);
  };
}

/**
 * Keeps a picture that the server can open, and returns what a work holds of it; or else null.
 * A photo `staysWhole` if there is no model, so that its maze is the same once there is one.
 * A picture that is not to be cropped needs no more pixels than the server works with.
 */
export async function keepPicture(file, { mayReduce = false } = {}) {
  const opened = !refuseLarge([file]) && (await ask({ path: "photo", files: [file] }, "looking"));
  if (!opened) return null;
  const staysWhole = opened.needsModel && !(await offerModel());
  const id = newId();
  await keepFile(id, mayReduce && file.size > WORTH_REDUCING ? fileAt(opened.whole) : file);
  return { id, small: opened.small, aspect: opened.aspect, ...(staysWhole && { staysWhole }) };
}

const fileAt = (dataUrl) => new File([unpacked(dataUrl.split(",")[1])], "picture.webp");
