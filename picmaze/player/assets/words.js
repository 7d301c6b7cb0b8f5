import { element } from "./dom.js";

const WORDS = JSON.parse(element("words").textContent);

/** Some words in the page's language, with each {slot} filled in. */
export const say = (name, values = {}) =>
  WORDS[name].replace(/\{(\w+)\}/g, (_, slot) => values[slot]);
