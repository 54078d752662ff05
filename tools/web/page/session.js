// One tab: its study, the one door by which that changes, and the engine's part in the game.

import { Analyst, playedOut } from './analyst.js';
import { ask, insist, outage, pause } from './api.js';
import { Job } from './job.js';
import { stonesAfter } from './line.js';
import { PASS, capitalised, landingCell, opponent } from './model.js';
import { NOTHING_RULED, Referee, openingFields, situationOf } from './referee.js';
import { paint } from './set-up.js';
import { atDepth, lineOf, newId, seatAt, withLine, withMove, withSetUp } from './study.js';

/** @typedef {import('./study.js').Study} Study */
/** @typedef {import('./job.js').Listener & {onStudy: (study: Study) => void}} Listener */

const MOVE_MILLISECONDS = 1000;

/** A quicker reply would land before the eye has left the player's own stone. */
const SHORTEST_REPLY_MILLISECONDS = 350;

export class Session {
  /** @type {import('./set-up.js').Brush} */
  brush = 'x';
  numbered = false;

  /** @type {string[]} The line under the pointer. */
  preview = [];

  /** @type {string[]} The fifth moves picked so far, which become one step. */
  offers = [];

  /** How many whole offers the engine has yet to accept or refuse. */
  #offersAsked = 0;

  /** @type {string[]} Cells that were picked before the referee had answered. */
  #picks = [];

  /** The undo step that the engine's move joins: that of the person's move before it. */
  #turn = {};
  #referee;
  #listener;

  /**
   * @param {import('./history.js').UndoHistory} history
   * @param {Listener} listener
   */
  constructor(history, listener) {
    this.history = history;
    this.#listener = listener;
    const jobs = { onChange: () => this.refresh(), onError: listener.onError };
    this.#referee = new Referee(jobs);
    this.analyst = new Analyst(jobs);
    this.replying = new Job(jobs);
    this.proving = new Job(jobs);
  }

  get study() {
    return this.history.present;
  }

  get place() {
    return lineOf(this.study)[this.study.depth];
  }

  get stones() {
    const places = lineOf(this.study).slice(0, this.study.depth + 1);
    return stonesAfter(
      this.study.rules,
      places.map(({ node }) => node),
    );
  }

  get isRuled() {
    return this.#referee.rulingOn(this.study) !== undefined;
  }

  /** Whether an answer is due that changes the position or its status. */
  get isBusy() {
    return !this.isRuled || this.#offersAsked > 0 || this.replying.running;
  }

  get ruling() {
    return this.#referee.rulingOn(this.study) ?? NOTHING_RULED;
  }

  /** Whether the game can go on from here, as far as is known. */
  get isOpen() {
    return this.ruling.ending === 'ongoing' && !this.ruling.fault;
  }

  get seat() {
    return seatAt(this.study, this.place);
  }

  get isEngineTurn() {
    const turn = this.ruling.step?.holder ?? this.place.toMove;
    return this.study.mode === 'play' && this.isOpen && !['both', turn].includes(this.seat);
  }

  /**
   * Every change that the person makes comes through here, and so can be undone and is stored.
   * @param {Study} study
   * @param {object} group Changes in a row with the same group are undone together.
   */
  change(study, group = {}) {
    this.#picks = [];
    this.#turn = group;
    this.#record(study);
  }

  /** @param {number} direction -1 to undo, 1 to redo. */
  travel(direction) {
    this.history.go(direction);
    this.change(this.study);
  }

  /** @param {import('./study.js').Mode} mode */
  setMode(mode) {
    if (mode !== this.study.mode) this.change(atDepth({ ...this.study, mode }, this.study.depth));
  }

  /** @param {import('./model.js').Side | 'both'} seat The person's colour from here on. */
  takeSeat(seat) {
    const human = seat !== 'both' && this.place.swapped ? opponent(seat) : seat;
    this.change({ ...this.study, human, held: false });
  }

