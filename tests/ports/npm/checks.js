// What the package must do alike in Node.js and in a browser.

function equal(actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) throw new Error(`expected ${wanted}, but got ${got}`);
}

async function rejects(promise, pattern) {
  const error = await promise.then(JSON.stringify, (cause) => cause);
  if (error instanceof Error && pattern.test(`${error.name}: ${error.message}`)) return;
  throw new Error(`expected an error like ${pattern}, but got ${error}`);
}

const TICTACTOE = { game: 'tictactoe' };
const ENDLESS = { game: 'renju', position: 'h8 i9', depth: 200 };
const ENDLESS_PROOF = { game: 'connect4:9x7' };

const isUsable = async (engine) => equal((await engine.solve(TICTACTOE)).verdict, 'draw');
const bytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

export const checks = {
  async 'the bench signature is the native one'(engine, { signature }) {
    equal(`signature ${(await engine.bench()).signature}`, signature.trim());
  },

  async 'a position may be text, moves or numbers'(engine) {
    const rows = [
      [0, 0, 0],
      [0, 1, 0],
      [2, 0, 0],
    ];
    for (const position of ['b2 a1', ['b2', 'a1'], rows]) {
      equal((await engine.status({ position })).fen, '3/1x1/o2 x');
    }
    equal((await engine.state({ ...TICTACTOE, position: [] })).legal_moves.length, 9);
    equal((await engine.board({ game: 'connect4' })).rules.look, 'discs');
  },

  async 'searches answer with the keys of the command line'(engine) {
    const best = await engine.best({ game: 'freestyle', position: 'h8 a1 i8 a3 j8 a5 k8 g8' });
    equal([best.move, best.verdict, best.plies, best.pv], ['l8', 'win', 1, ['l8']]);
    const solved = await engine.solve({ game: 'connect4' });
    equal([solved.move, solved.verdict, solved.plies], ['d1', 'win', 41]);
    const { moves } = await engine.analyse({ game: 'connect4', movetime: 60_000 });
    equal(moves.map((line) => line.verdict).join(), 'win,draw,draw,loss,loss,loss,loss');
    equal((await engine.solve({ game: 'mnk:5x5:4', weak: true })).verdict, 'draw');
  },

  async 'a review reports each move, from the last back'(engine) {
    const numbers = [];
    const onProgress = (move) => numbers.push(move.number);
    const { result, moves } = await engine.review({ position: 'b2 a2 a1 c3 c1 b1 a3', onProgress });
    equal([result, moves[1].label, numbers], ['x', 'blunder', [7, 6, 5, 4, 3, 2, 1]]);
  },

  async 'a record is written and read back'(engine) {
    const game = { game: 'renju', position: 'h8 i9', x: '黑 😀' };
    const { games } = await engine.records((await engine.convert({ ...game, to: 'sgf' })).text);
    equal([games[0].moves, games[0].x], [['h8', 'i9'], game.x]);
  },

  async 'trees and opening rules work, and the database is refused'(engine) {
    const rif = '<database><games><game><move>h8 h9 i9</move></game></games></database>';
    const [{ tree }] = (await engine.records(rif, { trees: true })).games;
    tree.nodes.push({ parent: 1, move: 'i9', comment: 'indirect' });
    equal((await engine.writeTree(tree)).text.endsWith('(;W[ig]C[indirect]))'), true);
    const opening = { 'opening-rule': 'rif', steps: 'h8 h9 i9 swap g7' };
    equal((await engine.opening(opening)).opening, 'Kagetsu (D4)');
    equal((await engine.openingStep({ ...opening, nodes: 200 })).offers.length, 2);
    await rejects(engine.best({ db: 'study.kdb' }), /no database/);
  },

  async 'records are read in other charsets'(engine) {
    const sgf = (name) => `(;GM[4]SZ[15]PB[${name}];B[hh])`;
    const samples = [
      ['GBK', '\xba\xda', '黑'],
      ['Big5', '\xb6\xc2', '黑'],
      ['Shift_JIS', '\x8d\x95', '黒'],
      ['EUC-KR', '\xc8\xe6', '흑'],
      ['windows-1251', '\xdf', 'Я'],
      [undefined, 'Ren\xe9', 'René'],
    ];
    for (const [encoding, raw, name] of samples) {
      equal((await engine.records(bytes(sgf(raw)), { encoding })).games[0].x, name);
    }
    const wide = Uint16Array.from(`\ufeff${sgf('黑')}`, (character) => character.charCodeAt(0));
    equal((await engine.records(wide.buffer)).games[0].x, '黑');
  },

  async 'the deepest record and the largest board fit the stack'(engine) {
    const depth = 9000;
    const { total } = await engine.records(`(;GM[4]${'(;C[]'.repeat(depth)}${')'.repeat(depth)})`);
    equal(total, 1);
    for (const game of ['connect4:26x26:12', 'mnk:26x26:12']) {
      equal((await engine.solve({ game, nodes: 3000 })).result, 'ongoing');
    }
  },

  async 'bad input names its cause and leaves the engine usable'(engine) {
    await rejects(engine.best({ game: 'chess' }), /chess/);
    await rejects(engine.status({ position: 'b2 b2' }), /b2 is occupied/);
    await rejects(engine.best({ ...TICTACTOE, moveTime: 5 }), /unknown key.*moveTime/);
    for (const movetime of [-1, NaN, Infinity, 'soon', {}]) {
      await rejects(engine.solve({ ...TICTACTOE, movetime }), /movetime/);
    }
    await rejects(engine.best('4453'), /must be an object/);
    await rejects(engine.records(42), /string or bytes/);
    await rejects(engine.records('h8', { encoding: 'klingon' }), /klingon/);
    await isUsable(engine);
  },

  async 'bad options are refused'(_, { createEngine }) {
    await rejects(createEngine({ hash: 0 }), /hash/);
    await rejects(createEngine({ hash: 4096 }), /4096 MB/);
    await rejects(createEngine({ threads: 2 }), /threads/);
  },

  async 'a hash that does not fit is an error'(_, { createEngine }) {
    const engine = await createEngine({ hash: 2047 });
    await rejects(engine.solve(TICTACTOE), /2047 MB/);
    equal((await engine.status(TICTACTOE)).result, 'ongoing');
    await engine.close();
  },

  async 'a stopped search resolves with its best move'(engine) {
    const onProgress = ({ depth }) => depth >= 4 && engine.stop();
    const { move, depth } = await engine.best({ ...ENDLESS, onProgress });
    equal([/^[a-o]\d+$/.test(move), depth >= 4], [true, true]);
    // No late stop may reach the next search.
    equal((await engine.best({ ...ENDLESS, nodes: 50_000 })).nodes >= 50_000, true);
  },

  async 'a stop reaches the waiting searches too'(engine) {
    const searches = [engine.solve(ENDLESS_PROOF), engine.solve(ENDLESS_PROOF)];
    engine.stop();
    for (const search of searches) equal((await search).verdict, 'unknown');
  },

  async 'an abort rejects its own request only'(engine) {
    const [running, waiting] = [new AbortController(), new AbortController()];
    const first = engine.solve({ ...ENDLESS_PROOF, signal: running.signal });
    const second = engine.best({ ...ENDLESS, signal: waiting.signal });
    const third = isUsable(engine);
    waiting.abort(new Error('not wanted'));
    await rejects(second, /not wanted/);
    running.abort();
    await rejects(first, /AbortError/);
    await third;
    await rejects(engine.best({ ...ENDLESS, signal: running.signal }), /AbortError/);
  },

  async 'what onProgress throws ends its search'(engine) {
    const onProgress = () => {
      throw new Error('enough');
    };
    await rejects(engine.best({ ...ENDLESS, onProgress }), /enough/);
    await isUsable(engine);
  },

  async 'a cleared engine searches like a new one'(engine, { createEngine }) {
    const request = { ...ENDLESS, depth: 8 };
    const fresh = await createEngine();
    await engine.best(request);
    await engine.clear();
    equal((await engine.best(request)).nodes, (await fresh.best(request)).nodes);
    await fresh.close();
  },

  async 'closing ends a search, and no other engine'(engine, { createEngine }) {
    const other = await createEngine({ hash: 1 });
    const search = rejects(other.solve(ENDLESS_PROOF), /closed/);
    await isUsable(engine);
    await other.close();
    await search;
    await rejects(other.status(TICTACTOE), /closed/);
    await other.close();
    await isUsable(engine);
  },
};
