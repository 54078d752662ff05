// What outlasts the page: links and the browser's storage, of this version and earlier ones.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { ROOT } from './hosts.mjs';

async function fixture(name) {
  return JSON.parse(await readFile(join(ROOT, 'tests/fixtures', name), 'utf8'));
}

/** Fills the browser's storage, before the page opens. */
function plant({ page }, stored) {
  return page.evaluate(async ({ local = {}, session = {}, entries = [], trees = {} }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
    if (entries.length === 0) return;
    const request = indexedDB.open('kinrow', 1);
    request.onupgradeneeded = () => {
      const entryStore = request.result.createObjectStore('entries', { keyPath: 'id' });
      const treeStore = request.result.createObjectStore('trees');
      for (const entry of entries) entryStore.put(entry);
      for (const [id, tree] of Object.entries(trees)) treeStore.put(tree, id);
    };
    await new Promise((done) => (request.onsuccess = done));
    request.result.close();
  }, stored);
}

async function seeStoredStudy(you) {
  await you.seeStones('a1', 'h8', 'j10');
  await you.seeAll('.player', ['Ann', 'Ben']);
  await you.seeAll('#note', ['a side line'], 'value');
  await you.seeCount('#tree .node', 4);
  const { game, human, level } = await you.state();
  assert.deepEqual([game, human, level], ['renju', 'both', 7]);
}

export const storageCases = {
  async 'lists the recent games, and opens, removes and restores one'(you) {
    await you.open('game=tictactoe&side=both');
    await you.play('a1', 'b2');
    await you.click('[data-action=restart]');
    await you.play('c3');
    await you.click('[data-action=recent]');
    await you.seeAll('.entry > :last-child', ['1 move: c3', '2 moves: a1 b2']);
    await you.click('#recent-list > :last-child [aria-label=Remove]');
    await you.click('#recent-list > :last-child .link');
    await you.rest();
    await you.click('#recent-list > :last-child .entry');
    await you.seeStones('a1', 'b2');
  },

  async 'keeps what was undone far back, when another move is made'(you) {
    await you.open('game=tictactoe&side=both');
    await you.play('a1', 'b2', 'c3');
    await you.click('#undo');
    await you.click('#undo');
    await you.play('a2');
    await you.click('[data-action=recent]');
    await you.see('.entry', '3 moves: a1 b2 c3');
    await you.see('.entry[aria-current]', '2 moves: a1 a2');
  },

  async 'opens the latest game in a new tab, and keeps what both tabs make of it'(you, { newTab }) {
    await you.open('game=tictactoe&side=both');
    await you.play('a1');
    const other = await newTab();
    await other.open();
    await other.play('b2');
    await you.page.bringToFront();
    await you.play('c3');
    await you.click('[data-action=recent]');
    await you.seeAll('.entry > :last-child', ['2 moves: a1 c3', '2 moves: a1 b2']);
  },

  async 'reads the links and the theme of 1.0.0'(you) {
    const { local, links } = await fixture('page-1.0.0.json');
    await plant(you, { local });
    for (const { address, stones, study } of links) {
      await you.open(address);
      await you.seeStones(...stones);
      const state = await you.state();
      assert.deepEqual(state, { ...state, ...study });
    }
    await you.seeAll('html', ['dark'], 'data-theme');
  },

  async 'reads version 1 of the stored form: in a tab, on the shelf and in a link'(you) {
    const { session, entries, trees, address } = await fixture('version1-page.json');
    await plant(you, { session });
    await you.open();
    await seeStoredStudy(you);
    await you.click('#undo');
    await you.seeAll('#note', [''], 'value');

    await you.forget();
    await plant(you, { entries, trees });
    await you.open();
    await seeStoredStudy(you);

    await you.forget();
    await you.open(address);
    await seeStoredStudy(you);
  },

  async 'leaves alone what is damaged or of a later version, and says so'(you) {
    const { entries, trees } = await fixture('version1-page.json');
    const later = entries.map((entry) => ({ ...entry, version: 2 }));
    await plant(you, { session: { 'kinrow-tab': '{"version": 1, ' }, entries: later, trees });
    await you.open();
    await you.see('#toast', 'from a later version');
    await you.see('#status', 'Your move');
    await you.click('[data-action=recent]');
    await you.see('.entry', 'Ann – Ben');
    assert.ok(await you.page.evaluate(() => sessionStorage['kinrow-tab-unread']));
  },
};
