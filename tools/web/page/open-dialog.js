// Opening a file, a pasted text or a link: from the dialog, or dropped or pasted onto the page.

import { addressIn, studyOfAddress } from './address.js';
import { dialogOf, inDialog, input, onSubmit, showDialog, toast } from './dialogs.js';
import { byId, html, typed } from './dom.js';
import { GAMES } from './game-dialog.js';
import { isTyping } from './panels.js';
import { readGames, studyOfGame } from './reading.js';

/** @typedef {import('./model.js').FoundGame} FoundGame */
/** @typedef {import('./session.js').Session} Session */

const RESULT_TOKENS = { x: '1–0', o: '0–1', draw: '½–½', ongoing: '' };
const MAX_LINK_BYTES = 64 << 10;

/** @type {Blob | null} Kept while the dialog is open, so that a change of option can read it again. */
let lastFile = null;

/** No option outlives the dialog that shows it. */
function resetForm() {
  typed('open-form', HTMLFormElement).reset();
  byId('record-list').replaceChildren();
  lastFile = null;
}

export function chooseRecord() {
  resetForm();
  showDialog('open');
}

function optionsShown() {
  /** @type {import('./api.js').Fields} */
  const options = {};
  for (const [name, id] of Object.entries({ game: 'record-game', pairs: 'pairs' })) {
    const { value } = typed(id, HTMLSelectElement);
    if (value) options[name] = value;
  }
  for (const id of ['zero-based', 'variations']) if (input(id).checked) options[id] = 1;
  return options;
}

/**
 * @param {Session} session
 * @param {FoundGame} found
 */
async function openGame(session, found) {
  session.change(await studyOfGame(found, { ...session.study, mode: 'analyse' }));
  dialogOf('open').close();
}

/**
 * @param {Session} session
 * @param {FoundGame} game
 * @param {number} at
 */
function gameButton(session, game, at) {
  const name = game.x || game.o ? `${game.x || '?'} – ${game.o || '?'}` : game.moves.join(' ');
  const button = html(
    'button',
    { type: 'button' },
    html('small', {}, String(at + 1)),
    html('bdi', {}, name),
    html('small', {}, `${game.moves.length} moves ${RESULT_TOKENS[game.result]}`),
  );
  button.addEventListener('click', () => inDialog('open', () => openGame(session, game)));
  return button;
}

/**
 * Opens the game at once if that is all there is, or else lists the games and the errors.
 * @param {Session} session
 * @param {Blob} file
 */
async function openFile(session, file) {
  lastFile = file;
  byId('record-list').replaceChildren();
  const address = file.size <= MAX_LINK_BYTES && addressIn(await file.text());
  if (address) {
    session.change(await studyOfAddress(address, session.study, toast));
    return dialogOf('open').close();
  }
  const list = await readGames(file, optionsShown(), session.study.game);
  const { games, total } = list;
  const faults = [...list.errors, ...list.warnings];
  if (total === 1 && faults.length === 0) return openGame(session, games[0]);
  if (total > games.length) faults.unshift(`Only the first ${games.length} games are listed.`);
  byId('record-list').replaceChildren(...games.map((game, at) => gameButton(session, game, at)));
  return showDialog('open', faults.join('\n') || (total === 0 ? 'There is no game in it.' : ''));
}

/** @param {Session} session */
export function watchOpenDialog(session) {
  const text = typed('record-text', HTMLTextAreaElement);
  const take = (/** @type {Blob} */ file, pasted = '') => {
    if (!dialogOf('open').open) resetForm();
    text.value = pasted;
    inDialog('open', () => openFile(session, file));
  };
  byId('record-game').append(...GAMES.map(([value, title]) => html('option', { value }, title)));
  onSubmit('open', () => openFile(session, (!text.value && lastFile) || new Blob([text.value])));
  input('record-file').addEventListener('change', () => {
    const file = input('record-file').files?.[0];
    if (file) take(file);
    input('record-file').value = '';
  });
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  document.addEventListener('paste', (event) => {
    const pasted = event.clipboardData?.getData('text') ?? '';
    if (pasted.trim() && !isTyping(event)) take(new Blob([pasted]), pasted);
  });
}
