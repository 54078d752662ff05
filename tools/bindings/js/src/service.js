// The worker's side: each task becomes one call of the C API.

/** @import { Core } from './core.js' */
/** @import { Reply, Task } from './messages.js' */

const QUERIES = ['status', 'state', 'board', 'convert', 'records', 'write-tree', 'opening'];
const OUT_OF_MEMORY = 'out of memory';

export class Service {
  #core;
  #post;
  #enginePlace;
  #answerPlace;
  #onProgress;
  #onPoll;
  #isStopped = () => false;

  /**
   * @param {Core} core
   * @param {(reply: Reply) => void} post
   */
  constructor(core, post) {
    this.#core = core;
    this.#post = post;
    this.#enginePlace = core._malloc(4);
    this.#answerPlace = core._malloc(4);
    this.#onPoll = core.addFunction(() => Number(this.#isStopped()), 'ii');
    this.#onProgress = core.addFunction((_, progress) => {
      post({ kind: 'progress', text: core.UTF8ToString(progress) });
      return 0;
    }, 'iii');
  }

  /**
   * @param {Task} task
   * @param {() => boolean} isStopped
   */
  perform({ operation, request, bytes = new Uint8Array() }, isStopped) {
    this.#isStopped = isStopped;
    const encoder = new TextEncoder();
    const inputs = [encoder.encode(operation), encoder.encode(request), bytes];
    const copies = inputs.map((input) => this.#copyIn(input));
    const reply = copies.includes(0)
      ? /** @type {Reply} */ ({ kind: 'error', text: OUT_OF_MEMORY })
      : this.#takeAnswer(this.#call(operation, copies, bytes.length));
    for (const copy of copies) this.#core._free(copy);
    this.#post(reply);
  }

  /**
   * Ends the copy with a zero. Returns 0 if there is no room.
   * @param {Uint8Array} bytes
   */
  #copyIn(bytes) {
    const address = this.#core._malloc(bytes.length + 1);
    if (address === 0) return 0;
    this.#core.HEAPU8.set(bytes, address);
    this.#core.HEAPU8[address + bytes.length] = 0;
    return address;
  }

  /**
   * @param {string} operation
   * @param {number[]} copies
   * @param {number} size
   */
  #call(operation, [name, request, data], size) {
    const core = this.#core;
    const answer = this.#answerPlace;
    if (operation === 'open') return core._kinrow_open(request, this.#enginePlace, answer);
    if (QUERIES.includes(operation)) return core._kinrow_query(name, request, data, size, answer);
    const engine = core.getValue(this.#enginePlace, '*');
    return core._kinrow_run(engine, name, request, this.#onProgress, this.#onPoll, 0, answer);
  }

  /**
   * @param {number} status
   * @returns {Reply}
   */
  #takeAnswer(status) {
    const address = this.#core.getValue(this.#answerPlace, '*');
    const text = this.#core.UTF8ToString(address) || '{}';
    this.#core._kinrow_free(address);
    if (status === 0) return { kind: 'answer', text };
    return { kind: 'error', text: JSON.parse(text).error ?? OUT_OF_MEMORY };
  }
}
