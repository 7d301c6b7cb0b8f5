// The box of names is what gets printed. A file, or a pasted table, only fills it in.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { connectControls, showControls } from "./forms.js";
import { makeSet } from "./job.js";
import { showList } from "./lists.js";
import { namesIn } from "./orders.js";
import { defineScreen } from "./screens.js";
import { ask, LIMITS, refuseLarge } from "./server.js";
import { state } from "./store.js";
import { connectChooser } from "./uploads.js";
import { current, edit } from "./works.js";

const SAMPLE = 2; // names that stand for a column with no heading

async function read([file]) {
  if (refuseLarge([file], LIMITS.list_megabytes)) return;
  const { place } = state;
  const columns = await ask({ path: "list", files: [file] }, "reading");
  if (!columns || place !== state.place) return;
  takeColumn(columns, Math.max(0, columns.findIndex(holdsWords)));
}

const holdsWords = ({ names }) => names.every((name) => /\p{L}/u.test(name));

const takeColumn = (columns, column) =>
  edit({ columns, column, text: columns[column].names.join("\n") });

connectControls(element("class-screen"));
connectChooser(element("pick-list"), read);
element("names").oninput = ({ target }) => {
  const isTable = /\S\t+\S/.test(target.value);
  edit({ text: target.value, columns: null });
  if (isTable) read([new File([target.value], "pasted.txt")]);
};
element("column").onchange = ({ target }) => takeColumn(current().columns, target.selectedIndex);
element("make-class").onclick = makeSet;

defineScreen("class", (work) => {
  const [names, columns] = [namesIn(work), work.columns ?? []];
  element("names").value = work.text ?? "";
  showControls(element("class-screen"), work);
  const headed = columns.map(({ heading, names }, at) => ({
    key: String(at),
    words: heading || `${names.slice(0, SAMPLE).join(", ")}…`,
  }));
  showList(element("column"), headed, (option, { words }) => write(option, words));
  element("column").selectedIndex = work.column;
  element("column").parentElement.hidden = columns.length < 2;
  const chips = names.slice(0, LIMITS.names).map((name, at) => ({ key: String(at), name }));
  showList(element("name-chips"), chips, (chip, { name }) => write(chip, name));
  write(element("reading"), readingOf(names, columns[work.column]?.leftOut ?? []));
  element("make-class").disabled = !names.length || names.length > LIMITS.names;
});

function readingOf({ length: count }, leftOut) {
  if (count > LIMITS.names) return say("too_many_names", { most: LIMITS.names });
  const lines = count ? [say("names_read", { count })] : [];
  if (leftOut.length) lines.push(say("left_out", { rows: leftOut.join(", ") }));
  return lines.join(" ");
}
