import { element } from "./dom.js";
import { Player } from "./player.js";
import { onDevice, watchOtherTabs } from "./storage.js";

const ownGame = JSON.parse(element("game").textContent);
ownGame.poster.address = element("poster").src;
window.player = new Player((progress) => onDevice.remember(ownGame.id, progress));
window.player.load(ownGame, onDevice.recall(ownGame.id));
watchOtherTabs(() => window.player.catchUp(onDevice.recall(ownGame.id)));
