// The parts beside the board that the page and the report share.

import { byId, dataOf, html, typed, update } from './dom.js';
import { drawGraph, watchGraph } from './graph.js';
import { SIDES, describeResult, valueClasses } from './model.js';

/** @typedef {import('./model.js').Rules} Rules */
/** @typedef {import('./model.js').Side} Side */
/** @typedef {import('./model.js').Line} Line */
/** @typedef {import('./model.js').Reviews} Reviews */

/**
 * @typedef {object} ListedMove
 * @property {string} text
 * @property {number} number 0 for a step that places no stone.
 * @property {Side} [side]
 * @property {import('./model.js').MoveReview} [review]
 * @property {boolean} [hasComment]
 */

const SHOWN_PLIES = 9;
const FAULTS = /** @type {const} */ (['inaccuracy', 'mistake', 'blunder']);
const SIGNS = { best: '', good: '', inaccuracy: '?!', mistake: '?', blunder: '??' };
const PLURALS = { inaccuracy: 'Inaccuracies', mistake: 'Mistakes', blunder: 'Blunders' };
const JUDGEMENTS = {
  best: 'is the best move',
  good: 'is a good move',
  inaccuracy: 'is an inaccuracy',
  mistake: 'is a mistake',
  blunder: 'is a blunder',
};

/** @param {Side} side */
export function token(side) {
  return html('i', { class: `token ${side}` });
}

/**
 * @param {Rules} rules
 * @param {{ending: import('./model.js').Result, line: string[]}} ruling On the position shown.
 * @param {import('./model.js').Result} recorded The result, if a record ended here.
 * @param {Side} toMove
 */
export function describeTurn(rules, { ending, line }, recorded, toMove) {
  if (ending === 'o' && line.length === 0) {
    return `${describeResult(rules, ending)} by a forbidden move`;
  }
  const result = ending === 'ongoing' ? recorded : ending;
  return result === 'ongoing' ? `${rules.colours[toMove]} to move` : describeResult(rules, result);
}

/**
 * @param {Rules} rules
 * @param {import('./model.js').Result} active The side to move, or the result.
 * @param {Record<Side, string>} names
 */
export function drawPlayers(rules, active, names) {
  const cards = SIDES.map((side) => {
    const colour = rules.colours[side];
    const name = names[side] || (colour.length === 1 ? `Player ${colour}` : colour);
    const classes = `player${side === active ? ' active' : ''}`;
    return html('div', { class: classes, title: name }, token(side), html('bdi', {}, name));
  });
  update(byId('players'), cards);
}

/**
 * A value and the moves that it rests on.
 * @param {Line} line
 */
export function lineRow(line) {
  return html(
    'button',
    { class: 'line', 'data-line': line.pv.join(' '), title: line.pv.join(' ') },
    html('b', {}, line.move),
    html('span', { class: `chip ${valueClasses(line)}` }, line.text),
    html('span', { class: 'pv' }, line.pv.slice(1).join(' ')),
  );
}

/**
 * @param {string} status
 * @param {import('./model.js').MoveReview | undefined} review That of the move just played.
 */
export function drawStatus(status, review) {
  const remark = byId('remark');
  update(byId('status'), [document.createTextNode(status)]);
  byId('status').classList.toggle('quiet', Boolean(review) && status.endsWith(' to move'));
  remark.hidden = !review;
  if (!review) return;
  const { label, value, best_value: best } = review;
  const parts = [html('b', {}, `${review.number}. ${value.move} ${JUDGEMENTS[label]}`)];
  let detail = ` (${value.text}).`;
  const line =
    best.pv.slice(0, SHOWN_PLIES).join(' ') + (best.pv.length > SHOWN_PLIES ? ' …' : '.');
  if (review.missed_win) detail += ` It misses a ${best.text}: ${line}`;
  else if (label !== 'best') detail += ` Best was ${best.move} (${best.text}).`;
  remark.className = `remark ${label}`;
  update(remark, [...parts, document.createTextNode(detail)]);
}

/**
 * @param {Rules} rules
 * @param {Reviews} reviews
 */
function summaryRows(rules, reviews) {
  const known = reviews.filter((review) => review !== undefined);
  const heads = [...FAULTS.map((fault) => PLURALS[fault]), 'Missed wins'];
  const rows = SIDES.map((side) => {
    const own = known.filter((review) => review.side === side);
    const counts = FAULTS.map((fault) => own.filter(({ label }) => label === fault).length);
    counts.push(own.filter((review) => review.missed_win).length);
    const cells = counts.map((count, at) =>
      html('td', { class: count > 0 ? (FAULTS[at] ?? 'blunder') : 'none' }, String(count)),
    );
    return html('tr', {}, html('th', { 'aria-label': rules.colours[side] }, token(side)), ...cells);
  });
  return [html('tr', {}, html('td'), ...heads.map((head) => html('th', {}, head))), ...rows];
}

