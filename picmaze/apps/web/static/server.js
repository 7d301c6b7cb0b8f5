import { beginWait, complain } from "./notice.js";

const SLOW_MS = 8000;
const GIVE_UP_MS = 120000;
const NO_ANSWER = "picmaze is not answering. Check that it is still running, and try again.";
const MOVED = "picmaze was started again. Open its new address; your work will be there.";

/** A line to the server. A new request on it replaces the one before. */
export class Line {
  #request = null;

  hangUp() {
    this.#request?.abort();
  }

  /** Returns null if it was replaced or cancelled; or if it failed, once the page has said why. */
  async ask(path, { query, body, waiting, read = (response) => response.json() }) {
    this.hangUp();
    const request = new AbortController();
    this.#request = request;
    const wait = beginWait(waiting);
    const linger = () => wait.reword("Still working on it…", { Cancel: () => request.abort() });
    const giveUp = () => {
      request.abort();
      complain(NO_ANSWER);
    };
    const timers = [setTimeout(linger, SLOW_MS), setTimeout(giveUp, GIVE_UP_MS)];
    try {
      const address = `${path}?${new URLSearchParams(query)}`;
      const response = await fetch(address, { method: "POST", body, signal: request.signal });
      if (response.ok) return await read(response);
      complain(response.status === 404 ? MOVED : await response.text());
    } catch {
      if (!request.signal.aborted) complain(NO_ANSWER);
    } finally {
      timers.forEach(clearTimeout);
      wait.end();
    }
    return null;
  }
}
