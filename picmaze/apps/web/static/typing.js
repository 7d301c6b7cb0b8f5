import { element } from "../player/dom.js";
import { makeMaze } from "./maze.js";
import { defineScreen } from "./screens.js";
import { edit } from "./works.js";

element("text").oninput = ({ target }) => edit({ text: target.value });
element("typed").onsubmit = (event) => {
  event.preventDefault();
  makeMaze();
};

defineScreen("words", ({ text = "" }) => {
  element("text").value = text;
});
