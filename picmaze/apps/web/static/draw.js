// The page's entry: each screen connects itself as it is imported.
import "./home.js";
import "./drawing.js";
import "./photo.js";
import "./typing.js";
import "./class-set.js";
import "./book.js";
import "./pages.js";
import { player } from "./game.js";
import { state, update } from "./store.js";

Object.assign(window, { player, state }); // for the console, and the tests
update({});
// Only now, so that the first screen does not wait for it.
navigator.sendBeacon("warm");
