// Carries a request to the engine as WebAssembly. In the static site it replaces the page's own.

import { createEngine } from './browser.js';
import { Unavailable } from './model.js';
import { keepOffline } from './offline.js';

/** @typedef {import('./types.js').Engine} Engine */
/** @typedef {'rules' | 'search' | 'review'} Lane */
/** @typedef {(engine: Engine, request: any, body: Blob) => Promise<any>} Call */

/** A worker does one thing at a time, so each of these has its own. The number is its hash. */
const MEGABYTES = { rules: 1, search: 64, review: 32 };
const MAX_LISTED_GAMES = 500;
const USUAL_GAME = 'connect4';
const RESTART_MILLISECONDS = 5000;

/** @type {Record<string, [Lane, Call]>} */
const ROUTES = {
  about: ['rules', async () => ({ game: null, database: false })],
  board: [
    'rules',
    (engine, request) =>
      engine.board({ ...(!request.position && { game: USUAL_GAME }), ...request }),
  ],
  opening: ['rules', (engine, request) => engine.opening(request)],
  records: [
    'rules',
    async (engine, request, body) =>
      engine.records(await body.arrayBuffer(), { ...request, limit: MAX_LISTED_GAMES }),
  ],
  'write-tree': [
    'rules',
    async (engine, request, body) => engine.writeTree(JSON.parse(await body.text()), request),
  ],
  search: ['search', (engine, request) => engine.best(request)],
  solve: ['search', (engine, request) => engine.solve(request)],
  'opening-step': ['search', (engine, request) => engine.openingStep(request)],
  review: ['review', (engine, request) => engine.review(request)],
};

/** @type {Map<Lane, Promise<Engine>>} */
const engines = new Map();

// The workers wait for this, and so share the one download of the engine that it makes.
const cached = keepOffline();

/** @param {Lane} lane */
async function start(lane) {
  await cached;
  return createEngine({ hash: MEGABYTES[lane] }).catch((error) => {
    setTimeout(() => engines.delete(lane), RESTART_MILLISECONDS);
    throw new Unavailable(`Kinrow does not start: ${error.message}`);
  });
}

/** @type {import('./api.js').Send} */
export async function send(route, fields, { body = new Blob(), signal, onReports }) {
  const [lane, call] = ROUTES[route];
  const starting = engines.get(lane) ?? start(lane);
  engines.set(lane, starting);
  const engine = await starting;
  const onProgress = (/** @type {unknown} */ report) => onReports?.([report]);
  try {
    return await call(engine, { ...fields, signal, onProgress }, body);
  } catch (error) {
    if (!(error instanceof Error && error.message.includes('worker failed'))) throw error;
    if (engines.get(lane) === starting) engines.delete(lane);
    throw new Unavailable(`Kinrow has stopped, and starts again: ${error.message}`);
  }
}
