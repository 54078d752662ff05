// Draws a session. Nothing here changes one.

import { byId, html, typed, update } from './dom.js';
import { compact, findingsOf } from './findings.js';
import { isWholeGame } from './library-tree.js';
import { capitalised, whyUnwinnable } from './model.js';
import { describeTurn, drawCourse, drawMoves, drawPlayers, drawStatus, isFault } from './panels.js';
import { ENGINE_NAME, lineOf, namesOf, takeBackDepth } from './study.js';
import { headerOf, recordedResult } from './tags.js';
import { mainLeaf, makeNode } from './tree.js';
import { nodeText } from './tree-view.js';

/** @typedef {import('./findings.js').Findings} Findings */
/** @typedef {import('./model.js').MoveReview} MoveReview */
/** @typedef {import('./session.js').Session} Session */

const LEVEL_NAMES = ['Beginner', 'Easy', 'Medium', 'Hard', 'Best'];
const LEVELS_PER_NAME = 5;

/** @type {Record<string, string | undefined>} */
const STEP_WORDS = { stay: 'Keep colours', swap: 'Swap colours', more: 'More stones' };

/**
 * @param {Session} session
 * @param {Findings} findings
 * @param {MoveReview | undefined} review
 * @returns {import('./board.js').Scene}
 */
function sceneOf(session, findings, review) {
  const { study, place, ruling, stones, brush, numbered } = session;
  const bare = { rules: study.rules, stones, numbered, lines: [], preview: [], forbidden: [] };
  if (study.mode === 'set-up') {
    const toMove = brush === 'erase' ? 'x' : brush;
    return { ...bare, toMove, playable: brush !== 'erase', moves: [], winning: [] };
  }
  const playable = session.isOpen && !session.isEngineTurn;
  const allowed = playable && ruling.step?.kind === 'stone' ? ruling.step.cells : [];
  const made = lineOf(study).slice(0, study.depth + 1);
  return {
    ...bare,
    toMove: place.toMove,
    moves: made.flatMap(({ node }) => node.move ?? []),
    winning: ruling.line,
    forbidden: ruling.forbidden,
    lines: findings.values,
    preview: session.preview.length > 0 ? session.preview : findings.ghosts,
    playable,
    isCareful: true,
    labels: place.node.labels,
    marks: place.node.marks,
    offers: [...ruling.offers, ...session.offers],
    zone: allowed.length < study.rules.width * study.rules.height - stones.size ? allowed : [],
    better: isFault(review) ? review?.best_value.move : undefined,
  };
}

/**
 * The person's colour. In a finished game it is the one that they had then.
 * @param {Session} session
 */
function seatShown({ study, place, ruling, seat }) {
  if (study.mode !== 'play') return mainLeaf(study.root).seat;
  return ruling.ending === 'ongoing' ? seat : place.node.seat;
}

/** @param {Session} session */
function namesShown(session) {
  const { mode, root, path } = session.study;
  // Moves against the engine from someone else's game are not theirs.
  const isAside = mode === 'play' && path.some(Boolean) && !mainLeaf(root).seat;
  return namesOf(isAside ? makeNode({}) : root, seatShown(session));
}

/** @param {Session} session */
function statusOf(session) {
  const { study, place, ruling, analyst } = session;
  const { ending, step } = ruling;
  if (study.mode === 'set-up') return 'Set up a position';
  if (ruling.fault) return 'This position cannot be played';
  const seat = study.mode === 'play' ? (seatShown(session) ?? 'both') : 'both';
  if (session.isEngineTurn) return `${ENGINE_NAME} ${study.held ? 'to move' : 'is thinking…'}`;
  if (step) return `${seat === 'both' ? study.rules.colours[step.holder] : 'You'}: ${step.text}`;
  const hint = study.mode === 'play' && analyst.search?.moves[0];
  if (hint) return `Hint: ${hint.move} (${hint.text})`;
  if (seat === 'both') {
    const isRecordsEnd = place.node.final && isWholeGame(study, study.depth);
    const recorded = isRecordsEnd ? recordedResult(study.root) : 'ongoing';
    return describeTurn(study.rules, ruling, recorded, place.toMove);
  }
  if (ending === 'ongoing') return 'Your move';
  return ending === 'draw' ? 'Draw' : ending === seat ? 'You win!' : `${ENGINE_NAME} wins`;
}

/**
 * Marks the chosen button of each group.
 * @param {Record<string, string>} chosen By the name of the buttons' data.
 */
function drawChoices(chosen) {
  for (const [name, value] of Object.entries(chosen)) {
    for (const button of document.querySelectorAll(`button[data-${name}]`)) {
      button.setAttribute('aria-pressed', String(button.getAttribute(`data-${name}`) === value));
    }
  }
}

/** @param {Record<string, boolean>} enabled By the buttons' ids. */
function enable(enabled) {
  for (const [id, is] of Object.entries(enabled)) typed(id, HTMLButtonElement).disabled = !is;
}

