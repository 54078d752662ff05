// The parts beside the board that the page and the report share.

import { byId, dataOf, html, typed, update } from './dom.js';
import { drawGraph, watchGraph } from './graph.js';
import { SIDES, describeResult, isOverAt, moverAt, valueClasses } from './model.js';

/** @typedef {import('./model.js').Board} Board */
/** @typedef {import('./model.js').Line} Line */
/** @typedef {import('./model.js').Reviews} Reviews */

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

/** @param {import('./model.js').Side} side */
export function token(side) {
  return html('i', { class: `token ${side}` });
}

/**
 * @param {Board} board
 * @param {number} ply
 */
export function describeTurn(board, ply) {
  const { rules, moves, result, ending, line } = board;
  if (isOverAt(board, ply) && ending === 'o' && line.length === 0) {
    return `${describeResult(rules, ending)} by a forbidden move`;
  }
  if (ply === moves.length && result !== 'ongoing') return describeResult(rules, result);
  return `${rules.colours[moverAt(board, ply)]} to move`;
}

/**
 * @param {Board} board
 * @param {number} ply
 * @param {Record<import('./model.js').Side, string>} names
 */
export function drawPlayers(board, ply, names) {
  const active = isOverAt(board, ply) ? board.ending : moverAt(board, ply);
  const cards = SIDES.map((side) => {
    const colour = board.rules.colours[side];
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
 * @param {Board} board
 * @param {Reviews} reviews
 */
function summaryRows(board, reviews) {
  const known = reviews.filter((review) => review !== undefined);
  if (known.length === 0) return [];
  const heads = [...FAULTS.map((fault) => PLURALS[fault]), 'Missed wins'];
  const rows = SIDES.map((side) => {
    const own = known.filter((review) => review.side === side);
    const counts = FAULTS.map((fault) => own.filter(({ label }) => label === fault).length);
    counts.push(own.filter((review) => review.missed_win).length);
    const cells = counts.map((count, at) =>
      html('td', { class: count > 0 ? (FAULTS[at] ?? 'blunder') : 'none' }, String(count)),
    );
    return html(
      'tr',
      {},
      html('th', { 'aria-label': board.rules.colours[side] }, token(side)),
      ...cells,
    );
  });
  return [html('tr', {}, html('td'), ...heads.map((head) => html('th', {}, head))), ...rows];
}

/**
 * @param {Board} board
 * @param {number} ply
 * @param {Reviews} reviews
 * @param {(number | undefined)[]} shares
 */
export function drawCourse(board, ply, reviews, shares) {
  drawGraph(typed('graph', SVGSVGElement), shares, reviews, ply);
  byId('graph-x').textContent = board.rules.colours.x;
  byId('graph-o').textContent = board.rules.colours.o;
  update(byId('summary'), summaryRows(board, reviews));
}

/**
 * The move list, the record's comment and the buttons that step through the game.
 * @param {Board} board
 * @param {number} ply
 * @param {Reviews} reviews
 */
export function drawMoves(board, ply, reviews) {
  const list = byId('moves');
  const buttons = board.moves.map((move, at) => {
    const label = reviews[at]?.label ?? 'best';
    const attributes = { 'data-ply': at + 1, 'aria-current': at + 1 === ply, tabindex: -1 };
    return html(
      'button',
      { class: `move ${SIGNS[label] && label}`, ...attributes },
      html('small', {}, String(at + 1)),
      token(moverAt(board, at)),
      move + SIGNS[label],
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
  byId('comment').textContent = board.comment;
  byId('counter').textContent = `${ply} / ${board.moves.length}`;
  for (const button of document.querySelectorAll('[data-step]')) {
    const back = Number(button.getAttribute('data-step')) < 0;
    button.setAttribute('aria-disabled', String(ply === (back ? 0 : board.moves.length)));
  }
}

/**
 * Whether a key is meant for the page as a whole, and not for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isPageKey(event) {
  const field = event.target instanceof Element && event.target.closest('.page :is(input, select)');
  // A slider or a list has a use for the arrows, but none for letters.
  const owner = document.querySelector('dialog[open]') || (field && event.key.length > 1);
  return !(owner || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey);
}

/**
 * Lets the move list, the graph, the step buttons and the keys move through the game.
 * @param {() => number} currentPly
 * @param {(ply: number) => void} goTo It may be given a ply beyond either end.
 */
export function watchStepping(currentPly, goTo) {
  /** @type {Record<string, number | undefined>} */
  const steps = { ArrowLeft: -1, ',': -1, ArrowRight: 1, '.': 1, Home: -Infinity, End: Infinity };
  watchGraph(typed('graph', SVGSVGElement), goTo);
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
