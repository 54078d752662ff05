// Choosing a game, opening a record and saving one.

import { fetchExport, fetchRecords } from './api.js';
import { byId, dataOf, html, typed } from './dom.js';
import { positionText } from './model.js';
import { playerNames } from './view.js';

/** @typedef {import('./session.js').Session} Session */

/** Each game's name, title, usual width, height and K, and rule. */
const GAMES = /** @type {const} */ ([
  ['tictactoe', 'Tic-tac-toe', 3, 3, 3, 'Three in a row'],
  ['mnk', 'm,n,k', 7, 7, 4, 'Any board, any length'],
  ['connect4', 'Connect Four', 7, 6, 4, 'Discs drop'],
  ['freestyle', 'Freestyle Gomoku', 15, 15, 5, 'Five or more'],
  ['standard', 'Standard Gomoku', 15, 15, 5, 'Exactly five'],
  ['renju', 'Renju', 15, 15, 5, 'Black has forbidden moves'],
  ['caro', 'Caro', 15, 15, 5, 'Five, not closed at both ends'],
  ['caro-overline', 'Caro with overlines', 15, 15, 5, 'Six or more also wins'],
]);

const RESULT_TOKENS = { x: '1–0', o: '0–1', draw: '½–½', ongoing: '' };
const TOAST_MILLISECONDS = 4000;
let toastTimer = 0;

/** @param {unknown} message A text, or an Error. */
export function toast(message) {
  const box = byId('toast');
  box.textContent = message instanceof Error ? message.message : String(message);
  box.className = message instanceof Error ? 'shown failure' : 'shown';
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.classList.remove('shown'), TOAST_MILLISECONDS);
}

/** @param {string} name */
export function showDialog(name) {
  byId(`${name}-dialog`).querySelector('.notice')?.replaceChildren();
  typed(`${name}-dialog`, HTMLDialogElement).showModal();
}

/**
 * Shows a failure inside the dialog, where the person can mend its cause.
 * @param {string} name
 * @param {(dialog: HTMLDialogElement, notice: Element | null) => Promise<unknown>} work
 */
function inDialog(name, work) {
  const dialog = typed(`${name}-dialog`, HTMLDialogElement);
  const notice = dialog.querySelector('.notice');
  notice?.replaceChildren();
  work(dialog, notice).catch((error) => notice?.replaceChildren(error.message));
}

/** @param {string} id */
function input(id) {
  return typed(id, HTMLInputElement);
}

/** @param {{name: string, width: number, height: number, k: number}} rules */
function fillGameForm({ name, width, height, k }) {
  input(`game-${name}`).checked = true;
  for (const [id, value] of Object.entries({ width, height, k })) input(id).value = String(value);
  input('k').disabled = name === 'renju' || name.startsWith('caro');
}

/** @param {Session} session */
export function chooseGame(session) {
  fillGameForm(session.board.rules);
  showDialog('game');
  input(`game-${session.board.rules.name}`).focus();
}

/** @param {Session} session */
function watchGameDialog(session) {
  for (const [name, title, width, height, k, rule] of GAMES) {
    const radio = html('input', { type: 'radio', name: 'game', id: `game-${name}`, value: name });
    radio.addEventListener('change', () => fillGameForm({ name, width, height, k }));
    byId('games').append(html('label', {}, radio, html('b', {}, title), html('small', {}, rule)));
    byId('record-game').append(html('option', { value: name }, title));
  }
  const form = typed('game-form', HTMLFormElement);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const size = `${input('width').value}x${input('height').value}:${input('k').value}`;
    const game = `${new FormData(form).get('game')}:${size}`;
    inDialog('game', async (dialog) => {
      await session.open({ game, position: '' }, { mode: session.mode });
      dialog.close();
    });
  });
}

/**
 * Opens the file's game at once if that is all there is, or else lists the games and the errors.
 * @param {Session} session
 * @param {Blob} file
 */
