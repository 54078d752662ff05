import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { createEngine } from 'kinrow';

import { checks } from './checks.js';
import { examples } from './manual.js';

const timeout = 120_000;
const signature = readFileSync('bench-signature.txt', 'utf8');
const engine = await createEngine();

const printedBy = (input) =>
  execFileSync(process.execPath, ['--input-type=module'], { input, encoding: 'utf8', timeout });

for (const [name, check] of Object.entries(checks)) {
  test(`Node.js: ${name}`, { timeout }, () => check(engine, { createEngine, signature }));
}

test("the manual's examples print what their comments show", () => {
  for (const example of examples('js')) {
    const shown = [...example.matchAll(/; \/\/ (.*\n)/g)].map((comment) => comment[1]);
    assert.equal(printedBy(example), shown.join(''));
  }
});

test('an engine that is not closed keeps the process only while it works', () => {
  const script = `import { createEngine } from 'kinrow';
    (await createEngine()).solve({ game: 'tictactoe' }).then((it) => console.log(it.verdict));`;
  assert.equal(printedBy(script), 'draw\n');
});

test('every key of an answer is in the type declarations', async () => {
  const declarations = readFileSync('node_modules/kinrow/types.d.ts', 'utf8');
  const methods = ['status', 'state', 'board', 'convert', 'best', 'solve', 'analyse', 'review'];
  const answers = methods.map((method) => engine[method]({ position: 'b2 a2' }));
  const text = JSON.stringify(await Promise.all([...answers, engine.records('b2 a2')]));
  const keys = new Set([...text.matchAll(/"(\w+)":/g)].map((match) => match[1]));
  const isDeclared = (key) => new RegExp(`\\b${key}[:']`).test(declarations);
  assert.deepEqual(
    [...keys].filter((key) => !isDeclared(key)),
    [],
  );
});
