// All that a person would not want to lose, as one value, and the edits that give the next one.

import { placesAlong } from './line.js';
import { opponent } from './model.js';
import { playersOf, setUpTags, tagsWith } from './tags.js';
import { MAX_NODES, changeAt, mainLeaf, makeNode, nodeAt, nodesAlong } from './tree.js';
import { promote, toLeaf } from './tree.js';

/** @typedef {import('./model.js').Side} Side */
/** @typedef {import('./tree.js').Facts} Facts */
/** @typedef {import('./tree.js').Path} Path */
/** @typedef {import('./tree.js').TreeNode} TreeNode */
/** @typedef {'play' | 'analyse' | 'set-up'} Mode */

/**
 * @typedef {object} StudyFields
 * @property {string} id The same for every version of one game.
 * @property {string} game
 * @property {import('./model.js').Rules} rules
 * @property {string} rule The opening rule that is enforced, or none.
 * @property {TreeNode} root
 * @property {Path} path The line shown, down to its leaf.
 * @property {number} depth How far along that line the board is.
 * @property {Mode} mode
 * @property {Side | 'both'} human The person's colour before any swap.
 * @property {number} level
 * @property {boolean} held Whether the engine waits to be asked for its move.
 */
/** @typedef {Readonly<StudyFields>} Study */
/** @typedef {Pick<Study, 'mode' | 'human' | 'level'>} Settings */

export const ENGINE_NAME = 'Kinrow';
export const MAX_LEVEL = 20;

/** @type {Settings} */
export const FIRST_SETTINGS = { mode: 'play', human: 'x', level: 10 };

export function newId() {
  return crypto.getRandomValues(new Uint32Array(2)).join('-');
}

/**
 * A game of its own, shown at the end of its main line.
 * @param {Pick<Study, 'game' | 'rules'> & {rule?: string}} kind
 * @param {Settings} settings
 * @param {TreeNode} root
 * @returns {Study}
 */
export function newStudy({ game, rules, rule = '' }, { mode, human, level }, root = makeNode({})) {
  const path = toLeaf(root, []);
  const depth = path.length;
  return { id: newId(), game, rules, rule, root, path, depth, mode, human, level, held: false };
}

/** @type {{root: TreeNode, path: Path, places: import('./line.js').Place[]} | null} */
let lastLine = null;

/**
 * The places of the line shown. A step along it finds them worked out.
 * @param {Study} study
 */
export function lineOf({ rules, root, path }) {
  if (lastLine?.root !== root || lastLine.path !== path) {
    lastLine = { root, path, places: placesAlong(rules, nodesAlong(root, path)) };
  }
  return lastLine.places;
}

/** @param {Study} study */
function cursorOf({ path, depth }) {
  return path.slice(0, depth);
}

/** @param {Study} study */
export function isBlank({ root }) {
  return root.size === 1 && !root.comment && !root.tags?.length;
}

/**
 * The person's colour at a place.
 * @param {Study} study
 * @param {import('./line.js').Place} place
 */
export function seatAt({ human }, { swapped }) {
  return swapped && human !== 'both' ? opponent(human) : human;
}

/**
 * The recorded names; where there are none, those of a game against the engine.
 * @param {TreeNode} root
 * @param {Side | 'both' | undefined} seat
 */
export function namesOf(root, seat) {
  const { x, o } = playersOf(root);
  const usual = (/** @type {Side} */ side) =>
    !seat || seat === 'both' ? '' : side === seat ? 'You' : ENGINE_NAME;
  return { x: x || usual('x'), o: o || usual('o') };
}

/**
 * @param {Study} study
 * @param {number} depth It may lie beyond either end.
 * @returns {Study}
 */
export function atDepth(study, depth) {
  const within = Math.min(Math.max(depth, 0), study.path.length);
  return { ...study, depth: within, held: within < study.path.length };
}

/**
 * The line shown stays the same if it runs through that node.
 * @param {Study} study
 * @param {Path} cursor
 */
export function atNode(study, cursor) {
  const isOnLine = cursor.every((choice, at) => choice === study.path[at]);
  return atDepth(isOnLine ? study : { ...study, path: toLeaf(study.root, cursor) }, cursor.length);
}

/**
 * @param {Study} study
 * @param {TreeNode} root
 * @param {Path} cursor
 */
function withTree(study, root, cursor) {
  if (root.size > MAX_NODES) throw new Error(`A tree may have at most ${MAX_NODES} nodes.`);
  return atDepth({ ...study, root, path: toLeaf(root, cursor) }, cursor.length);
}

/**
 * Goes to the child that `matches`, and adds it first if there is none.
 * @param {Study} study
 * @param {Facts} facts
 * @param {(child: TreeNode) => boolean} matches
 */
