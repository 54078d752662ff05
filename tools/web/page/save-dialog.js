// Saving the tree, the line shown or its position, in a format of the library's.

import { ask } from './api.js';
import { inDialog, showDialog, toast } from './dialogs.js';
import { byId, dataOf, typed } from './dom.js';
import { lineTree, wholeTree } from './library-tree.js';

/** @typedef {import('./study.js').Study} Study */

/** @type {{text: string, treeOf: (study: Study) => import('./library-tree.js').LibraryTree}[]} */
const [TREE, LINE, POSITION] = [
  { text: 'The whole tree, with its side lines and comments.', treeOf: wholeTree },
  { text: 'The line shown.', treeOf: (study) => lineTree(study, study.path.length) },
  { text: 'The position shown.', treeOf: (study) => lineTree(study, study.depth) },
];

/** @type {Record<string, typeof TREE>} */
const SCOPES = {
  sgf: TREE,
  pgn: TREE,
  lib: TREE,
  psq: LINE,
  pos: LINE,
  moves: LINE,
  fen: POSITION,
  svg: POSITION,
};

let chosenFormat = 'sgf';
let latestRequest = {};

/** @param {string} hex */
function bytesOfHex(hex) {
  return Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
}

/** @param {Study} study */
async function showExport(study) {
  const [format, request] = [chosenFormat, (latestRequest = {})];
  const box = typed('export-text', HTMLTextAreaElement);
  const link = typed('download', HTMLAnchorElement);
  const copy = typed('copy', HTMLButtonElement);
  for (const button of byId('formats').children) {
    button.setAttribute('aria-pressed', String(button.getAttribute('data-format') === format));
  }
  byId('export-scope').textContent = SCOPES[format].text;
  [box.value, box.placeholder, copy.disabled] = ['', '', true];
  URL.revokeObjectURL(link.href);
  link.removeAttribute('href');

  const tree = new Blob([JSON.stringify(SCOPES[format].treeOf(study))]);
  const answer = await ask('write-tree', { to: format }, tree).catch((error) => error);
  if (request !== latestRequest) return;
  if (answer instanceof Error) throw answer;
  const file = new Blob([answer.hex === undefined ? `${answer.text}\n` : bytesOfHex(answer.hex)]);
  box.value = answer.text ?? '';
  box.placeholder = answer.text ? '' : `A binary file of ${file.size} bytes`;
  copy.disabled = !answer.text;
  link.href = URL.createObjectURL(file);
  link.download = `${study.rules.name}.${format === 'moves' || format === 'fen' ? 'txt' : format}`;
}

/** @param {import('./session.js').Session} session */
export function saveGame(session) {
  showDialog('save');
  inDialog('save', () => showExport(session.study));
}

/** @param {import('./session.js').Session} session */
export function watchSaveDialog(session) {
  byId('formats').addEventListener('click', (event) => {
    chosenFormat = dataOf(event, 'format') ?? chosenFormat;
    saveGame(session);
  });
  byId('copy').addEventListener('click', () =>
    inDialog('save', async (dialog) => {
      const box = typed('export-text', HTMLTextAreaElement);
      box.select();
      if (!navigator.clipboard) throw new Error('The text is selected: copy it from there.');
      await navigator.clipboard.writeText(box.value);
      dialog.close();
      toast('Copied');
    }),
  );
}
