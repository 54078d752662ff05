/** @typedef {{onChange: () => void, onError: (error: unknown) => void}} Listener */

/** Work on one subject at a time: another subject, or none, aborts it. */
export class Job {
  /** @type {AbortController | null} */
  #controller = null;
  #listener;
  subject = '';

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  get running() {
    return this.#controller !== null;
  }

  /** The subject stays, so that the work does not begin again. */
  stop() {
    this.#controller?.abort();
    this.#controller = null;
  }

  forget() {
    this.stop();
    this.subject = '';
  }

  /**
   * Begins the work, unless that was done for this subject.
   * @param {string} subject
   * @param {(signal: AbortSignal) => Promise<unknown>} work
   */
  keep(subject, work) {
    if (subject === this.subject) return;
    this.stop();
    this.subject = subject;
    const controller = (this.#controller = new AbortController());
    work(controller.signal)
      .catch((error) => controller.signal.aborted || this.#listener.onError(error))
      .finally(() => {
        if (this.#controller !== controller) return;
        this.#controller = null;
        this.#listener.onChange();
      });
  }
}