function intoChild(study, facts, matches) {
  const cursor = cursorOf(study);
  const { children } = nodeAt(study.root, cursor);
  const known = children.findIndex(matches);
  if (known >= 0) return atNode(study, [...cursor, known]);
  const add = (/** @type {TreeNode} */ node) => makeNode(node, [...children, makeNode(facts)]);
  return withTree(study, changeAt(study.root, cursor, add), [...cursor, children.length]);
}

/**
 * @param {Study} study
 * @param {Facts} changes To the node shown.
 * @returns {Study}
 */
export function withFacts(study, changes) {
  const change = (/** @type {TreeNode} */ node) => ({ ...node, ...changes });
  return { ...study, root: changeAt(study.root, cursorOf(study), change) };
}

/**
 * A move, or a step of an opening, from the node shown. What followed that node stays.
 * @param {Study} study
 * @param {Facts} made
 * @returns {Study}
 */
export function withMove(study, made) {
  const { final, move, side } = nodeAt(study.root, cursorOf(study));
  let next = study;
  // To go on after a recorded game would put moves in its players' mouths, so that is a side line.
  if (final && move) {
    const isTwin = (/** @type {TreeNode} */ child) => child.move === move && !child.final;
    next = intoChild(atDepth(study, study.depth - 1), { move, side }, isTwin);
  }
  const isSame = (/** @type {TreeNode} */ child) =>
    child.move === made.move && child.side === made.side && child.step === made.step;
  next = intoChild(next, made, isSame);
  if (!made.seat) return next;

  const { seat } = nodeAt(next.root, cursorOf(next));
  if (seat && seat !== made.seat) next = withFacts(next, { seat: made.seat });
  // In a game of one's own, the moves that were taken back become the side line.
  return { ...(mainLeaf(study.root).seat ? promoted(next) : next), held: false };
}

/**
 * Adds the moves after the node shown, and goes to the first of them.
 * @param {Study} study
 * @param {string[]} moves
 */
export function withLine(study, moves) {
  let side = lineOf(study)[study.depth].toMove;
  let next = study;
  for (const move of moves) {
    next = withMove(next, { move, side });
    side = opponent(side);
  }
  return atDepth(next, study.depth + 1);
}

/**
 * The line shown as the main line.
 * @param {Study} study
 * @returns {Study}
 */
export function promoted(study) {
  return { ...study, root: promote(study.root, study.path), path: study.path.map(() => 0) };
}

/**
 * Without the node shown and all that follows it.
 * @param {Study} study
 */
export function pruned(study) {
  if (study.depth === 0) return study;
  const parent = study.path.slice(0, study.depth - 1);
  const cut = (/** @type {TreeNode} */ node) =>
    makeNode(node, node.children.toSpliced(study.path[study.depth - 1], 1));
  return withTree(study, changeAt(study.root, parent, cut), parent);
}

/**
 * On the main line, where the line shown left it.
 * @param {Study} study
 */
export function onMainLine(study) {
  const fork = study.path.findIndex(Boolean);
  return fork < 0 ? study : withTree(study, study.root, study.path.slice(0, fork));
}

/**
 * At the start of the line before or after this one, at the nearest fork that has one.
 * @param {Study} study
 * @param {number} direction
 */
export function onNeighbour(study, direction) {
  const nodes = nodesAlong(study.root, cursorOf(study)).slice(0, -1);
  const fork = nodes.findLastIndex((node, at) => node.children[study.path[at] + direction]);
  if (fork < 0) return study;
  return atNode(study, [...study.path.slice(0, fork), study.path[fork] + direction]);
}

/**
 * Where the person last had the turn, or -1.
 * @param {Study} study
 */
export function takeBackDepth(study) {
  const places = lineOf(study);
  return places.slice(0, study.depth).findLastIndex((place, at) => {
    const { holder, side } = places[at + 1].node;
    return study.human === 'both' || (holder ?? side) === seatAt(study, place);
  });
}

/**
 * @param {Study} study
 * @param {Record<Side, string>} names
 * @returns {Study}
 */
export function withPlayers(study, { x, o }) {
  return { ...study, root: { ...study.root, tags: tagsWith(study.root, { PB: x, PW: o }) } };
}

/**
 * A position with no moves is edited. Any other stays as it is, and a game of its own begins.
 * @param {Study} study
 * @param {import('./model.js').Stones} stones
 * @param {Side} toMove
 * @returns {Study}
 */
export function withSetUp(study, stones, toMove) {
  const { game, rules, root } = study;
  const tags = setUpTags(rules, stones, toMove);
  if (root.size > 1) return newStudy({ game, rules }, study, makeNode({ tags }));
  const all = [...tagsWith(root, { AB: '', AW: '', AE: '', PL: '' }), ...tags];
  if (`${all}` === `${root.tags ?? []}`) return study;
  return { ...study, rule: '', root: { ...root, tags: all } };
}
