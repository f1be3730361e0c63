// What was dropped or pasted on the page, folders included.

const CLUTTER = /^(\.|__macosx$|thumbs\.db$|desktop\.ini$)/i;

/** @param {any} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (CLUTTER.test(entry.name)) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    /** @type {unknown[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found;
    for (const inner of batch) found.push(...(await filesIn(inner)));
  }
}

/** Copied cells come with a picture of themselves, and a copied picture may come with its address.
 * @param {DataTransfer} clipboard */
export function pasted(clipboard) {
  const words = clipboard.getData("text/plain");
  const worded = words.trim() && !/^https?:\S+$/.test(words);
  return worded ? { files: [], words } : { files: [...clipboard.files], words: "" };
}

/** @param {DataTransfer} transfer */
export async function droppedFiles(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  return entries.length ? (await Promise.all(entries.map(filesIn))).flat() : [...transfer.files];
}
