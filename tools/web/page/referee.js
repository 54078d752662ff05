// What the rules say of the position shown. Only the library knows them.

import { insist } from './api.js';
import { Job } from './job.js';
import { lineOf } from './study.js';

/** @typedef {import('./study.js').Study} Study */

/**
 * @typedef {object} Ruling
 * @property {import('./model.js').Result} ending
 * @property {string[]} line The winning one.
 * @property {string[]} forbidden
 * @property {string} fault Why there can be no such position, or nothing.
 * @property {string} opening The name of a Renju opening, or nothing.
 * @property {import('./model.js').OpeningStep | null} step What the opening rule asks for next.
 * @property {string[]} offers The fifth moves on offer.
 */

const MAX_RULINGS = 2000;

/** @type {Ruling} */
export const NOTHING_RULED = {
  ending: 'ongoing',
  line: [],
  forbidden: [],
  fault: '',
  opening: '',
  step: null,
  offers: [],
};

/**
 * The request for the opening so far, while it may still be under way.
 * @param {Study} study
 */
export function openingFields(study) {
  const { steps } = lineOf(study)[study.depth];
  if (!study.rule || steps === null) return null;
  return { game: study.game, 'opening-rule': study.rule, steps };
}

/**
 * The same for two studies if the same moves may be made in them.
 * @param {Study} study
 */
export function situationOf(study) {
  const { position } = lineOf(study)[study.depth];
  return JSON.stringify([study.game, position, openingFields(study)]);
}

/**
 * @param {Study} study
 * @param {AbortSignal} signal
 * @returns {Promise<Ruling>}
 */
async function fetchRuling(study, signal) {
  const { position } = lineOf(study)[study.depth];
  const ruled = openingFields(study);
  try {
    const board = await insist('board', { game: study.game, position }, { signal });
    const { step, offers } = ruled ? await insist('opening', ruled, { signal }) : NOTHING_RULED;
    const { ending, line, opening = '' } = board;
    const forbidden = ending === 'ongoing' ? board.forbidden.at(-1) : [];
    return { ending, line, forbidden, fault: '', opening, step, offers: step ? offers : [] };
  } catch (error) {
    if (signal.aborted || !(error instanceof Error)) throw error;
    return { ...NOTHING_RULED, fault: error.message };
  }
}

export class Referee {
  /** @type {Map<string, Ruling>} */
  #rulings = new Map();
  #job;

  /** @param {import('./job.js').Listener} listener */
  constructor(listener) {
    this.#job = new Job(listener);
  }

  /** @param {Study} study */
  rulingOn(study) {
    return this.#rulings.get(situationOf(study));
  }

  /** @param {Study} study */
  follow(study) {
    const situation = situationOf(study);
    if (this.#rulings.has(situation)) return this.#job.forget();
    if (this.#rulings.size >= MAX_RULINGS) this.#rulings.clear();
    this.#job.keep(situation, async (signal) => {
      this.#rulings.set(situation, await fetchRuling(study, signal));
    });
  }
}
