#!/usr/bin/env node
// Times the browser board by the page's own clock: a first load, and a tree of 50,000 nodes.

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { Server, StaticHost } from '../web/hosts.mjs';
import { largeTree } from '../web/samples.mjs';
import { DESKTOP, Visitor, launch } from '../web/visitor.mjs';

const [program, site] = process.argv.slice(2);
if (!program) {
  console.error('Usage: page_speed.mjs PATH_OF_BROWSER [SITE_FOLDER]');
  process.exit(2);
}

const ROUNDS = 5;
const KEYS = ['Home', ...Array(9).fill('ArrowRight'), 'ArrowDown', 'ArrowUp', 'ArrowLeft', 'End'];

/** Runs in the page. Each time ends once the frame that shows the result is drawn. */
function installClocks() {
  const drawn = () =>
    new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  const shown = (selector) =>
    new Promise((done) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        observer.disconnect();
        done(drawn());
      });
      observer.observe(document, { subtree: true, attributes: true });
    });
  const timeFrom = (type, end) => {
    const start = ({ timeStamp }) => (window.clocks[type] = end().then((now) => now - timeStamp));
    addEventListener(type, start, { capture: true });
  };
  window.clocks = { load: shown('#page[aria-busy=false]:not([hidden])') };
  timeFrom('change', () => shown('#page[aria-busy=false] #tree:not([hidden])'));
  timeFrom('keydown', drawn);
}

const times = {};
async function record(name, { page }, clock) {
  (times[name] ??= []).push(await page.evaluate((clock) => window.clocks[clock], clock));
}

async function recordKeys(name, you, keys) {
  for (const key of keys) {
    await you.press(key);
    await record(name, you, 'keydown');
  }
}

async function measureRound(folder) {
  const browser = await launch(program.includes('firefox') ? 'firefox' : 'chromium', program);
  const host = await (site ? new StaticHost(site) : new Server()).start();
  try {
    const you = await Visitor.arrive(browser, { url: host.url, folder, viewport: DESKTOP });
    await you.page.evaluateOnNewDocument(installClocks);
    await you.open();
    await record('first load, ms', you, 'load');
    await you.play('d1');
    if (site) (times['fetched, kB'] ??= []).push(host.bytesSent / 1000);
    await you.openFile('large.sgf', largeTree(50_000));
    await record('open the tree, ms', you, 'change');
    await recordKeys('a step, ms', you, KEYS);
    await you.press('c');
    await recordKeys('a letter of a comment, ms', you, 'a comment');
    await you.reload();
    await record('reload with the tree, ms', you, 'load');
    await you.openFile('small.sgf', largeTree(100));
    await recordKeys('a step among 100 nodes, ms', you, KEYS);
  } finally {
    await browser.close();
    await host.stop();
  }
}

const folder = await mkdtemp(join(tmpdir(), 'kinrow-page-'));
for (let round = 0; round < ROUNDS; round++) await measureRound(folder);
await rm(folder, { recursive: true });

console.log(`${''.padEnd(28)}  median   worst`);
for (const [name, values] of Object.entries(times)) {
  values.sort((first, second) => first - second);
  const figures = [values[values.length >> 1], values.at(-1)];
  console.log(name.padEnd(28) + figures.map((value) => value.toFixed(0).padStart(8)).join(''));
}
