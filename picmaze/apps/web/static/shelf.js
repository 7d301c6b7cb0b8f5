// What stays on this device. Small things are written at once, so that no reload can outrun them.
import { remember } from "../player/storage.js";
import { advise } from "./notice.js";

const STORE = "things";
let database = null;
let hasWarned = false;

function warn() {
  if (!hasWarned) advise("This browser will not keep your work. Save it before you leave.");
  hasWarned = true;
}

function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("picmaze");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
}

async function inStore(mode, act) {
  database ??= openDatabase();
  const transaction = (await database).transaction(STORE, mode);
  const request = act(transaction.objectStore(STORE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  });
}

export function keepSmall(name, value) {
  if (!remember(name, value)) warn();
}

export const keepLarge = (name, value) =>
  inStore("readwrite", (store) => store.put(value, name)).catch(warn);

export const recallLarge = (name) =>
  inStore("readonly", (store) => store.get(name)).catch(() => undefined);

export const forgetLarge = () => inStore("readwrite", (store) => store.clear()).catch(() => null);
