// A class set or a book is made on the server, which finds it again by its order after a reload.
import { setOrder } from "./orders.js";
import { open } from "./screens.js";
import { send } from "./server.js";
import { update } from "./store.js";
import { edit } from "./works.js";

/** The `key` of the order that was given last, and its job's `id` until that ends. */
let asked = null;

export function makeSet() {
  open("pages", edit({ isMade: true, isStopped: false }));
}

/**
 * Keeps `state.job` in step with this work: it has the `steps` that are done, or `hasFailed`.
 * What the last job to end has made is `state.printed`.
 */
export function followJob(work) {
  const order = setOrder(work);
  const key = JSON.stringify([work.id, order]);
  if (key === asked?.key) return;
  hangUp();
  asked = { key };
  carryOut(asked, work, order);
}

export function stopJob() {
  hangUp();
  update({ job: null });
}

function hangUp() {
  if (asked?.id) cancel(asked.id);
  asked = null;
}

const cancel = (id) => send({ path: `job/${id}`, method: "DELETE" });

async function carryOut(own, work, order) {
  queueMicrotask(() => update({ job: { steps: [0, 0] } }));
  let answer = await send({ path: "job", ...order });
  own.id = answer?.id;
  if (answer && own !== asked && own.key !== asked?.key) cancel(own.id);
  while (answer && !answer.pages && own === asked) {
    if (answer.steps) update({ job: answer });
    answer = await send({ path: `job/${own.id}`, method: "GET" });
  }
  if (own !== asked) return;
  const printed = { ...answer, id: own.id, work };
  own.id = null;
  update(answer ? { job: null, printed } : { job: { hasFailed: true } });
}
