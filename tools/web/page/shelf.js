// The recent games of all tabs, in IndexedDB. None is ever dropped, and no tab overwrites another.

import { addressOf } from './address.js';
import { pause } from './api.js';
import { VERSION, decodeStudies, storedNodes, storedStudy } from './stored-form.js';
import { isBlank, lineOf, namesOf, newId } from './study.js';
import { mainLeaf } from './tree.js';

/** @typedef {import('./study.js').Study} Study */

/**
 * A game but for its tree, so that neither the list nor a step need touch that.
 * @typedef {object} Entry
 * @property {number} version
 * @property {string} id
 * @property {number} time
 * @property {number} hash Of the tree.
 * @property {string} address
 * @property {{title: string, x: string, o: string, moves: string, nodes: number}} summary
 * @property {import('./stored-form.js').StoredStudy} study
 */

/**
 * @typedef {object} Listener
 * @property {(id: string, newId: string) => void} onFork Another tab has changed that game.
 * @property {() => void} onChange
 */

/** An empty board is not worth listing. The latest is kept for its game, side and level. */
export const BLANK = 'blank';
const SUMMARY_MOVES = 12;

/** Writing a tree this large would hold up the next key, so it waits for a lull. */
const LARGE_TREE = 5000;
const LULL_MILLISECONDS = 600;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function openDatabase() {
  const request = indexedDB.open('kinrow', 1);
  request.onupgradeneeded = () => {
    request.result.createObjectStore('entries', { keyPath: 'id' });
    request.result.createObjectStore('trees');
  };
  const database = await resultOf(request);
  // Or this tab would keep a later version of the page, in another, waiting.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * FNV-1a.
 * @param {string} text
 */
function hashOf(text) {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x1000193);
  return hash;
}

/**
 * @param {Study} study
 * @param {number} hash
 * @param {number} root The index of its stored node.
 * @returns {Entry}
 */
function entryOf(study, hash, root) {
  const first = lineOf(study).slice(0, SUMMARY_MOVES);
  const summary = {
    title: study.rules.title,
    ...namesOf(study.root, mainLeaf(study.root).seat),
    moves: first.flatMap(({ node }) => node.move ?? []).join(' '),
    nodes: study.root.size - 1,
  };
  const id = isBlank(study) ? BLANK : study.id;
  const [time, address] = [Date.now(), addressOf(study)];
  return { version: VERSION, id, time, hash, address, summary, study: storedStudy(study, root) };
}

export class Shelf {
  /** Why games are not being stored, or nothing. */
  trouble = '';

  /** @type {Record<string, number[] | undefined>} The trees that this tab last wrote and found. */
  hashes = {};

  /** @type {Map<string, Study>} */
  #waiting = new Map();

  /** @type {Map<string, Study>} These are tried again with the next change. */
  #failed = new Map();

  /** @type {{root: Study['root'], text: string, hash: number, index: number} | null} */
  #lastTree = null;
  #database = openDatabase();
  #listener;
  #isWriting = false;
  #lastKept = 0;

  /** Resolves once all that was kept so far is written, or has failed. */
  written = Promise.resolve();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** @param {Study} study */
  keep(study) {
    this.#lastKept = performance.now();
    this.#waiting = new Map([...this.#failed, ...this.#waiting]);
    this.#failed.clear();
    // The latest goes last, and so heads the list.
    this.#waiting.delete(study.id);
    this.#waiting.set(study.id, study);
    if (!this.#isWriting) this.written = this.#writeAll();
  }

  /** @returns {Promise<Entry[]>} The latest first. */
  async list() {
    const entries = await this.#transact('readonly', (store) => resultOf(store.getAll()));
    return entries.sort((first, second) => second.time - first.time);
  }

  /**
   * Throws the cause if it cannot be read, and leaves it as it is.
   * @param {string} id
   * @returns {Promise<Study>}
   */
  async take(id) {
    const [entry, text] = await this.#transact('readonly', (entries, trees) =>
      Promise.all([resultOf(entries.get(id)), resultOf(trees.get(id))]),
    );
    if (!entry) throw new Error('it has been removed');
    if (entry.version <= VERSION && hashOf(String(text)) !== entry.hash) {
      throw new Error('its tree is damaged');
    }
    const nodes = entry.version === VERSION ? JSON.parse(text) : [];
    const [study] = await decodeStudies({ version: entry.version, studies: [entry.study], nodes });
    if (id === BLANK) return { ...study, id: newId() };
    // Undo must not lead from the other tab's version back to this tab's under the same id.
    if (this.hashes[id]?.includes(entry.hash) === false) this.#listener.onFork(id, newId());
    this.hashes[id] = [entry.hash];
    return study;
  }

  /** @param {string} id */
  async remove(id) {
    await this.#transact('readwrite', async (entries, trees) => {
      entries.delete(id);
      trees.delete(id);
    });
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(entries: IDBObjectStore, trees: IDBObjectStore) => Promise<T>} work
   */
  async #transact(mode, work) {
    const transaction = (await this.#database).transaction(['entries', 'trees'], mode);
    const done = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const result = work(transaction.objectStore('entries'), transaction.objectStore('trees'));
    return (await Promise.all([result, done]))[0];
  }

  async #writeAll() {
    this.#isWriting = true;
    while (this.#waiting.size > 0) {
      const [[id, study]] = this.#waiting;
      const isBusy = performance.now() - this.#lastKept < LULL_MILLISECONDS && !document.hidden;
      if (isBusy && this.#waiting.size === 1 && study.root.size > LARGE_TREE) {
        await pause(LULL_MILLISECONDS / 6);
        continue;
      }
      this.#waiting.delete(id);
      try {
        if (!(await this.#write(study))) this.#fork(study);
      } catch (error) {
        if (!this.#waiting.has(id)) this.#failed.set(id, study);
        const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
        this.trouble = isFull ? 'its storage is full' : String(error);
      }
    }
    this.#isWriting = false;
    if (this.#failed.size === 0) this.trouble = '';
    this.#listener.onChange();
  }

  /**
   * Resolves to false, with nothing written, if both this tab and another have changed the tree.
   * @param {Study} study
   */
  #write(study) {
    return this.#transact('readwrite', async (entries, trees) => {
      /** @type {Entry | undefined} */
      const stored = await resultOf(entries.get(isBlank(study) ? BLANK : study.id));
      const { text, hash, index } = this.#storedTree(study.root);
      const entry = entryOf(study, hash, index);
      const known = this.hashes[entry.id] ?? [];
      const isOthers = stored && entry.id !== BLANK && ![hash, ...known].includes(stored.hash);
      if (isOthers) return hash === known[0];
      // Both count, as the page may close before it hears whether this was written.
      this.hashes[entry.id] = [hash, stored?.hash ?? hash];
      if (hash !== stored?.hash || entry.id === BLANK) trees.put(text, entry.id);
      entries.put(entry);
      return true;
    });
  }

  /** @param {Study['root']} root */
  #storedTree(root) {
    if (this.#lastTree?.root !== root) {
      const { nodes, indexOf } = storedNodes([root]);
      const text = JSON.stringify(nodes);
      this.#lastTree = { root, text, hash: hashOf(text), index: indexOf(root) };
    }
    return this.#lastTree;
  }

  /** @param {Study} study */
  #fork(study) {
    const id = newId();
    this.#waiting.set(id, { ...(this.#waiting.get(study.id) ?? study), id });
    this.#waiting.delete(study.id);
    this.#listener.onFork(study.id, id);
  }
}
