// Where each node of a tree is drawn: a column for each depth, and each line level along a row.

/** @typedef {import('./tree.js').TreeNode} TreeNode */

/**
 * @typedef {object} Spot
 * @property {TreeNode} node
 * @property {Spot | null} parent
 * @property {number} choice Which of its parent's children it is.
 * @property {Spot[]} children
 * @property {number} depth
 * @property {number} row
 */

/** @typedef {{columns: Spot[][], rows: number}} Layout Each column runs from the top down. */

/**
 * @param {TreeNode} node
 * @param {Spot | null} parent
 * @param {number} choice
 * @returns {Spot}
 */
function spotOf(node, parent, choice) {
  const spot = { node, parent, choice, children: [], depth: parent ? parent.depth + 1 : 0, row: 0 };
  if (parent) parent.children[choice] = spot;
  return spot;
}

/**
 * Each line goes just below what its columns already hold. Later forks go first, so none cross.
 * @param {TreeNode} root
 * @returns {Layout}
 */
export function layOut(root) {
  /** @type {Spot[][]} */
  const columns = [];
  let rows = 0;
  const waiting = [spotOf(root, null, 0)];
  for (let first = waiting.pop(); first; first = waiting.pop()) {
    const line = [first];
    for (let last = first; last.node.children.length > 0; line.push(last)) {
      last = spotOf(last.node.children[0], last, 0);
    }
    const row = line.reduce(
      (lowest, { depth }) => Math.max(lowest, (columns[depth]?.at(-1)?.row ?? -1) + 1),
      0,
    );
    rows = Math.max(rows, row + 1);
    for (const spot of line) {
      spot.row = row;
      (columns[spot.depth] ??= []).push(spot);
      const { children } = spot.node;
      for (let at = children.length - 1; at > 0; at--) waiting.push(spotOf(children[at], spot, at));
    }
  }
  return { columns, rows };
}

/**
 * Keeps the layout for a tree of the same shape that differs only along the path, as after a
 * comment. Returns false, with nothing changed, for any other tree.
 * @param {Layout} layout
 * @param {readonly TreeNode[]} nodes Along the path, from the root.
 * @param {import('./tree.js').Path} path
 */
export function refit({ columns }, nodes, path) {
  const spots = [columns[0]?.[0]];
  for (const [at, { children }] of nodes.entries()) {
    const old = spots[at]?.children;
    if (old?.length !== children.length) return false;
    if (children.some((child, each) => each !== path[at] && child !== old[each].node)) return false;
    spots.push(old[path[at]]);
  }
  nodes.forEach((node, at) => (spots[at].node = node));
  return true;
}

/**
 * @param {Spot} spot
 * @returns {import('./tree.js').Path}
 */
export function pathTo(spot) {
  const path = [];
  for (let at = spot; at.parent; at = at.parent) path.push(at.choice);
  return path.reverse();
}
