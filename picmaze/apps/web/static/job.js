// A class set or a book is made on the server, which finds it again by its order after a reload.
import { setOrder } from "./orders.js";
import { open } from "./screens.js";
import { GONE, send } from "./server.js";
import { state, update } from "./store.js";
import { current, finish } from "./works.js";

/** The `key` of the order that was given last, and the `aborter` that calls it off. */
let asked = null;
/** Each order waits until the last is called off, or it could find the job that is being stopped. */
let lastOrder = Promise.resolve();

export function makeSet() {
  open("pages", finish({ isStopped: false }));
}

/**
 * Keeps `state.job` in step with this work: it has the `steps` that are done, or `hasFailed`.
 * What the last job to end has made is `state.printed`.
 */
export function followJob(work) {
  const order = setOrder(work);
  const key = JSON.stringify([work.id, order]);
  if (key === asked?.key) return;
  asked?.aborter.abort();
  asked = { key, aborter: new AbortController() };
  const { signal } = asked.aborter;
  state.job = { steps: [0, 0] }; // at once, so that no one takes the last job's files for these
  queueMicrotask(() => update({}));
  lastOrder = lastOrder.finally(() => carryOut(work, order, signal));
}

/**
 * Resolves to what was printed of the work on show, once the server is sure to have it; or to null.
 * The server keeps only its last few jobs, so one that was left open may have to be done again.
 */
export async function printedAfresh() {
  await lastOrder;
  const { printed, job } = state;
  if (job || !printed || printed.work.id !== current()?.id) return null;
  const status = await send({ path: `job/${printed.id}`, method: "GET", mayBeGone: true });
  if (status !== GONE) return status && printed;
  if (printed === state.printed && !state.job) {
    asked = null;
    followJob(current());
  }
  await lastOrder;
  return state.printed === printed ? null : state.printed;
}

export function stopJob() {
  asked?.aborter.abort();
  asked = null;
  update({ job: null });
}

async function carryOut(work, order, signal) {
  if (signal.aborted) return;
  const job = await send({ path: "job", ...order }); // never aborted: its id is needed to stop it
  const outcome = job && (await outcomeOf(job, signal));
  if (signal.aborted) {
    if (job) await send({ path: `job/${job.id}`, method: "DELETE" });
  } else if (outcome) update({ job: null, printed: { ...outcome, id: job.id, work } });
  else update({ job: { hasFailed: true } });
}

/** Null, if the job fails or is called off. */
async function outcomeOf({ id }, signal) {
  for (;;) {
    const answer = await send({ path: `job/${id}`, method: "GET" }, signal);
    if (!answer?.steps) return answer;
    update({ job: answer });
  }
}
