import { element } from "./dom.js";
import { Player } from "./player.js";
import { recall, remember } from "./storage.js";

const ownGame = JSON.parse(element("game").textContent);
ownGame.poster.address = element("poster").src;
window.player = new Player((progress) => remember(ownGame.id, progress));
window.player.load(ownGame, recall(ownGame.id));