/** @param {Record<string, boolean>} shown By the elements' ids. */
function show(shown) {
  for (const [id, is] of Object.entries(shown)) byId(id).hidden = !is;
}

/**
 * @param {Session} session
 * @param {MoveReview | undefined} review
 */
function drawTurn(session, review) {
  const { study, place, ruling, isOpen, isEngineTurn } = session;
  const { rules, level } = study;
  const active = isOpen ? (ruling.step?.holder ?? place.toMove) : ruling.ending;
  drawPlayers(rules, active, namesShown(session));
  drawStatus(statusOf(session), review);
  const fault = ruling.fault && `${capitalised(ruling.fault)}.`;
  byId('fault').textContent = fault || whyUnwinnable(rules);
  byId('opening').textContent = ruling.opening;
  const words = (isEngineTurn ? [] : (ruling.step?.words ?? [])).map((word) =>
    html('button', { 'data-word': word }, STEP_WORDS[word] ?? word.replace('count=', '')),
  );
  update(byId('words'), words);
  typed('level', HTMLInputElement).value = String(level);
  byId('level-name').textContent = `${LEVEL_NAMES[Math.floor(level / LEVELS_PER_NAME)]} · ${level}`;
  show({
    pass: rules.name === 'renju' && isOpen && !ruling.step,
    release: isEngineTurn && !session.replying.running && session.isRuled,
    'after-game': ruling.ending !== 'ongoing',
  });
  enable({
    better: isFault(review),
    pass: !isEngineTurn,
    hint: isOpen && !isEngineTurn && !ruling.step,
    'take-back': takeBackDepth(study) >= 0,
    undo: session.history.canGo(-1),
    redo: session.history.canGo(1),
  });
}

/**
 * @param {Session} session
 * @param {Findings} findings
 */
function drawAnalysis(session, { text, rows, proof, isFinal }) {
  const { analyst, study } = session;
  const { search, searching, reviewing, tool } = analyst;
  const effort = search?.nodes && `depth ${search.depth} · ${compact.format(search.nodes)} nodes`;
  const state = isFinal ? 'Proved' : effort || (analyst.paused ? 'Paused' : '');
  byId('effort').textContent = tool === 'games' ? '' : state;
  byId('finding').textContent = text;
  update(byId('lines'), rows);
  enable({ 'step-through': !session.proving.running });

  const { reviews, shares } = analyst.courseOf(study);
  const done = reviews.filter(Boolean).length;
  byId('review-progress').textContent = reviewing.running ? `${done} of ${reviews.length}` : '';
  drawCourse(study.rules, session.place.number, reviews, shares);
  show({
    engine: session.isOpen,
    'vcf-tool': study.rules.look !== 'discs',
    'vct-tool': study.rules.look !== 'discs',
    pause: searching.running,
    deepen: !searching.running && !isFinal,
    'step-through': proof.length > 0,
    course: reviews.length > 0,
    review: !reviewing.running && done < reviews.length,
  });
}

/** @param {Session} session */
function drawRecord({ study, place, analyst }) {
  const listed = lineOf(study).map((each) => ({
    text: nodeText(each.node),
    number: each.node.move ? each.number : 0,
    side: each.node.side,
    review: study.mode === 'analyse' ? analyst.reviewAt(study, each) : undefined,
    hasComment: Boolean(each.node.comment),
  }));
  drawMoves(listed.slice(1), study.depth);
  byId('comment').textContent = headerOf(study.root, 'GC');
  const note = typed('note', HTMLTextAreaElement);
  // Setting it again would move the caret.
  if (note.value !== (place.node.comment ?? '')) note.value = place.node.comment ?? '';
  const isAside = study.path.some(Boolean);
  enable({ promote: isAside, delete: study.depth > 0 });
  show({ 'main-line': isAside });
}

/**
 * @param {Session} session
 * @param {import('./board.js').BoardView} boardView
 * @param {import('./tree-view.js').TreeView} treeView
 */
export function draw(session, boardView, treeView) {
  const { study, place, analyst, brush } = session;
  const { rules, mode } = study;
  const findings = findingsOf(session);
  const review = mode === 'analyse' ? analyst.reviewAt(study, place) : undefined;
  boardView.draw(sceneOf(session, findings, review));
  document.body.dataset.view = mode;
  document.title = `${rules.title} · Kinrow`;
  byId('page').setAttribute('aria-busy', String(session.isBusy));
  for (const part of document.querySelectorAll('[data-in]')) {
    part.classList.toggle('away', !part.getAttribute('data-in')?.split(' ').includes(mode));
  }
  for (const label of document.querySelectorAll('[data-colour]')) {
    label.textContent = rules.colours[label.getAttribute('data-colour') === 'x' ? 'x' : 'o'];
  }
  drawChoices({ mode, human: session.seat, brush, turn: place.toMove, tool: analyst.tool });
  byId('numbers').setAttribute('aria-pressed', String(session.numbered));
  byId('title').textContent = rules.title;
  drawTurn(session, review);
  if (mode === 'analyse') drawAnalysis(session, findings);
  treeView.draw(study);
  drawRecord(session);
}
