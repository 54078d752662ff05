// The address holds the line shown. A shared link adds the rest of the study, if there is more.

import { ask } from './api.js';
import { moverAt } from './model.js';
import { decodeStudies, encodeStudies } from './stored-form.js';
import { MAX_LEVEL, atDepth, lineOf, newId, newStudy } from './study.js';
import { isSetUpTag, setUpTags } from './tags.js';
import { chainOf } from './tree.js';

/** @typedef {import('./study.js').Study} Study */

/** Mail and chat programs cut a longer one. */
const MAX_TREE_CHARACTERS = 16_000;

/** @param {Study} study */
export function addressOf(study) {
  const { game, mode, depth } = study;
  const places = lineOf(study);
  const here = places[depth];
  // The line as far as one text holds it.
  const beyond = places.findIndex(
    ({ start, node }, at) => at > depth && (start !== here.start || node.illegal),
  );
  const end = places[(beyond < 0 ? places.length : beyond) - 1];
  const fields = new URLSearchParams({ game, mode });
  if (end.position) fields.set('position', end.position);
  if (here.ply < end.ply) fields.set('ply', String(here.ply));
  if (mode === 'play') {
    fields.set('side', study.human);
    fields.set('level', String(study.level));
  }
  // These two are safe after the #, and a link is easier to read with them.
  return `#${fields}`.replaceAll('%3A', ':').replaceAll('%2F', '/');
}

/** @param {Study} study */
function isOneBareLine(study) {
  const places = lineOf(study);
  const isBare = (/** @type {import('./line.js').Place} */ { node, start }) =>
    start === places[0].start &&
    !(node.comment || node.labels || node.marks || node.illegal) &&
    (node.tags ?? []).every(isSetUpTag);
  return !study.rule && study.root.size === places.length && places.every(isBare);
}

/**
 * @param {BlobPart} bytes
 * @param {CompressionStream | DecompressionStream} stream
 */
async function piped(bytes, stream) {
  /** @type {BlobPart[]} */
  const chunks = [];
  const collector = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  await new Blob([bytes]).stream().pipeThrough(stream).pipeTo(collector);
  return new Blob(chunks);
}

/** @param {Study} study */
export async function shareLinkOf(study) {
  const link = new URL(addressOf(study), location.href).href;
  if (isOneBareLine(study)) return { link, isWhole: true };
  const text = JSON.stringify(encodeStudies([{ ...study, id: '' }]));
  const bytes = await (await piped(text, new CompressionStream('deflate'))).arrayBuffer();
  if (bytes.byteLength * 4 > MAX_TREE_CHARACTERS * 3) return { link, isWhole: false };
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  const tree = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return { link: `${link}&tree=${tree}`, isWhole: true };
}

/** @param {string} tree */
async function studyOfTreeField(tree) {
  if (tree.length > MAX_TREE_CHARACTERS) {
    throw new Error(`it is longer than ${MAX_TREE_CHARACTERS} characters`);
  }
  let form;
  try {
    const bytes = atob(tree.replaceAll('-', '+').replaceAll('_', '/'));
    const packed = Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
    form = JSON.parse(await (await piped(packed, new DecompressionStream('deflate'))).text());
  } catch {
    throw new Error('it is cut short or damaged');
  }
  const [study] = await decodeStudies({ ...form, studies: form?.studies?.slice(0, 1) });
  return { ...study, id: newId() };
}

/**
 * A study of the one line that the library has read.
 * @param {import('./model.js').Board} board
 * @param {import('./study.js').Settings} settings
 */
export function studyOfBoard(board, settings) {
  const tags = setUpTags(board.rules, new Map(Object.entries(board.set_up)), board.first);
  const moves = board.moves.map((move, ply) => ({ move, side: moverAt(board, ply) }));
  return newStudy(board, settings, chainOf([tags.length > 0 ? { tags } : {}, ...moves]));
}

/**
 * The part from the # on, if the text is a link of this page, from whichever host.
 * @param {string} text
 */
export function addressIn(text) {
  const address = /^[^\s#]*(#\S+)$/.exec(text.trim())?.[1] ?? '';
  const fields = new URLSearchParams(address.slice(1));
  return fields.has('game') || fields.has('position') ? address : null;
}

/**
 * Throws if the library refuses the game or the position.
 * @param {string} address
 * @param {import('./study.js').Settings} usual For what the address does not say.
 * @param {(warning: Error) => void} onWarning
 */
export async function studyOfAddress(address, usual, onWarning) {
  const fields = new URLSearchParams(address.slice(1));
  const text = (/** @type {string} */ name) => fields.get(name) ?? '';
  try {
    if (text('tree')) return await studyOfTreeField(text('tree'));
  } catch (error) {
    const cause = error instanceof Error ? error.message : error;
    onWarning(new Error(`Only one line of this link opens. Its tree does not, as ${cause}.`));
  }
  const wholeNumber = (/** @type {string} */ name) =>
    /^\d+$/.test(text(name)) ? Number(text(name)) : undefined;
  const [game, position, side] = [text('game'), text('position'), text('side')];
  const mode = text('mode') || (position ? 'analyse' : 'play');
  const board = await ask('board', { ...(game && { game }), position });
  const study = studyOfBoard(board, {
    mode: mode === 'play' || mode === 'set-up' ? mode : 'analyse',
    human: side === 'x' || side === 'o' || side === 'both' ? side : usual.human,
    level: Math.min(wholeNumber('level') ?? usual.level, MAX_LEVEL),
  });
  return atDepth(study, wholeNumber('ply') ?? Infinity);
}
