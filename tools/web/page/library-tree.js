// Between the page's trees and the flat ones that the library reads and writes (docs/c-api.md).

import { ENGINE_NAME, lineOf, namesOf } from './study.js';
import { isSetUpTag, playersOf, recordedResult, tagsWith } from './tags.js';
import { chainOf, changeAt, factsOf, mainLeaf, makeNode, toLeaf } from './tree.js';

/** @typedef {import('./study.js').Study} Study */
/** @typedef {import('./tree.js').TreeNode} TreeNode */
/** @typedef {import('./tree.js').Facts & {parent: number | null}} LibraryNode */
/** @typedef {{game: string, nodes: LibraryNode[]}} LibraryTree */

/** @param {LibraryTree} tree */
export function fromLibraryTree({ nodes }) {
  /** @type {TreeNode[][]} The last child first. */
  const children = nodes.map(() => []);
  let root = makeNode({});
  for (let at = nodes.length - 1; at >= 0; at--) {
    const { parent, ...facts } = nodes[at];
    root = makeNode(facts, children[at].reverse());
    if (parent !== null) children[parent].push(root);
  }
  const names = Object.values(playersOf(root));
  const isOthers = names.some(Boolean) && !names.includes(ENGINE_NAME);
  if (!isOthers && recordedResult(root) === 'ongoing') return root;
  return changeAt(root, toLeaf(root, []), (leaf) => ({ ...leaf, final: true }));
}

/**
 * A record marks a swap on the move before it, and has no node for an opening's other choices.
 * @param {TreeNode} root
 */
function flattened(root) {
  /** @type {LibraryNode[]} */
  const nodes = [];
  /** @type {{node: TreeNode, parent: number | null, isOnly: boolean}[]} */
  const waiting = [{ node: root, parent: null, isOnly: true }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { node, parent, isOnly } = next;
    const { final, seat, step, holder, ...facts } = factsOf(node);
    const isFolded = parent !== null && step && !node.move && !node.comment && isOnly;
    const index = isFolded ? parent : nodes.push({ ...facts, parent }) - 1;
    if (step === 'swap') nodes[index].swap = true;
    for (const child of node.children.toReversed()) {
      waiting.push({ node: child, parent: index, isOnly: node.children.length === 1 });
    }
  }
  return nodes;
}

/**
 * The whole study. A recorded result holds only while the main line ends where the record did.
 * @param {Study} study
 * @returns {LibraryTree}
 */
export function wholeTree({ game, rule, root }) {
  const leaf = mainLeaf(root);
  const { x, o } = namesOf(root, leaf.seat);
  const recorded = playersOf(root);
  const tags = tagsWith(root, {
    ...(x !== recorded.x && { PB: x }),
    ...(o !== recorded.o && { PW: o }),
    ...(rule && { OR: rule }),
    ...(!leaf.final && { RE: '' }),
  });
  return { game, nodes: flattened({ ...root, tags }) };
}

/**
 * Whether the line shown, up to this depth, is the game itself.
 * @param {Study} study
 * @param {number} depth
 */
export function isWholeGame({ path }, depth) {
  return depth === path.length && !path.some(Boolean);
}

/**
 * The line shown, up to this depth. Only the game itself has players and a result.
 * @param {Study} study
 * @param {number} depth
 */
export function lineTree(study, depth) {
  const nodes = lineOf(study).map(({ node }) => factsOf(node));
  if (isWholeGame(study, depth)) return wholeTree({ ...study, root: chainOf(nodes) });
  const bare = nodes
    .slice(0, depth + 1)
    .map(({ move, side, tags }) => ({ move, side, tags: tags?.filter(isSetUpTag) }));
  return { game: study.game, nodes: flattened(chainOf(bare)) };
}
