import { element } from "../player/dom.js";
import { dismiss } from "./notice.js";
import { HOME, state, update, watch } from "./store.js";
import { current, sourceScreen } from "./works.js";

const painters = {};

/** `paint(work)` is called at every change, while this screen is on show. */
export function defineScreen(name, paint) {
  painters[name] = paint;
}

export function open(screen, work = current(), { isChoosing = false } = {}) {
  const place = screen === HOME.screen ? HOME : { screen, id: work.id };
  history.pushState(place, "");
  arriveAt(place, isChoosing);
}

/** The focus goes to what matters most on the screen that is on show. */
export function focusFirst() {
  const candidates = [...document.querySelectorAll("[data-first]")];
  candidates.find((each) => each.offsetParent)?.focus({ preventScroll: true });
}

function arriveAt(place, isChoosing = false) {
  dismiss();
  update({ place, isChoosing, panel: null, showsAnswer: false });
}

watch(() => {
  const work = current();
  const shown = element(`${work ? state.place.screen : HOME.screen}-screen`);
  const isNew = shown.hidden;
  for (const each of document.querySelectorAll("main")) each.hidden = each !== shown;
  painters[shown.id.split("-")[0]](work);
  if (!isNew) return;
  scrollTo(0, 0);
  focusFirst();
});

addEventListener("popstate", () => arriveAt(history.state ?? HOME));
for (const button of document.querySelectorAll(".go-home")) button.onclick = () => open("home");
for (const button of document.querySelectorAll(".go-edit")) {
  button.onclick = () => open(sourceScreen(current()));
}
