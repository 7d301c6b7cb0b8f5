// The controls that the server wrote from its table of options.
import { allows, applies, chosen } from "./choices.js";
import { choose } from "./works.js";

/** `changed` is given the name and value of each control that the user sets. */
export function connectControls(root, changed = choose) {
  root.addEventListener("change", ({ target }) => {
    if (!target.closest("[data-choice]")) return;
    const isOff = target.type === "checkbox" && !target.checked;
    changed({ [target.name]: isOff ? "" : target.value });
  });
}

/** `usual` has what to show for a choice that is left to picmaze, if not its option's default. */
export function showControls(root, work, usual = {}) {
  for (const group of root.querySelectorAll("[data-choice]")) {
    const name = group.dataset.choice;
    const value = String(chosen(name, work) || (usual[name] ?? group.dataset.usual ?? ""));
    group.hidden = !applies(name, work);
    for (const control of group.querySelectorAll("[name]")) {
      if (["radio", "checkbox"].includes(control.type)) {
        control.checked = control.value === value;
        control.parentElement.hidden = !allows(name, control.value, work) || group.hidden;
      } else if (control.options) {
        for (const option of control.options) option.disabled = !allows(name, option.value, work);
        control.value = value;
      } else if (control !== document.activeElement) control.value = value;
    }
  }
}
