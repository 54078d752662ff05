// A game tree that never changes. An edit copies the nodes from the root down to it and shares
// the rest, so keeping every earlier tree costs little. Nothing here recurses, as files nest deep.

/** @typedef {import('./model.js').Side} Side */

/**
 * A node of the library's tree (docs/c-api.md), and what the page adds to it.
 * @typedef {object} Facts
 * @property {string} [move]
 * @property {Side} [side]
 * @property {string} [comment]
 * @property {Record<string, string>} [labels]
 * @property {Record<string, string>} [marks]
 * @property {boolean} [swap]
 * @property {string[]} [offers]
 * @property {[string, string][]} [tags]
 * @property {boolean} [illegal]
 * @property {boolean} [final] A recorded game ended here.
 * @property {Side | 'both'} [seat] The person's colour, if the move was made in Play.
 * @property {string} [step] The word of an opening rule's step.
 * @property {Side} [holder] The colour of whoever took that step.
 */

/** @typedef {Readonly<Facts & {children: readonly TreeNode[], size: number}>} TreeNode */
/** @typedef {readonly number[]} Path Which child to take at each node, from the root. */

export const MAX_NODES = 200_000;

/**
 * @param {Facts} facts
 * @param {readonly TreeNode[]} children The first continues the main line.
 * @returns {TreeNode}
 */
export function makeNode(facts, children = []) {
  return { ...facts, children, size: children.reduce((sum, child) => sum + child.size, 1) };
}

/**
 * @param {TreeNode} node
 * @returns {Facts}
 */
export function factsOf(node) {
  const { children, size, ...facts } = node;
  return facts;
}

/**
 * A tree of one line.
 * @param {readonly Facts[]} line The root first.
 */
export function chainOf(line) {
  const extend = (/** @type {TreeNode[]} */ rest, /** @type {Facts} */ facts) => [
    makeNode(facts, rest),
  ];
  return line.reduceRight(extend, [])[0];
}

/**
 * The root, and the node after each choice.
 * @param {TreeNode} root
 * @param {Path} path
 */
export function nodesAlong(root, path) {
  const nodes = [root];
  for (const choice of path) nodes.push(nodes[nodes.length - 1].children[choice]);
  return nodes;
}

/**
 * @param {TreeNode} root
 * @param {Path} path
 */
export function nodeAt(root, path) {
  return path.reduce((node, choice) => node.children[choice], root);
}

/**
 * The path, continued by first children to a leaf.
 * @param {TreeNode} root
 * @param {Path} path
 * @returns {Path}
 */
export function toLeaf(root, path) {
  const whole = [...path];
  for (let node = nodeAt(root, path); node.children.length > 0; node = node.children[0]) {
    whole.push(0);
  }
  return whole;
}

/** @param {TreeNode} root */
export function mainLeaf(root) {
  return nodeAt(root, toLeaf(root, []));
}

/**
 * The tree with another node at the end of the path.
 * @param {TreeNode} root
 * @param {Path} path
 * @param {(node: TreeNode) => TreeNode} change
 */
export function changeAt(root, path, change) {
  const nodes = nodesAlong(root, path);
  return path.reduceRight(
    (child, choice, at) => makeNode(nodes[at], nodes[at].children.with(choice, child)),
    change(nodes[path.length]),
  );
}

/**
 * The tree in which the path is the main line.
 * @param {TreeNode} root
 * @param {Path} path
 */
export function promote(root, path) {
  if (!path.some(Boolean)) return root;
  const nodes = nodesAlong(root, path);
  return path.reduceRight(
    (child, choice, at) => makeNode(nodes[at], [child, ...nodes[at].children.toSpliced(choice, 1)]),
    nodes[path.length],
  );
}
