import { element } from "../player/dom.js";
import { say } from "../player/words.js";
import { recallFile } from "./files.js";
import { beginWait, complain } from "./notice.js";
import { state, update } from "./store.js";

const SLOW_MS = 8000;
const GIVE_UP_MS = 120000;

export const LIMITS = JSON.parse(element("limits").textContent);

/**
 * A request has a `path`, and may have `fields`, `files` (each a File, or a kept one's id) and a
 * `method`. Returns null if it was aborted; or if it failed, once the page has said why.
 */
export async function send({ path, fields = {}, files = [], method = "POST" }, signal, read) {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    body.append(name, Array.isArray(value) ? JSON.stringify(value) : value);
  }
  for (const file of files) body.append("file", file.name ? file : await recallFile(file));
  try {
    const response = await fetch(path, { method, body: method === "POST" ? body : null, signal });
    if (response.ok) return await (read ? read(response) : response.json());
    complain(response.status === 404 ? say("moved") : await response.text());
  } catch {
    if (!signal?.aborted) complain(say("no_answer"));
  }
  return null;
}

/** As `send`, with a notice of what the user is waiting for, and a way out if that is long. */
export async function ask(request, waiting, { read, aborter = new AbortController() } = {}) {
  const wait = beginWait(say(waiting));
  const linger = () => wait.reword(say("still_working"), { cancel: () => aborter.abort() });
  const giveUp = () => {
    aborter.abort();
    complain(say("no_answer"));
  };
  const timers = [setTimeout(linger, SLOW_MS), setTimeout(giveUp, GIVE_UP_MS)];
  const answer = await send(request, aborter.signal, read);
  timers.forEach(clearTimeout);
  wait.end();
  return answer;
}

/** Keeps the server's answer to the latest request in the store, with the work that it is for. */
export class Query {
  #asked = null;

  constructor(name, waiting, failed = () => {}) {
    Object.assign(this, { name, waiting, failed });
  }

  /** The answer that there is for this work, though it may be out of date. */
  answerFor(work) {
    return state[this.name]?.work.id === work.id ? state[this.name] : null;
  }

  /** Resolves to whether it was answered. One that failed is not sent again, unless `again`. */
  follow(work, request, again = false) {
    const key = JSON.stringify([work.id, request]);
    if (key === this.#asked?.key && !(again && this.#asked.hasFailed)) return this.#asked.outcome;
    this.#asked?.aborter.abort();
    const asked = { key, aborter: new AbortController() };
    this.#asked = asked;
    asked.outcome = state[this.name]?.key === key || this.#carryOut(asked, work, request);
    return asked.outcome;
  }

  forget() {
    this.#asked?.aborter.abort();
    this.#asked = null;
    update({ [this.name]: null });
  }

  async #carryOut(asked, work, request) {
    const answer = await ask(request, this.waiting, asked);
    if (asked !== this.#asked) return false;
    asked.hasFailed = !answer;
    if (answer) update({ [this.name]: { ...answer, key: asked.key, work } });
    else this.failed();
    return Boolean(answer);
  }
}

/** Returns whether the files are too large, once the page has said so. */
export function refuseLarge(files, most = LIMITS.megabytes) {
  const isLarge = files.reduce((sum, { size }) => sum + size, 0) > most * 1e6;
  if (isLarge) complain(say("file_over", { most }));
  return isLarge;
}
