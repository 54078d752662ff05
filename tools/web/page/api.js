// Requests to the engine, wherever it runs. docs/board.md lists them.

import { Unavailable } from './model.js';
import { send } from './transport.js';

/** @typedef {Record<string, string | number>} Fields */

/**
 * @typedef {object} Extras
 * @property {Blob} [body] A file, or a tree as JSON.
 * @property {AbortSignal} [signal] Stops a search.
 * @property {(reports: any[]) => void} [onReports] Gets a search's reports, and the last too.
 */

/**
 * Resolves to the answer, or to the last report. Throws Unavailable, or the cause of a refusal.
 * @typedef {(route: string, fields: Fields, extras: Extras) => Promise<any>} Send
 */

const RETRY_MILLISECONDS = 500;

/** @type {Map<object, string>} Why each request waits. */
const waiting = new Map();
let onOutage = () => {};

/** Why requests wait, or nothing. */
export function outage() {
  return [...waiting.values()][0] ?? '';
}

/** @param {() => void} listener */
export function watchOutage(listener) {
  onOutage = listener;
}

/**
 * Asks once, for a person who waits for the answer.
 * @param {string} route
 * @param {Fields} fields
 * @param {Blob} [body]
 */
export function ask(route, fields, body) {
  return send(route, fields, { body });
}

/**
 * Asks until the engine is there to answer, or the signal is aborted.
 * @type {Send}
 */
export async function insist(route, fields, { signal, onReports }) {
  const ticket = {};
  const stopWaiting = () => waiting.delete(ticket) && onOutage();
  const report = (/** @type {unknown[]} */ reports) => {
    stopWaiting();
    if (!signal?.aborted) onReports?.(reports);
  };
  try {
    for (;;) {
      try {
        const answer = await send(route, fields, { signal, onReports: report });
        signal?.throwIfAborted();
        return answer;
      } catch (error) {
        if (signal?.aborted || !(error instanceof Unavailable)) throw error;
        waiting.set(ticket, error.message);
        onOutage();
      }
      await pause(RETRY_MILLISECONDS);
    }
  } finally {
    stopWaiting();
  }
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @type {Map<string, Promise<{game: string, rules: import('./model.js').Rules}>>} */
const knownRules = new Map();

/**
 * The game's usual spec, and what draws it.
 * @param {string} spec
 */
export function rulesOf(spec) {
  const known =
    knownRules.get(spec) ??
    insist('board', { game: spec }, {}).then(({ game, rules }) => ({ game, rules }));
  knownRules.set(spec, known);
  return known;
}
