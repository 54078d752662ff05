// The caller's side of the worker: a queue of requests, of which the worker has one at a time.

/** @import { Connect, Reply, StopFlag } from './messages.js' */
/** @import * as api from './types.js' */

/**
 * @typedef {object} Job
 * @property {string} operation
 * @property {string} request
 * @property {Uint8Array} [bytes]
 * @property {(answer: any) => void} resolve
 * @property {(cause: unknown) => void} reject
 * @property {(progress: any) => void} [onProgress]
 * @property {boolean} [stopped]
 */

/**
 * The engine reads a position as text. JSON would turn NaN into null, which means no limit.
 * @param {object} fields
 */
function encode(fields) {
  return JSON.stringify(fields, (key, value) => {
    if (key === 'position' && value !== null && typeof value === 'object') {
      const areMoves = Array.isArray(value) && value.every((item) => typeof item === 'string');
      return areMoves ? value.join(' ') : JSON.stringify(value);
    }
    return typeof value === 'number' || typeof value === 'bigint' ? String(value) : value;
  });
}

/** @param {string | ArrayBuffer | ArrayBufferView} file */
function bytesOf(file) {
  if (typeof file === 'string') return new TextEncoder().encode(file);
  if (file instanceof ArrayBuffer) return new Uint8Array(file.slice(0));
  if (!ArrayBuffer.isView(file)) throw new TypeError('a record file must be a string or bytes');
  return new Uint8Array(file.buffer, file.byteOffset, file.byteLength).slice();
}

class Queue {
  /** @type {Job[]} */
  #jobs = [];
  /** @type {StopFlag | undefined} */
  #flag;
  /** @type {Error | undefined} */
  #ending;
  #link;

  /** @param {Connect} connect */
  constructor(connect) {
    this.#link = connect(
      (reply) => this.#receive(reply),
      (cause) => this.close(new Error(`the engine's worker failed: ${cause}`)),
    );
  }

  /**
   * @param {string} operation
   * @param {object & api.Control<any>} [options]
   * @param {Uint8Array} [bytes]
   * @returns {Promise<any>}
   */
  async ask(operation, options = {}, bytes = undefined) {
    if (this.#ending) throw this.#ending;
    if (options === null || typeof options !== 'object' || Array.isArray(options)) {
      throw new TypeError(`a request must be an object, not ${JSON.stringify(options)}`);
    }
    const { signal, onProgress, ...fields } = options;
    signal?.throwIfAborted();
    const request = encode(fields);
    let abort = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const job = { operation, request, bytes, resolve, reject, onProgress };
        abort = () => this.#abandon(job, signal?.reason);
        signal?.addEventListener('abort', abort);
        if (this.#jobs.push(job) === 1) this.#startNext();
      });
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  stop() {
    for (const job of this.#jobs) job.stopped = true;
    this.#flag?.raise();
  }

  async close(cause = new Error('the engine is closed')) {
    this.#ending ??= cause;
    // A browser gives a busy worker seconds to end by itself.
    this.stop();
    for (const job of this.#jobs.splice(0)) job.reject(cause);
    await this.#link.close();
  }

  #startNext() {
    this.#flag?.release();
    this.#flag = undefined;
    this.#link.keepAlive(this.#jobs.length > 0);
    if (this.#jobs.length === 0) return;
    const { operation, request, bytes, stopped } = this.#jobs[0];
    this.#flag = this.#link.send({ operation, request, bytes });
    if (stopped) this.#flag.raise();
  }

  /**
   * @param {Job} job
   * @param {unknown} cause
   */
  #abandon(job, cause) {
    job.reject(cause);
    job.onProgress = undefined;
    const place = this.#jobs.indexOf(job);
    if (place === 0) this.#flag?.raise();
    if (place > 0) this.#jobs.splice(place, 1);
  }

  /** @param {Reply} reply */
  #receive({ kind, text }) {
    const job = this.#jobs[0];
    if (!job) return;
    if (kind === 'progress') {
      try {
        job.onProgress?.(JSON.parse(text));
      } catch (error) {
        this.#abandon(job, error);
      }
      return;
    }
    if (kind === 'answer') job.resolve(JSON.parse(text));
    else job.reject(new Error(text));
    this.#jobs.shift();
    this.#startNext();
  }
}

/**
 * @param {Connect} connect
 * @param {api.EngineOptions} [options]
 * @returns {Promise<api.Engine>}
 */
export async function openEngine(connect, options) {
  const queue = new Queue(connect);
  try {
    await queue.ask('open', options);
  } catch (error) {
    await queue.close();
    throw error;
  }
  return {
    status: (request) => queue.ask('status', request),
    state: (request) => queue.ask('state', request),
    board: (request) => queue.ask('board', request),
    convert: (request) => queue.ask('convert', request),
    records: async (file, request) => queue.ask('records', request, bytesOf(file)),
    writeTree: async (tree, request) =>
      queue.ask('write-tree', request, bytesOf(JSON.stringify(tree))),
    opening: (request) => queue.ask('opening', request),
    openingStep: (request) => queue.ask('opening-step', request),
    best: (request) => queue.ask('best', request),
    solve: (request) => queue.ask('solve', request),
    analyse: (request) => queue.ask('analyse', request),
    review: (request) => queue.ask('review', request),
    bench: (request) => queue.ask('bench', request),
    clear: () => queue.ask('clear').then(() => {}),
    stop: () => queue.stop(),
    close: () => queue.close(),
  };
}
