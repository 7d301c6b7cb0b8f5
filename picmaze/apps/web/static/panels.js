import { element } from "../player/dom.js";

const openers = [...document.querySelectorAll("[aria-controls]")];

/** One panel at a time takes the place of the player's tools. With no name, none does. */
export function openPanel(name) {
  for (const opener of openers) {
    const panel = element(opener.getAttribute("aria-controls"));
    panel.hidden = panel.id !== name;
    opener.setAttribute("aria-expanded", !panel.hidden);
  }
  element("controls").hidden = Boolean(name);
}

/** The whole maze is shown while a panel is open, so that each choice can be seen. */
export function connectPanels(player) {
  const openOne = () => openers.find((opener) => opener.getAttribute("aria-expanded") === "true");
  function close() {
    openPanel();
    if (!player.walk.isSolved && !player.isSolving) player.closeIn();
  }
  for (const opener of openers) {
    opener.onclick = () => {
      if (openOne() === opener) return close();
      openPanel(opener.getAttribute("aria-controls"));
      player.showWhole();
    };
  }
  for (const button of document.querySelectorAll(".close")) {
    button.onclick = () => {
      close();
      element("board").focus({ preventScroll: true });
    };
  }
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !openOne()) return;
    openOne().focus();
    close();
  });
}