export function openRecords(session, file) {
  const list = byId('record-list');
  list.replaceChildren();
  inDialog('open', async (dialog, notice) => {
    if (!dialog.open) dialog.showModal();
    /** @type {import('./api.js').Fields} */
    const fields = { game: typed('record-game', HTMLSelectElement).value };
    const pairs = typed('pairs', HTMLSelectElement).value;
    if (pairs) fields.pairs = pairs;
    for (const id of ['zero-based', 'variations']) if (input(id).checked) fields[id] = 1;
    const { games, errors, warnings, total } = await fetchRecords(file, fields);
    errors.push(...warnings);
    const open = async (/** @type {import('./model.js').GameRecord} */ about) => {
      const position = positionText(about.start, about.moves);
      await session.open({ game: about.game, position }, { mode: 'analyse', about });
      dialog.close();
    };
    if (total === 1 && errors.length === 0) return open(games[0]);

    if (total > games.length) errors.unshift(`Only the first ${games.length} games are listed.`);
    notice?.replaceChildren(errors.join('\n') || (total === 0 ? 'There is no game in it.' : ''));
    games.forEach((game, at) => {
      const name = game.x || game.o ? `${game.x || '?'} – ${game.o || '?'}` : game.moves.join(' ');
      const facts = `${game.moves.length} moves ${RESULT_TOKENS[game.result]}`;
      const parts = [
        html('small', {}, String(at + 1)),
        html('bdi', {}, name),
        html('small', {}, facts),
      ];
      const button = html('button', { type: 'button' }, ...parts);
      button.addEventListener('click', () => inDialog('open', () => open(game)));
      list.append(button);
    });
    return undefined;
  });
}

/** @param {Session} session */
function watchOpenDialog(session) {
  const text = typed('record-text', HTMLTextAreaElement);

  /** @type {Blob | null} Kept, so that a change of option can read it again. */
  let last = null;
  const read = (/** @type {Blob | null | undefined} */ file) => {
    last = file ?? last;
    if (last) openRecords(session, last);
  };
  byId('open-form').addEventListener('submit', (event) => {
    event.preventDefault();
    read(text.value.trim() || !last ? new Blob([text.value]) : null);
  });
  input('record-file').addEventListener('change', () => {
    text.value = '';
    read(input('record-file').files?.[0]);
    input('record-file').value = '';
  });
  document.addEventListener('dragover', (event) => event.preventDefault());
  document.addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    text.value = '';
    read(event.dataTransfer.files[0]);
  });
  document.addEventListener('paste', (event) => {
    if (document.querySelector('dialog[open]')) return;
    text.value = event.clipboardData?.getData('text') ?? '';
    if (text.value.trim()) read(new Blob([text.value]));
  });
}

/** @param {Session} session */
function showExport(session) {
  const format = byId('formats').querySelector('[aria-pressed=true]')?.getAttribute('data-format');
  const text = typed('export-text', HTMLTextAreaElement);
  const link = typed('download', HTMLAnchorElement);
  const { result, comment, rules } = session.board;
  // A FEN or a diagram is of the position shown; a record is of the whole game.
  const whole =
    (format !== 'fen' && format !== 'svg') || session.ply === session.board.moves.length;
  const fields = { ...session.fields(whole ? undefined : session.ply), ...playerNames(session) };
  inDialog('save', async () => {
    text.value = '';
    URL.revokeObjectURL(link.href);
    link.removeAttribute('href');
    text.value = await fetchExport({
      ...fields,
      comment,
      result: whole ? result : '',
      format: format ?? '',
    });
    link.href = URL.createObjectURL(new Blob([text.value]));
    link.download = `${rules.name}.${format === 'moves' || format === 'fen' ? 'txt' : format}`;
  });
}

/** @param {Session} session */
export function saveGame(session) {
  showDialog('save');
  showExport(session);
}

/** @param {Session} session */
function watchSaveDialog(session) {
  byId('formats').addEventListener('click', (event) => {
    const format = dataOf(event, 'format');
    if (!format) return;
    for (const button of byId('formats').children) {
      button.setAttribute('aria-pressed', String(button.getAttribute('data-format') === format));
    }
    showExport(session);
  });
  byId('copy').addEventListener('click', () =>
    inDialog('save', async (dialog) => {
      await navigator.clipboard.writeText(typed('export-text', HTMLTextAreaElement).value);
      dialog.close();
      toast('Copied');
    }),
  );
}

/** @param {Session} session */
export function watchDialogs(session) {
  watchGameDialog(session);
  watchOpenDialog(session);
  watchSaveDialog(session);
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.addEventListener('pointerdown', (event) => event.target === dialog && dialog.close());
    dialog.querySelector('.close')?.addEventListener('click', () => dialog.close());
  }
}
