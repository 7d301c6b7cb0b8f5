// The screen on which a book's pictures are chosen.
import { element, write } from "../player/dom.js";
import { say } from "../player/words.js";
import { entriesWithAges, liveOf, without } from "./entries.js";
import { connectControls, showControls } from "./forms.js";
import { makeSet } from "./job.js";
import { showImage, showList } from "./lists.js";
import { complain, takeComplaint } from "./notice.js";
import { iconOf } from "./orders.js";
import { defineScreen } from "./screens.js";
import { ask, LIMITS } from "./server.js";
import { state, update } from "./store.js";
import { NAMES, TOPICS } from "./subjects.js";
import { connectChooser, keepPicture } from "./uploads.js";
import { choose, current, edit, keepWork, newId, newSeed, workWith } from "./works.js";

const AT_A_TIME = 8; // of a topic's pictures

const entriesOf = (work) => liveOf(work.entries);

/** The work must not be a made one: `edit` gives its draft. Returns whether all had room. */
function add(work, sources) {
  // In a children's book, the kinds of maze take turns as the seeds count up.
  const firstSeed = (entriesOf(work).at(-1)?.seed ?? newSeed()) + 1;
  const added = sources.map((source, at) => ({ ...source, id: newId(), seed: firstSeed + at }));
  const entries = [...entriesOf(work), ...added];
  keepWork({ ...work, entries: entries.slice(0, LIMITS.puzzles) });
  if (entries.length > LIMITS.puzzles) complain(say("too_many_puzzles", { most: LIMITS.puzzles }));
  return entries.length <= LIMITS.puzzles;
}

/** Resolves to the `picture` that a book can use, or else to the `fault` that it has. */
async function checked(file) {
  const picture = await keepPicture(file, { mayReduce: true });
  if (!picture) return { fault: takeComplaint() };
  const answer = await ask({ path: "check/picture", files: [picture.id] }, "looking");
  if (!answer) return { fault: takeComplaint() };
  return answer.fault ? answer : { picture };
}

/** The user may leave the screen meanwhile. Each picture that will not do is named, with why. */
async function addPictures(files) {
  const { id } = edit({});
  const lines = [];
  update({ refused: null });
  for (const file of files) {
    const { picture, fault } = await checked(file);
    if (!picture) {
      lines.push(say("picture_left_out", { name: file.name, fault }));
      update({ refused: { id, lines } });
    } else if (!workWith(id) || !add(workWith(id), [{ picture }])) return;
  }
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
element("make-book").onclick = ({ target }) => {
  if (!target.form.reportValidity()) return;
  if (!current().choices.title?.trim()) choose({ title: say("usual_title") });
  edit({ entries: entriesWithAges({ ...current(), entries: entriesOf(current()) }) });
  makeSet();
};

defineScreen("book", (work) => {
  const entries = entriesOf(work).map((entry) => ({ ...entry, key: entry.id }));
  showControls(element("book-screen"), work);
  write(element("book-count"), say(entries.length ? "mazes_in_book" : "empty_book", entries));
  const faults = state.refused?.id === work.id ? state.refused.lines : [];
  write(element("picture-faults"), faults.join("\n"));
  showList(element("entries"), entries, (tile, entry) => {
    const name = NAMES[entry.subject] ?? say("kind_photo");
    showImage(Object.assign(tile.querySelector("img"), { alt: name }), iconOf(entry));
    const remover = tile.querySelector("button");
    remover.ariaLabel = `${say("drop")}: ${name}`;
    remover.onclick = () => edit({ entries: without(entriesOf(current()), entry.id) });
  });
  element("make-book").disabled = !entries.length;
});
