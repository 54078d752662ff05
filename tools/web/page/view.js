// Draws a session. Nothing here changes one.

import { sceneAt } from './board.js';
import { byId, typed, update } from './dom.js';
import { describeTurn, drawCourse, drawMoves, drawPlayers, drawStatus, lineRow } from './panels.js';

/** @typedef {import('./session.js').Session} Session */

const LEVEL_NAMES = ['Beginner', 'Easy', 'Medium', 'Hard', 'Best'];
const LEVELS_PER_NAME = 5;
const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/**
 * @param {Session} session
 * @returns {import('./board.js').Scene}
 */
function sceneOf(session) {
  const scene = sceneAt(session.board, session.ply);
  const { setUp, search, preview, numbered } = session;
  if (!setUp) {
    const playable = !session.isOver && !session.isEngineTurn;
    return { ...scene, lines: search?.moves ?? [], preview, numbered, playable };
  }
  const { stones, brush } = setUp;
  const toMove = brush === 'erase' ? 'x' : brush;
  const playable = brush !== 'erase';
  return { ...scene, stones, toMove, playable, moves: [], winning: [], forbidden: [] };
}

/**
 * The players' names: in a game against the engine, "You" and "Kinrow".
 * @param {Session} session
 */
export function playerNames({ mode, human, board }) {
  if (mode !== 'play' || human === 'both') return { x: board.x, o: board.o };
  return human === 'x' ? { x: 'You', o: 'Kinrow' } : { x: 'Kinrow', o: 'You' };
}

/** @param {Session} session */
function statusOf(session) {
  const { board, ply, human, search, setUp } = session;
  if (setUp) return 'Set up a position';
  if (session.mode !== 'play' || human === 'both') return describeTurn(board, ply);
  if (session.isOver) {
    return board.ending === 'draw' ? 'Draw' : board.ending === human ? 'You win!' : 'Kinrow wins';
  }
  if (session.isEngineTurn)
    return session.thinking.running ? 'Kinrow is thinking…' : 'Kinrow to move';
  return search ? `Hint: ${search.moves[0].move} (${search.moves[0].text})` : 'Your move';
}

/**
 * Marks the chosen button of each group.
 * @param {Record<string, string | boolean | undefined>} chosen By the name of the buttons' data.
 */
function drawChoices(chosen) {
  for (const [name, value] of Object.entries(chosen)) {
    for (const button of document.querySelectorAll(`button[data-${name}]`)) {
      button.setAttribute('aria-pressed', String(button.getAttribute(`data-${name}`) === value));
    }
  }
}

/** @param {Session} session */
function drawPlayControls(session) {
  const { level } = session;
  typed('level', HTMLInputElement).value = String(level);
  byId('level-name').textContent = `${LEVEL_NAMES[Math.floor(level / LEVELS_PER_NAME)]} · ${level}`;
  typed('undo', HTMLButtonElement).disabled = session.undoPly < 0;
  typed('hint', HTMLButtonElement).disabled = session.isOver || session.isEngineTurn;
  byId('after-game').hidden = !session.isOver;
}

/** @param {Session} session */
function drawAnalysis(session) {
  const { search, thinking, reviews } = session;
  const lines = search?.moves ?? [];
  const solved = lines.length > 0 && lines.every(({ verdict }) => verdict !== 'unknown');
  const effort = search && `depth ${search.depth} · ${compact.format(search.nodes)} nodes`;
  byId('engine').hidden = session.isOver;
  byId('effort').textContent = solved ? 'Proved' : (effort ?? (session.paused ? 'Paused' : ''));
  byId('pause').hidden = !thinking.running;
  byId('deepen').hidden = thinking.running || solved;
  update(byId('lines'), lines.map(lineRow));

  const done = reviews.filter(Boolean).length;
  byId('course').hidden = reviews.length === 0;
  byId('review').hidden = session.reviewing.running || done === reviews.length;
  byId('review-progress').textContent = session.reviewing.running
    ? `${done} of ${reviews.length}`
    : '';
  drawCourse(session.board, session.ply, reviews, session.shares);
}

/**
 * @param {Session} session
 * @param {import('./board.js').BoardView} boardView
 */
export function draw(session, boardView) {
  const { board, ply, mode, setUp } = session;
  const reviews = mode === 'analyse' ? session.reviews : [];
  boardView.draw(sceneOf(session));
  document.title = `${board.rules.title} · Kinrow`;
  document.body.classList.toggle('busy', session.thinking.running);
  for (const part of document.querySelectorAll('[data-in]')) {
    part.classList.toggle('away', !part.getAttribute('data-in')?.split(' ').includes(mode));
  }
  for (const label of document.querySelectorAll('[data-colour]')) {
    label.textContent = board.rules.colours[label.getAttribute('data-colour') === 'x' ? 'x' : 'o'];
  }
  drawChoices({ mode, human: session.human, brush: setUp?.brush, turn: setUp?.toMove });
  byId('numbers').setAttribute('aria-pressed', String(session.numbered));
  byId('title').textContent = board.rules.title;
  byId('pass').hidden = board.rules.name !== 'renju' || session.isOver;
  typed('pass', HTMLButtonElement).disabled = session.isEngineTurn;
  byId('main-line').hidden = !session.mainLine;
  drawPlayers(board, ply, playerNames(session));
  drawStatus(statusOf(session), reviews[ply - 1]);
  drawMoves(board, ply, reviews);
  if (mode === 'play') drawPlayControls(session);
  if (mode === 'analyse') drawAnalysis(session);
}
