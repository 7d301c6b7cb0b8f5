export const element = (id) => document.getElementById(id);

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Whether a key press is one of the browser's own shortcuts. */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/** Writing the same words again would make a screen reader repeat them. */
export function write(target, words) {
  if (target.textContent !== words) target.textContent = words;
}
