// The address holds the game, so that a link shares it and a reload keeps it.

/** @typedef {import('./session.js').Session} Session */

/** @param {Session} session */
export function addressOf(session) {
  const { game, position } = session.fields();
  const fields = new URLSearchParams({ game, mode: session.mode === 'play' ? 'play' : 'analyse' });
  if (position) fields.set('position', position);
  if (session.ply < session.board.moves.length) fields.set('ply', String(session.ply));
  if (session.mode === 'play') {
    fields.set('side', session.human);
    fields.set('level', String(session.level));
  }
  // These two are safe after the #, and a link is easier to read with them.
  return `#${fields}`.replaceAll('%3A', ':').replaceAll('%2F', '/');
}

/** @param {Session} session */
export async function openAddress(session) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const wholeNumber = (/** @type {string} */ name) =>
    /^\d+$/.test(fields.get(name) ?? '') ? Number(fields.get(name)) : undefined;
  const position = fields.get('position') ?? '';
  const side = fields.get('side');
  if (side === 'x' || side === 'o' || side === 'both') session.human = side;
  session.level = Math.min(wholeNumber('level') ?? session.level, 20);
  const plays = (fields.get('mode') ?? (position ? 'analyse' : 'play')) === 'play';
  await session.open(
    { game: fields.get('game') ?? '', position },
    { mode: plays ? 'play' : 'analyse', ply: wholeNumber('ply') },
  );
}