/**
 * @param {Rules} rules
 * @param {number} ply
 * @param {Reviews} reviews
 * @param {(number | undefined)[]} shares
 */
export function drawCourse(rules, ply, reviews, shares) {
  drawGraph(typed('graph', SVGSVGElement), shares, reviews, ply);
  byId('graph-x').textContent = rules.colours.x;
  byId('graph-o').textContent = rules.colours.o;
  update(byId('summary'), summaryRows(rules, reviews));
}

/** @param {import('./model.js').MoveReview | undefined} review */
export function isFault(review) {
  return review !== undefined && SIGNS[review.label] !== '';
}

/**
 * The move list and the buttons that step through the game.
 * @param {ListedMove[]} moves
 * @param {number} ply How many of them have been made.
 */
export function drawMoves(moves, ply) {
  const list = byId('moves');
  const buttons = moves.map(({ text, number, side, review, hasComment }, at) => {
    const label = review?.label ?? 'best';
    const attributes = { 'data-ply': at + 1, 'aria-current': at + 1 === ply, tabindex: -1 };
    return html(
      'button',
      { class: `move ${SIGNS[label] && label}${hasComment ? ' noted' : ''}`, ...attributes },
      html('small', {}, number > 0 ? String(number) : ''),
      side ? token(side) : '',
      text + SIGNS[label],
    );
  });
  update(list, buttons);
  // Only a step or a new layout scrolls the list, so that the person can scroll it too.
  const view = `${ply} ${list.clientHeight}`;
  const current = list.children[ply - 1];
  if (list.dataset.view !== view && current instanceof HTMLElement) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
  list.dataset.view = view;
  const countOf = (/** @type {ListedMove[]} */ some) => some.filter(({ number }) => number).length;
  byId('counter').textContent = `${countOf(moves.slice(0, ply))} / ${countOf(moves)}`;
  for (const button of document.querySelectorAll('[data-step]')) {
    const back = Number(button.getAttribute('data-step')) < 0;
    button.setAttribute('aria-disabled', String(ply === (back ? 0 : moves.length)));
  }
}

/**
 * Whether a key is meant for the page as a whole, and not for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isPageKey(event) {
  const field = event.target instanceof Element && event.target.closest('.page :is(input, select)');
  // A slider or a list has a use for the arrows, but none for letters.
  const isOwned = isTyping(event) || (field && event.key.length > 1);
  return !(isOwned || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey);
}

/** @param {Event} event */
export function isTyping({ target }) {
  const isInText = target instanceof Element && target.matches('.page textarea');
  return isInText || document.querySelector('dialog[open]') !== null;
}

/**
 * Lets the move list, the graph, the step buttons and the keys move through the game.
 * @param {() => number} currentPly
 * @param {(ply: number) => void} goTo It may be given a ply beyond either end.
 * @param {(number: number) => void} goToMove The graph counts moves alone.
 */
export function watchStepping(currentPly, goTo, goToMove = goTo) {
  /** @type {Record<string, number | undefined>} */
  const steps = { ArrowLeft: -1, ',': -1, ArrowRight: 1, '.': 1, Home: -Infinity, End: Infinity };
  watchGraph(typed('graph', SVGSVGElement), goToMove);
  document.addEventListener('click', (event) => {
    const [ply, step] = [dataOf(event, 'ply'), dataOf(event, 'step')];
    if (ply) goTo(Number(ply));
    if (step) goTo(currentPly() + Number(step));
  });
  document.addEventListener('keydown', (event) => {
    const step = steps[event.key];
    if (!step || !isPageKey(event)) return;
    event.preventDefault();
    goTo(currentPly() + step);
  });
}

/**
 * Calls back with the moves of the line under the pointer or the focus, and with none after.
 * @param {(moves: string[]) => void} onPreview
 */
export function watchLines(onPreview) {
  const lines = byId('lines');
  for (const type of ['pointerover', 'focusin']) {
    lines.addEventListener(type, (event) => onPreview(dataOf(event, 'line')?.split(' ') ?? []));
  }
  for (const type of ['pointerleave', 'focusout']) {
    lines.addEventListener(type, () => onPreview([]));
  }
}
