// Pictures are too large for the store, which holds just their ids. They never change.
import { warnOfLoss } from "./store.js";

const TABLE = "things";
const inMemory = new Map();
let database = null;

function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("picmaze");
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = reject;
  });
}

async function inTable(mode, act) {
  database ??= openDatabase();
  const transaction = (await database).transaction(TABLE, mode);
  const request = act(transaction.objectStore(TABLE));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = reject;
  });
}

export async function keepFile(id, file) {
  const kept = { name: file.name, bytes: await file.arrayBuffer() };
  inMemory.set(id, kept);
  await inTable("readwrite", (table) => table.put(kept, id)).catch(warnOfLoss);
}

/** An empty file, if it is lost. */
export async function recallFile(id) {
  const kept =
    inMemory.get(id) ?? (await inTable("readonly", (table) => table.get(id)).catch(() => null));
  return new File(kept ? [kept.bytes] : [], kept?.name ?? "lost");
}

export async function forgetFiles(stillUsed) {
  for (const id of inMemory.keys()) if (!stillUsed.has(id)) inMemory.delete(id);
  const ids = await inTable("readonly", (table) => table.getAllKeys()).catch(() => []);
  const unused = ids.filter((id) => !stillUsed.has(id));
  await Promise.all(unused.map((id) => inTable("readwrite", (table) => table.delete(id))));
}