  /** @param {number} level */
  setLevel(level) {
    this.change({ ...this.study, level }, this.#turn);
  }

  releaseEngine() {
    this.replying.forget();
    this.change({ ...this.study, held: false });
  }

  /** @param {string} cell Where the person pointed, a pass, or a word of an opening. */
  pick(cell) {
    if (this.study.mode === 'set-up') {
      const { stones, study, place } = this;
      if (!paint(study.rules, stones, this.brush, cell)) return;
      this.change(withSetUp(study, stones, place.toMove));
    } else if (this.isRuled || !outage()) {
      this.#picks.push(cell);
      this.refresh();
    }
  }

  /**
   * Adds the proved line to the tree, played out to its end.
   * @param {string[]} pv
   */
  stepThrough(pv) {
    this.proving.forget();
    this.proving.keep(situationOf(this.study), async (signal) => {
      const { moves, isWhole } = await playedOut(this.study.game, this.place, pv, signal);
      if (!isWhole)
        this.#listener.onError(new Error('The rest of the line takes too long to find.'));
      this.analyst.choose('best');
      this.change(withLine(this.study, moves));
    });
    this.refresh();
  }

  /** Goes to the line that the review prefers to the last move. */
  showBetter() {
    const { study } = this;
    const review = this.analyst.reviewAt(study, this.place);
    if (review) this.change(withLine(atDepth(study, study.depth - 1), review.best_value.pv));
  }

  /** Sets the engine to whatever the study calls for, and has the page drawn. */
  refresh() {
    this.#referee.follow(this.study);
    const cell = this.isRuled ? this.#picks.shift() : undefined;
    if (cell) this.#playPicked(cell).catch(this.#listener.onError);

    const { study } = this;
    const situation = situationOf(study);
    if (this.isRuled && this.isEngineTurn && !study.held) {
      this.replying.keep(`${study.id} ${study.level} ${situation}`, (stop) => this.#reply(stop));
    } else {
      this.replying.forget();
    }
    if (this.proving.subject !== situation) this.proving.forget();
    const isFree = !this.isEngineTurn && !this.proving.running;
    this.analyst.follow(study, this.isRuled && this.isOpen && isFree);
    this.#listener.onChange();
  }

  /** @param {Study} study */
  #record(study) {
    const abandoned = this.history.record(study, this.#turn);
    // What was undone by more than a step, and can now not be redone, is kept as a game of its own.
    for (const id of new Set(abandoned.map((each) => each.id))) {
      const lost = abandoned.filter((each) => each.id === id);
      if (lost.length > 1) this.#listener.onStudy({ ...lost[lost.length - 1], id: newId() });
    }
    [this.preview, this.offers] = [[], []];
    this.#listener.onStudy(study);
    this.refresh();
  }

  /** @param {string} cell */
  async #playPicked(cell) {
    if (!this.isOpen || this.isEngineTurn) return;
    const { study, ruling } = this;
    const { step } = ruling;
    const isWord = cell === PASS || step?.words.includes(cell);
    let word = isWord ? cell : landingCell(study.rules, this.stones, cell);
    if (!word) return;
    if (step?.kind === 'offer') {
      word = await this.#offer(word, step.count);
      if (!word || this.study !== study) return;
    } else if (step && ![...step.cells, ...step.words].includes(word)) {
      throw new Error(`${capitalised(step.text)}.`);
    } else if (study.mode === 'play' && this.place.toMove === 'x') {
      if (ruling.forbidden.includes(word)) {
        throw new Error(`${word} is forbidden to Black, and would lose.`);
      }
    }
    this.#turn = {};
    this.#play(word);
  }

  /**
   * Adds a fifth move, or takes it back. Resolves to the step once there are enough.
   * @param {string} cell
   * @param {number} count
   */
  async #offer(cell, count) {
    const others = this.offers.filter((offer) => offer !== cell);
    const offers = others.length < this.offers.length ? others : [...others, cell];
    const fields = openingFields(this.study);
    if (offers.length < count || !fields) {
      this.offers = offers;
      return null;
    }
    const word = `offer=${offers.join(',')}`;
    this.#offersAsked += 1;
    await ask('opening', { ...fields, steps: `${fields.steps} ${word}` }).finally(() => {
      this.#offersAsked -= 1;
      this.#listener.onChange();
    });
    return word;
  }

  /** @param {string} word A legal move, or a step that the opening allows. */
  #play(word) {
    const { step, offers } = this.ruling;
    /** @type {import('./tree.js').Facts} */
    const made = step ? { step: word, holder: step.holder } : {};
    if (!step || step.cells.includes(word)) [made.move, made.side] = [word, this.place.toMove];
    if (step?.kind === 'pick') made.offers = offers.filter((offer) => offer !== word);
    if (this.study.mode === 'play') made.seat = this.seat;
    this.#record(withMove(this.study, made));
  }

  /** @param {AbortSignal} signal */
  async #reply(signal) {
    const { game, level } = this.study;
    const limits = { movetime: MOVE_MILLISECONDS, seed: Math.floor(Math.random() * 2 ** 32) };
    const opening = this.ruling.step && openingFields(this.study);
    const request = opening
      ? insist('opening-step', { ...opening, ...limits }, { signal })
      : insist('search', { game, position: this.place.position, level, ...limits }, { signal });
    const [answer] = await Promise.all([request, pause(SHORTEST_REPLY_MILLISECONDS)]);
    signal.throwIfAborted();
    this.#play(answer.action ?? answer.move);
  }
}
