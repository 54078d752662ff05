// A seeded random walk over the controls. KINROW_WALK="SEED STEPS" takes another.

import assert from 'node:assert/strict';

const [SEED, STEPS] = (process.env.KINROW_WALK ?? '21 70').split(' ').map(Number);
const RELOAD_EVERY = 24;
const CELLS = ['a1', 'a2', 'a3', 'b1', 'b2', 'b3', 'c1', 'c2', 'c3'];
const PASTES = ['a1 b2 c3', '4453', '(;GM[4]SZ[3]PB[Ann]PW[Ben]RE[B+R];B[bb](;W[aa])(;W[ba]C[?]))'];
const BUTTONS = [
  ...['play', 'analyse', 'set-up'].map((mode) => `[data-mode=${mode}]`),
  ...['x', 'o', 'both'].map((side) => `[data-human=${side}]`),
  ...['x', 'o', 'erase'].map((brush) => `[data-brush=${brush}]`),
  ...['-Infinity', '-1', '1', 'Infinity'].map((step) => `[data-step="${step}"]`),
  ...'restart take-back release clear promote delete main-line numbers'
    .split(' ')
    .map((action) => `[data-action=${action}]`),
  ...['[data-turn=x]', '[data-turn=o]', '.move:first-child', '#tree .node:last-child'],
];

/** Park and Miller's generator, as a way to pick from a list. */
function picker(seed) {
  let state = seed;
  return (items) => items[(state = (state * 48271) % 0x7fffffff) % items.length];
}

function movesOf(you, pick) {
  const isNewGame = async (act) => {
    const { id } = await you.state();
    await act();
    await you.until(
      () => you.state(),
      (state) => state.id !== id,
      'another game',
    );
    await you.seeCount('dialog[open]', 0);
  };
  const cell = () => you.play(pick(CELLS));
  const back = () => you.click('[data-step="-1"]');
  const button = async () => {
    let selector = pick(BUTTONS);
    while (!(await you.placeOf(selector))) selector = pick(BUTTONS);
    await you.click(selector);
    await you.page.evaluate(() => document.activeElement.blur());
  };
  const rare = [
    () => isNewGame(() => you.paste(pick(PASTES))),
    () =>
      isNewGame(async () => {
        await you.click('[data-action=game]');
        await you.click(pick(['#game-tictactoe', '#game-connect4']));
        await you.click('#game-form .primary');
      }),
    async () => {
      if (!(await you.placeOf('#level'))) await you.press('p');
      await you.page.focus('#level');
      await you.press(pick(['Home', 'ArrowLeft', 'End']));
      await you.page.$eval('#level', (slider) => slider.blur());
    },
    () => you.press('c', pick([...'xyz']), 'Escape'),
    async () => {
      await you.click('[data-action=names]');
      await you.press(pick([...'xyz']), 'Enter');
      await you.seeCount('dialog[open]', 0);
    },
  ];
  return [
    cell,
    cell,
    cell,
    back,
    button,
    button,
    button,
    button,
    () => pick(rare)(),
    () => pick(rare)(),
  ];
}

/** What Undo must bring back. */
function essence({ id, game, tree, human }) {
  return JSON.stringify({ id, game, tree, human });
}

async function assertReloadChangesNothing(you) {
  const look = async () => ({
    state: await you.state(),
    texts: await you.each('#title, .player, #status, #counter, #level-name'),
    stones: (await you.each('#board .stone', 'data-cell')).sort(),
    pressed: await you.each('.page [aria-pressed=true]'),
    disabled: await you.each('#undo, #redo', 'disabled'),
  });
  const before = await look();
  await you.reload();
  assert.deepEqual(await look(), before);
}

export const walkCases = {
  async 'in a random walk, undo brings back each earlier tree and a reload changes nothing'(you) {
    const pick = picker(SEED);
    const moves = movesOf(you, pick);
    await you.open('game=tictactoe&side=both');
    const seen = [essence(await you.state())];
    for (let step = 1; step <= STEPS; step++) {
      // The engine's mistakes follow from the seed too.
      await you.page.evaluate(() => (Math.random = () => 0.5));
      await pick(moves)();
      await you.rest();
      const now = essence(await you.state());
      if (now !== seen.at(-1)) seen.push(now);
      if (step % RELOAD_EVERY === 0) await assertReloadChangesNothing(you);
    }
    assert.ok(seen.length > STEPS / 5, `the walk made only ${seen.length} trees`);

    for (const earlier of seen.toReversed().slice(1)) {
      await you.pressWithControl('z');
      assert.equal(essence(await you.state()), earlier);
    }
    await you.rest();
    await you.seeAll('#undo', [true], 'disabled');
    await assertReloadChangesNothing(you);
    for (const later of seen.slice(1)) {
      await you.pressWithControl('y');
      assert.equal(essence(await you.state()), later);
    }
  },
};
