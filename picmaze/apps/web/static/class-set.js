// The box of names is what gets printed. The server reads it, just as it would read a file.
// A file that is picked only fills the box in.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { TYPING_PAUSE_MS } from "./checks.js";
import { connectControls, showControls } from "./forms.js";
import { makeSet } from "./job.js";
import { showList } from "./lists.js";
import { namesIn } from "./orders.js";
import { defineScreen } from "./screens.js";
import { ask, LIMITS, refuseLarge, send } from "./server.js";
import { state, update } from "./store.js";
import { connectChooser } from "./uploads.js";
import { current, edit } from "./works.js";

const SAMPLE = 2; // names that stand for a column with no heading

/** The work's `id` and `text` that were last sent to be read, and the `aborter` of that request. */
let reading = null;

const likeliestOf = (columns) =>
  Math.max(
    0,
    columns.findIndex((each) => each.holdsNames),
  );

async function readFile([file]) {
  if (refuseLarge([file], LIMITS.list_megabytes)) return;
  const { place } = state;
  const columns = await ask({ path: "list", files: [file] }, "reading");
  if (columns && place === state.place) takeColumn(columns, likeliestOf(columns));
}

const takeColumn = (columns, column) =>
  edit({ columns, column, text: columns[column].names.join("\n") });

function readBox({ id, text }) {
  if (id === reading?.id && text === reading.text) return;
  reading?.aborter.abort();
  reading = { id, text, aborter: new AbortController() };
  const { signal } = reading.aborter;
  setTimeout(async () => {
    const columns = await send({ path: "list", fields: { text }, mayFail: true }, signal);
    if (signal.aborted) return;
    if (!columns) return update({ unreadText: text }); // as of a heading with no name under it yet
    reading = null;
    const isUnchanged = state.place.id === id && current().text === text && !current().columns;
    if (isUnchanged) edit({ columns, column: likeliestOf(columns) });
  }, TYPING_PAUSE_MS);
}

connectControls(element("class-screen"));
connectChooser(element("pick-list"), readFile);
element("names").oninput = ({ target }) => edit({ text: target.value, columns: null });
element("column").onchange = ({ target }) => takeColumn(current().columns, target.selectedIndex);
element("make-class").onclick = ({ target }) => target.form.reportValidity() && makeSet();

defineScreen("class", (work) => {
  const column = work.columns?.[work.column];
  const names = namesIn(work).slice(0, LIMITS.names);
  const unread = work.text && work.text === state.unreadText ? say("no_names") : "";
  const faults = column?.faults ?? [];
  if (!column && /[\p{L}\p{N}\p{S}]/u.test(work.text ?? "")) readBox(work);
  element("names").value = work.text ?? "";
  showControls(element("class-screen"), work);
  showColumns(work);
  const chips = names.map((name, at) => ({ key: String(at), name }));
  showList(element("name-chips"), chips, (chip, { name }) => {
    write(chip, name);
    const isFaulty = faults.some((fault) => fault.name === name);
    chip.classList.toggle("faulty", isFaulty);
  });
  write(element("reading"), column ? summaryOf(column) : unread);
  write(element("name-faults"), faults.map(({ name, words }) => `${name}: ${words}`).join("\n"));
  element("make-class").disabled = !column || faults.length || column.names.length > LIMITS.names;
});

function showColumns({ columns, column }) {
  const options = (columns ?? []).map(({ sheet, heading, names }, at) => {
    const called = heading || `${names.slice(0, SAMPLE).join(", ")}…`;
    return { key: String(at), words: sheet ? `${sheet}: ${called}` : called };
  });
  showList(element("column"), options, (option, { words }) => write(option, words));
  element("column").selectedIndex = column;
  element("column").parentElement.hidden = options.length < 2;
}

function summaryOf({ names, leftOut }) {
  if (names.length > LIMITS.names) return say("too_many_names", { most: LIMITS.names });
  const lines = [say("names_read", { count: names.length })];
  if (leftOut.length) lines.push(say("left_out", { rows: leftOut.join(", ") }));
  return lines.join(" ");
}
