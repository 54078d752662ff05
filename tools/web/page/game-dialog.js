// Choosing a game, its size and its opening rule.

import { ask } from './api.js';
import { input, onSubmit, showDialog } from './dialogs.js';
import { byId, html, typed } from './dom.js';
import { whyUnwinnable } from './model.js';
import { newStudy } from './study.js';

/** @typedef {import('./session.js').Session} Session */

/** Each game's name, title, usual width, height and K, and rule. */
export const GAMES = /** @type {const} */ ([
  ['tictactoe', 'Tic-tac-toe', 3, 3, 3, 'Three in a row'],
  ['mnk', 'm,n,k', 7, 7, 4, 'Any board, any length'],
  ['connect4', 'Connect Four', 7, 6, 4, 'Discs drop'],
  ['freestyle', 'Freestyle Gomoku', 15, 15, 5, 'Five or more'],
  ['standard', 'Standard Gomoku', 15, 15, 5, 'Exactly five'],
  ['renju', 'Renju', 15, 15, 5, 'Black has forbidden moves'],
  ['caro', 'Caro', 15, 15, 5, 'Five, not closed at both ends'],
  ['caro-overline', 'Caro with overlines', 15, 15, 5, 'Six or more also wins'],
]);

const GOMOKU_RULES = { pro: 'Pro', longpro: 'Long Pro', swap: 'Swap', swap2: 'Swap2' };
const RENJU_RULES = {
  rif: 'RIF',
  yamaguchi: 'Yamaguchi',
  soosyrv8: 'Soosyrv-8',
  taraguchi10: 'Taraguchi-10',
};

/**
 * @param {{name: string, width: number, height: number, k: number}} rules
 * @param {string} rule
 */
function fillGameForm({ name, width, height, k }, rule) {
  input(`game-${name}`).checked = true;
  for (const [id, value] of Object.entries({ width, height, k })) input(id).value = String(value);
  input('k').disabled = name === 'renju' || name.startsWith('caro');
  const offered = {
    '': 'None',
    ...(!['tictactoe', 'mnk', 'connect4'].includes(name) && GOMOKU_RULES),
    ...(name === 'renju' && RENJU_RULES),
  };
  const options = Object.entries(offered).map(([value, title]) =>
    html('option', { value, selected: value === rule }, title),
  );
  const select = typed('rule', HTMLSelectElement);
  select.replaceChildren(...options);
  select.disabled = options.length === 1;
}

/** @param {Session} session */
export function chooseGame({ study }) {
  fillGameForm(study.rules, study.rule);
  showDialog('game');
  input(`game-${study.rules.name}`).focus();
}

/** @param {Session} session */
export function watchGameDialog(session) {
  for (const [name, title, width, height, k, rule] of GAMES) {
    const radio = html('input', { type: 'radio', name: 'game', id: `game-${name}`, value: name });
    radio.addEventListener('change', () => fillGameForm({ name, width, height, k }, ''));
    byId('games').append(html('label', {}, radio, html('b', {}, title), html('small', {}, rule)));
  }
  onSubmit('game', async (dialog) => {
    const [width, height, k] = ['width', 'height', 'k'].map((id) => input(id).valueAsNumber);
    const fault = whyUnwinnable({ width, height, k });
    if (fault) throw new Error(fault);
    const name = new FormData(typed('game-form', HTMLFormElement)).get('game');
    const { game, rules } = await ask('board', { game: `${name}:${width}x${height}:${k}` });
    const rule = typed('rule', HTMLSelectElement).value;
    if (rule) await ask('opening', { game, 'opening-rule': rule });
    const mode = session.study.mode === 'set-up' && !rule ? 'set-up' : 'play';
    session.change(newStudy({ game, rules, rule }, { ...session.study, mode }));
    dialog.close();
  });
}
