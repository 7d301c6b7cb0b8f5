// The screen on which a book's pictures are chosen.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { entriesWithAges, without } from "./entries.js";
import { connectControls, showControls } from "./forms.js";
import { makeSet } from "./job.js";
import { showImage, showList } from "./lists.js";
import { complain } from "./notice.js";
import { iconOf } from "./orders.js";
import { defineScreen } from "./screens.js";
import { LIMITS } from "./server.js";
import { NAMES, TOPICS } from "./subjects.js";
import { connectChooser, keepPicture } from "./uploads.js";
import { choose, current, edit, keepWork, newId, newSeed, workWith } from "./works.js";

const AT_A_TIME = 8; // of a topic's pictures

const entriesOf = (work) => work.entries ?? [];

/** The work must not be a made one: `edit` gives its draft. Returns whether all had room. */
function add(work, sources) {
  const added = sources.map((source) => ({ ...source, id: newId(), seed: newSeed() }));
  const entries = [...entriesOf(work), ...added];
  keepWork({ ...work, entries: entries.slice(0, LIMITS.puzzles) });
  if (entries.length > LIMITS.puzzles) complain(say("too_many_puzzles", { most: LIMITS.puzzles }));
  return entries.length <= LIMITS.puzzles;
}

/** The user may leave the screen meanwhile. A picture that cannot be read is named at the end. */
async function addPictures(files) {
  const { id } = edit({});
  const failed = [];
  for (const file of files) {
    const picture = await keepPicture(file, { mayReduce: true });
    if (!picture) failed.push(file.name);
    else if (!workWith(id) || !add(workWith(id), [{ picture }])) return;
  }
  if (failed.length && files.length > 1) complain(say("left_out", { rows: failed.join(", ") }));
}

/** The next few of a topic, which starts again once the book has them all. */
function addTopic(topic) {
  const uses = (subject) => entriesOf(current()).filter((each) => each.subject === subject).length;
  const subjects = [...TOPICS[topic]].sort((one, other) => uses(one) - uses(other));
  const sources = subjects.slice(0, AT_A_TIME).map((subject) => ({ subject }));
  add(edit({}), sources);
}

connectControls(element("book-screen"));
connectChooser(element("add-pictures"), addPictures);
for (const button of element("book-topics").children) button.onclick = () => addTopic(button.value);
element("make-book").onclick = () => {
  if (!current().choices.title?.trim()) choose({ title: say("usual_title") });
  edit({ entries: entriesWithAges(current()) });
  makeSet();
};

defineScreen("book", (work) => {
  const entries = entriesOf(work).map((entry) => ({ ...entry, key: entry.id }));
  showControls(element("book-screen"), work);
  write(element("book-count"), say(entries.length ? "mazes_in_book" : "empty_book", entries));
  showList(element("entries"), entries, (tile, entry) => {
    const name = NAMES[entry.subject] ?? say("kind_photo");
    showImage(Object.assign(tile.querySelector("img"), { alt: name }), iconOf(entry));
    const remover = tile.querySelector("button");
    remover.ariaLabel = `${say("drop")}: ${name}`;
    remover.onclick = () => edit({ entries: without(current().entries, entry.id) });
  });
  element("make-book").disabled = !entries.length;
});
