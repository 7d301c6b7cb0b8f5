import { element } from "../player/dom.js";

const FIRST = "start";

/** The pad, and one screen on top of it. The browser's Back always leads to the pad. */
export class Screens {
  /** `canShow(name)` says whether a screen has anything on it. */
  constructor(canShow, changed) {
    Object.assign(this, { canShow, changed });
    addEventListener("popstate", () => this.show());
    for (const button of document.querySelectorAll(".back")) button.onclick = () => history.back();
  }

  open(name) {
    if (history.state) history.replaceState(name, "");
    else history.pushState(name, "");
    this.show();
  }

  show() {
    const name = history.state && this.canShow(history.state) ? history.state : FIRST;
    for (const screen of document.querySelectorAll(".screen")) screen.hidden = screen.id !== name;
    element(name).querySelector(".stage").focus({ preventScroll: true });
    this.changed(name);
  }
}
