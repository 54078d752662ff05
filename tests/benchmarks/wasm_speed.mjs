#!/usr/bin/env node
// Compares the npm package's nodes per second with the native program's on the bench, in turns.
// Each figure is the fastest of its rounds, which is the one least disturbed by other work.

import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [program, folder, rounds = 7] = process.argv.slice(2);
if (!folder) {
  console.error('Usage: wasm_speed.mjs KINROW PACKAGE_FOLDER [ROUNDS]');
  process.exit(2);
}

const linesOf = (file, ...words) =>
  execFileSync(file, words, { encoding: 'utf8' }).trim().split('\n').map(JSON.parse);

// Node.js cannot ask for a child's processor time.
const NATIVE = `TIMEFORMAT='{"user": %U, "system": %S}'; { time "$0" bench --format json; } 2>&1`;

// A new process each time, since the first run includes V8's compiling of the hot functions.
const SCRIPT = `
  const engine = await (await import(process.argv[1])).createEngine();
  for (let run = 0; run < 2; ++run) {
    const before = process.cpuUsage();
    const answer = await engine.bench();
    const { user, system } = process.cpuUsage(before);
    console.log(JSON.stringify({ ...answer, seconds: (user + system) / 1e6 }));
  }`;
const entry = pathToFileURL(resolve(folder, 'node.js')).href;

const fastest = {};
function record(column, { families, nodes, nodes_per_second, seconds }) {
  const totals = [
    { family: 'total', nodes_per_second },
    { family: 'by CPU time', nodes_per_second: Math.round(nodes / seconds) },
  ];
  for (const { family, nodes_per_second: speed } of [...families, ...totals]) {
    fastest[family] ??= { native: 0, first: 0, second: 0 };
    fastest[family][column] = Math.max(fastest[family][column], speed);
  }
}

for (let round = 0; round < rounds; ++round) {
  const families = linesOf('bash', '-c', NATIVE, resolve(program));
  const [total, { signature }, { user, system }] = families.splice(-3);
  const [first, second] = linesOf(process.execPath, '--input-type=module', '-e', SCRIPT, entry);
  if (signature !== first.signature) throw new Error('the signatures differ');
  record('native', { ...total, families, seconds: user + system });
  record('first', first);
  record('second', second);
}

const row = (name, ...cells) =>
  console.log(name.padEnd(14) + cells.map((cell) => `${cell}`.padStart(16)).join(''));
row('nodes/s', 'native', 'first run', 'second run');
for (const [family, { native, first, second }] of Object.entries(fastest)) {
  const withShare = (speed) => `${speed} ${Math.round((100 * speed) / native)}%`;
  row(family, native, withShare(first), withShare(second));
}
