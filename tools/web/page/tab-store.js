// What a tab takes through a reload: its whole undo history. sessionStorage is the tab's own, and
// takes a write at the moment that the page goes.

import { UndoHistory } from './history.js';
import { storageOf } from './preferences.js';
import { decodeStudies, encodeStudies } from './stored-form.js';

/** @typedef {import('./shelf.js').Shelf} Shelf */

const KEY = 'kinrow-tab';
const UNREAD_KEY = 'kinrow-tab-unread';

/**
 * Where all does not fit, the present alone may; and failing that, its id on the shelf.
 * @param {UndoHistory} history
 * @param {Shelf} shelf
 */
export function storeTab({ studies, at, present }, { hashes }) {
  const header = { address: location.hash, id: present.id, hashes };
  const attempts = [
    () => ({ ...encodeStudies(studies), at }),
    () => ({ ...encodeStudies([present]), at: 0, isCut: true }),
    () => ({ isCut: true }),
  ];
  for (const attempt of attempts) {
    try {
      return sessionStorage.setItem(KEY, JSON.stringify({ ...header, ...attempt() }));
    } catch {
      continue;
    }
  }
}

/** For a tab that goes on: after a crash, what it stored would be older than what the shelf has. */
export function forgetTab() {
  storageOf('sessionStorage')?.removeItem(KEY);
}

/**
 * Null in a new tab. Throws the cause if what is there cannot be read, and sets that aside.
 * @param {Shelf} shelf
 * @returns {Promise<{history: UndoHistory, address: string, isCut: boolean} | null>}
 */
export async function restoreTab(shelf) {
  const text = storageOf('sessionStorage')?.getItem(KEY) ?? null;
  if (text === null) return null;
  try {
    const stored = JSON.parse(text);
    const { address, at = 0, isCut = false } = stored;
    const studies =
      isCut && !stored.nodes ? [await shelf.take(stored.id)] : await decodeStudies(stored);
    if (!Number.isInteger(at) || !studies[at]) throw new Error('it is damaged');
    const hashes = Object.entries(stored.hashes).filter(([, known]) => Array.isArray(known));
    shelf.hashes = { ...Object.fromEntries(hashes), ...shelf.hashes };
    forgetTab();
    return { history: new UndoHistory(studies, at), address, isCut };
  } catch (error) {
    forgetTab();
    sessionStorage.setItem(UNREAD_KEY, text);
    throw error instanceof SyntaxError || error instanceof TypeError
      ? new Error('it is damaged')
      : error;
  }
}
