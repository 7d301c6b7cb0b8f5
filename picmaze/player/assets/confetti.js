import { prefersStillness } from "./dom.js";

const CONFETTI = {
  count: 44,
  milliseconds: 1500,
  colors: ["#ff5fa2", "#ffc53d", "#2ec27e", "#2f8fff"],
};

export function throwConfetti(board) {
  if (prefersStillness()) return;
  for (let number = 0; number < CONFETTI.count; number++) {
    const piece = Object.assign(document.createElement("i"), { className: "confetti" });
    piece.style.background = CONFETTI.colors[number % CONFETTI.colors.length];
    piece.style.left = `${100 * Math.random()}%`;
    const drift = 160 * (Math.random() - 0.5);
    const fallen = `translate(${drift}px, ${board.clientHeight + 40}px) rotate(${9 * drift}deg)`;
    const fall = board.appendChild(piece).animate([{ transform: "none" }, { transform: fallen }], {
      duration: CONFETTI.milliseconds * (0.7 + 0.6 * Math.random()),
      delay: (CONFETTI.milliseconds * Math.random()) / 2,
      easing: "ease-in",
    });
    fall.onfinish = () => piece.remove();
  }
}
