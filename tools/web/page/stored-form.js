// Studies as JSON, for the browser's storage and for links. Nodes that they share are written once.
// A change needs a new VERSION, and a way to read the old: tests/fixtures holds each.

import { rulesOf } from './api.js';
import { MAX_LEVEL } from './study.js';
import { MAX_NODES, factsOf, makeNode, toLeaf } from './tree.js';

/** @typedef {import('./study.js').Study} Study */
/** @typedef {import('./tree.js').TreeNode} TreeNode */
/** @typedef {import('./tree.js').Facts & {next?: number[]}} StoredNode It comes after its children. */
/** @typedef {Omit<Study, 'rules' | 'root'> & {root: number}} StoredStudy */
/** @typedef {{version: number, studies: StoredStudy[], nodes: StoredNode[]}} StoredForm */
/** @typedef {(value: any) => boolean} Check */

export const VERSION = 1;

/** @type {Check} */
const isText = (value) => typeof value === 'string';
/** @type {Check} */
const isFlag = (value) => typeof value === 'boolean';
/** @type {Check} */
const isCount = (value) => Number.isInteger(value) && value >= 0;
/** @type {Check} */
const isMove = (value) => isText(value) && /^([a-z]\d\d?|pass)$/.test(value);
/** @type {(...values: string[]) => Check} */
const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every(check);
/** @type {Check} */
const isTextByCell = (value) =>
  value instanceof Object &&
  Object.entries(value).every(([at, text]) => isMove(at) && isText(text));

/** @type {Record<string, Check>} */
const NODE_CHECKS = {
  move: isMove,
  side: oneOf('x', 'o'),
  comment: isText,
  labels: isTextByCell,
  marks: isTextByCell,
  swap: isFlag,
  offers: listOf(isMove),
  tags: listOf((tag) => listOf(isText)(tag) && tag.length === 2),
  illegal: isFlag,
  final: isFlag,
  seat: oneOf('x', 'o', 'both'),
  step: isText,
  holder: oneOf('x', 'o'),
  next: listOf(isCount),
};

/** @type {Record<string, Check>} */
const STUDY_CHECKS = {
  id: isText,
  game: isText,
  rule: isText,
  root: isCount,
  path: listOf(isCount),
  depth: isCount,
  mode: oneOf('play', 'analyse', 'set-up'),
  human: oneOf('x', 'o', 'both'),
  level: (value) => isCount(value) && value <= MAX_LEVEL,
  held: isFlag,
};

/**
 * @param {readonly TreeNode[]} roots
 * @returns {{nodes: StoredNode[], indexOf: (node: TreeNode) => number}}
 */
export function storedNodes(roots) {
  /** @type {Map<TreeNode, number>} */
  const indices = new Map();
  const indexOf = (/** @type {TreeNode} */ node) => indices.get(node) ?? -1;
  const nodes = [];
  const waiting = [...roots];
  for (let node = waiting.at(-1); node; node = waiting.at(-1)) {
    const missing = node.children.filter((child) => !indices.has(child));
    for (const child of missing) waiting.push(child);
    if (missing.length > 0) continue;
    waiting.pop();
    if (indices.has(node)) continue;
    indices.set(node, nodes.length);
    /** @type {StoredNode} */
    const stored = factsOf(node);
    if (node.size > 1) stored.next = node.children.map(indexOf);
    nodes.push(stored);
  }
  return { nodes, indexOf };
}

/**
 * @param {Study} study
 * @param {number} root
 * @returns {StoredStudy}
 */
export function storedStudy(study, root) {
  const { rules, ...fields } = study;
  return { ...fields, root };
}

/**
 * @param {Study[]} studies
 * @returns {StoredForm}
 */
export function encodeStudies(studies) {
  const { nodes, indexOf } = storedNodes(studies.map(({ root }) => root));
  const stored = studies.map((study) => storedStudy(study, indexOf(study.root)));
  return { version: VERSION, studies: stored, nodes };
}

/**
 * @param {unknown} isWhole
 * @param {string} part
 * @returns {asserts isWhole}
 */
function requireWhole(isWhole, part) {
  if (!isWhole) throw new Error(`${part} is damaged`);
}

/** @param {StoredNode[]} stored */
function decodeNodes(stored) {
  /** @type {TreeNode[]} */
  const nodes = [];
  for (const entry of stored) {
    const isWhole =
      entry instanceof Object &&
      Object.keys(entry).every(
        (key) => Object.hasOwn(NODE_CHECKS, key) && NODE_CHECKS[key](Reflect.get(entry, key)),
      ) &&
      (entry.next ?? []).every((index) => index < nodes.length);
    requireWhole(isWhole, `node ${nodes.length}`);
    const { next = [], ...facts } = entry;
    const children = next.map((index) => nodes[index]);
    nodes.push(makeNode(facts, children));
  }
  return nodes;
}

/**
 * Throws the cause, unless it is whole and of a version that this page knows.
 * @param {StoredForm} form
 * @returns {Promise<Study[]>}
 */
export async function decodeStudies(form) {
  if (form?.version > VERSION) throw new Error('it is from a later version of Kinrow');
  const hasLists = Array.isArray(form?.studies) && Array.isArray(form.nodes);
  requireWhole(hasLists && form.version === VERSION && form.studies.length > 0, 'it');
  const nodes = decodeNodes(form.nodes);
  const decode = async (/** @type {StoredStudy} */ stored) => {
    for (const [key, check] of Object.entries(STUDY_CHECKS)) {
      requireWhole(check(Reflect.get(Object(stored), key)), `its ${key}`);
    }
    const root = nodes[stored.root];
    requireWhole(root?.size <= MAX_NODES, 'its tree');
    const end = stored.path.reduce((node, choice) => node?.children[choice], root);
    requireWhole(end && stored.depth <= stored.path.length, 'its line');
    return { ...stored, ...(await rulesOf(stored.game)), root, path: toLeaf(root, stored.path) };
  };
  return Promise.all(form.studies.map(decode));
}
