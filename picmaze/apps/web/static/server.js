import { element } from "../player/dom.js";
import { say } from "../player/words.js";
import { recallFile } from "./files.js";
import { beginWait, complain, withdraw } from "./notice.js";
import { state, update } from "./store.js";

const SLOW_MS = 8000;
const GIVE_UP_MS = 120000;
/** The pause before a request that was lost is sent again. It doubles each time, up to the most. */
const FIRST_PAUSE_MS = 250;
const MOST_PAUSE_MS = 2000;
/** The user is told of a cut in the network only once it has lasted this long. */
const UNNOTICED_MS = 3000;
/** A picture that fails to load is asked for again this many times. */
const PICTURE_RETRIES = 30;

const NOT_FOUND = 404;
/** The status of a job that the server has forgotten. `send` returns it, if that `mayBeGone`. */
export const GONE = 410;

export const LIMITS = JSON.parse(element("limits").textContent);

/**
 * A request has a `path`, and may have `fields`, `files` (each a File, or a kept one's id) and a
 * `method`. Returns null if it was aborted; or if it failed, once the page has said why.
 * Nothing is said of a refusal if the request `mayFail`.
 *
 * One that is lost on the way is sent again. That is safe, since the same order has the same result.
 */
export async function send(request, signal, read = (response) => response.json()) {
  const { path, method = "POST", mayBeGone, mayFail } = request;
  const body = method === "POST" ? await formOf(request) : null;
  try {
    return await untilAnswered(signal, async () => {
      const response = await fetch(path, { method, body, signal });
      if (response.ok) return read(response);
      if (response.status === GONE && mayBeGone) return GONE;
      if (mayFail) return null;
      complain(response.status === NOT_FOUND ? say("moved") : await response.text());
      return null;
    });
  } catch {
    if (!signal?.aborted) complain(say("no_answer"));
    return null;
  }
}

async function formOf({ fields = {}, files = [] }) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    form.append(name, Array.isArray(value) ? JSON.stringify(value) : value);
  }
  for (const file of files) form.append("file", file.name ? file : await recallFile(file));
  return form;
}

/** Resolves to the first result of `attempt` that is no error, unless that takes too long. */
async function untilAnswered(signal, attempt) {
  let failedAt = null;
  let complaint = null;
  try {
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, MOST_PAUSE_MS)) {
      try {
        return await attempt();
      } catch (error) {
        failedAt ??= Date.now();
        const lasted = Date.now() - failedAt;
        if (signal?.aborted || lasted > GIVE_UP_MS) throw error;
        if (lasted > UNNOTICED_MS) complaint ??= complain(say("reconnecting"));
      }
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  } finally {
    withdraw(complaint);
  }
}

/** For each picture that has failed to load: how many times in a row. */
const failures = new WeakMap();

function loadAgain({ target: image }) {
  const count = (failures.get(image) ?? 0) + 1;
  if (!(image instanceof HTMLImageElement) || count > PICTURE_RETRIES) return;
  failures.set(image, count);
  image.addEventListener("load", () => failures.delete(image), { once: true });
  setTimeout(() => image.setAttribute("src", image.getAttribute("src")), MOST_PAUSE_MS);
}

document.addEventListener("error", loadAgain, { capture: true });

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

const keyOf = (work, request) => JSON.stringify([work.id, request]);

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

  /** The answer to just this request, if it has come. */
  answerTo(work, request) {
    return state[this.name]?.key === keyOf(work, request) ? state[this.name] : null;
  }

  /** Resolves to whether it was answered. One that failed is not sent again, unless `again`. */
  follow(work, request, again = false) {
    const key = keyOf(work, request);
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
