// Has the library read a file or a pasted text, as records or as a position.

import { studyOfBoard } from './address.js';
import { ask, rulesOf } from './api.js';
import { fromLibraryTree } from './library-tree.js';
import { Unavailable } from './model.js';
import { newStudy } from './study.js';
import { MAX_NODES } from './tree.js';

/** @typedef {import('./api.js').Fields} Fields */
/** @typedef {import('./model.js').RecordList} RecordList */

const MAX_FILE_BYTES = 4 << 20;
const MAX_POSITION_BYTES = 64 << 10;

/** The library reads a text as any other game only if the text says so. */
const GUESSED_GAMES = /^(tictactoe|connect4|freestyle)\b/;

/**
 * A refusal is a list with one error.
 * @param {Error} error
 * @returns {RecordList}
 */
function refused(error) {
  if (error instanceof Unavailable) throw error;
  return { total: 0, games: [], errors: [error.message], warnings: [] };
}

/**
 * The bytes go as they are, so that the library can tell their encoding.
 * @param {Blob} file
 * @param {Fields} options
 * @returns {Promise<RecordList>}
 */
async function readOnce(file, options) {
  const fields = { ...options, trees: 1, 'max-nodes': MAX_NODES };
  if (file instanceof File) Object.assign(fields, { 'file-name': file.name });
  /** @type {RecordList} */
  const list = await ask('records', fields, file).catch(refused);
  const mayBePosition = list.errors.length > 0 && file.size <= MAX_POSITION_BYTES;
  const position = mayBePosition ? (await file.text()).trim() : '';
  if (!position) return list;
  const { variations, ...settings } = options;
  return ask('board', { ...settings, position }).then(
    (board) => ({ total: 1, games: [board], errors: [], warnings: [] }),
    () => list,
  );
}

/**
 * Moves that name no game stay in the game on the board, if they can be of it.
 * @param {Blob} file
 * @param {Fields} options
 * @param {string} game The one on the board.
 */
export async function readGames(file, options, game) {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(
      'The page reads files of up to 4 MB. “kinrow convert --number N” takes one game out.',
    );
  }
  if (options.game) return readOnce(file, options);
  const own = await readOnce(file, { ...options, game });
  // A file that gives only its size would make a game of this name on another board.
  const name = game.split(':')[0];
  const fits = own.games.every((found) => found.game === game || found.game.split(':')[0] !== name);
  const isPosition = own.games.some((found) => !('tree' in found));
  if (fits && own.errors.length === 0 && !isPosition) return own;
  const guessed = await readOnce(file, options);
  // The reader of positions lets the given game overrule the text's own.
  const isNamed = guessed.games.some((found) => !GUESSED_GAMES.test(found.game));
  if (isPosition && isNamed) return guessed;
  return fits && own.total > 0 && own.total >= guessed.total ? own : guessed;
}

/**
 * @param {import('./model.js').FoundGame} found
 * @param {import('./study.js').Settings} settings
 */
export async function studyOfGame(found, settings) {
  if (!('tree' in found)) return studyOfBoard(found, settings);
  return newStudy(await rulesOf(found.game), settings, fromLibraryTree(found.tree));
}
