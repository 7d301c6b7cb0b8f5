import { element, write } from "../player/dom.js";
import { Cropper, UNCROPPED } from "./cropper.js";
import { Pad } from "./pad.js";
import { Line } from "./server.js";
import { keepLarge, recallLarge } from "./shelf.js";

const RUBBER = { color: "#fff", width: 60, dot: 80 };
const TIPS = {
  ink: "This is what I found. Rub out any stray marks.",
  portrait: "This will be a portrait, in light and shade.",
  crop: "Drag the corners round the part that you want.",
};

/** The screen that shows what was found in a photo, and lets the user put it right. */
export class Photo {
  /** The file, the `crop` and `trace` that it was read with, and what was `found`. */
  #shown = null;
  /** The rubber's strokes on each reading of this file. */
  #rubs = {};
  #line = new Line();
  #pending = null;
  #isCropping = false;

  constructor() {
    this.pad = new Pad(element("ink"), RUBBER, (pad) => this.#rubbed(pad));
    this.cropper = new Cropper(element("frame"), () => this.#reread());
    element("trace").onchange = () => this.#reread();
    element("unrub").onclick = () => this.pad.undo();
    element("crop").onclick = () => this.#setCropping(!this.#isCropping);
  }

  get isReady() {
    return this.#shown !== null;
  }

  /** Returns whether the file could be read. */
  async open(file) {
    const reading = { file: await file.arrayBuffer(), crop: UNCROPPED, trace: "auto" };
    return this.#read(reading, {});
  }

  async restore() {
    const [shown, rubs] = await Promise.all([recallLarge("photo"), recallLarge("rubs")]);
    if (shown) await this.#show(shown, rubs ?? {});
  }

  forget() {
    this.#line.hangUp();
    this.#shown = null;
    this.#rubs = {};
    element("original").removeAttribute("src");
  }

  /** What to make the maze from: the photo itself, unless its ink was rubbed. */
  async source() {
    if (this.#pending && !(await this.#pending)) return null;
    if (!this.#shown.found.ink) return null;
    if (!this.pad.strokes.length) {
      return { picture: this.#shown.file, query: queryOf(this.#shown), isPhoto: true };
    }
    return { picture: await this.pad.picture(), query: { ink: 1 }, isPhoto: true };
  }

  #reread() {
    const reading = { ...this.#shown, crop: this.cropper.edges, trace: element("trace").value };
    const pending = this.#read(reading, this.#rubs).finally(() => {
      if (this.#pending !== pending) return;
      this.#pending = null;
      if (this.#shown) this.#showChoices();
    });
    this.#pending = pending;
  }

  async #read(reading, rubs) {
    const request = { query: queryOf(reading), body: reading.file, waiting: "Looking at it…" };
    const found = await this.#line.ask("found", request);
    if (!found) return false;
    if (reading.file !== this.#shown?.file) this.#isCropping = false;
    await keepLarge("photo", { ...reading, found });
    await this.#show({ ...reading, found }, rubs);
    return true;
  }

  async #show(shown, rubs) {
    const { picture, ink } = shown.found;
    const [original, backdrop] = await Promise.all([picture, ink].map((at) => at && loaded(at)));
    this.#shown = shown;
    this.#rubs = rubs;
    element("original").src = picture;
    shapeLike(element("cropping"), original);
    if (backdrop) {
      Object.assign(element("ink"), { width: backdrop.width, height: backdrop.height });
      shapeLike(element("ink"), backdrop);
    }
    this.pad.backdrop = backdrop;
    this.pad.load(rubs[keyOf(shown)] ?? []);
    if (!this.#pending) this.#showChoices();
    this.#setCropping(this.#isCropping);
  }

  #showChoices() {
    this.cropper.show(this.#shown.crop);
    element("trace").value = this.#shown.trace;
  }

  #setCropping(isWanted) {
    const { ink, isPortrait, problem } = this.#shown.found;
    this.#isCropping = isWanted || !ink;
    element("cropping").hidden = !this.#isCropping;
    element("ink").hidden = this.#isCropping;
    element("ink").inert = isPortrait;
    element("unrub").hidden = this.#isCropping || isPortrait;
    element("crop").disabled = element("accept").disabled = !ink;
    write(element("crop-label"), this.#isCropping ? "Done" : "Crop");
    const tip = this.#isCropping ? TIPS.crop : TIPS[isPortrait ? "portrait" : "ink"];
    write(element("tip"), problem ?? tip);
  }

  #rubbed(pad) {
    this.#rubs[keyOf(this.#shown)] = pad.strokes;
    element("unrub").disabled = !pad.canUndo;
    keepLarge("rubs", this.#rubs);
  }
}

const keyOf = ({ crop, trace }) => `${crop} ${trace}`;

function queryOf({ crop, trace }) {
  const isWhole = String(crop) === String(UNCROPPED);
  return { trace, crop: isWhole ? "" : crop.map((edge) => `${edge}%`).join() };
}

function loaded(src) {
  return new Promise((resolve, reject) => {
    const image = Object.assign(new Image(), {
      onload: () => resolve(image),
      onerror: reject,
      src,
    });
  });
}

function shapeLike(sheet, { width, height }) {
  sheet.style.setProperty("--aspect", width / height);
}
