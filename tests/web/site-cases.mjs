// What only the static site has: its download, and life without its host.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';

import { StaticHost } from './hosts.mjs';
import { STONES } from './visitor.mjs';

const MAX_BYTES = 8_000_000;

export const siteCases = {
  async 'fetches at most 8 MB, and then plays and reviews offline'(_, { newTab, site }) {
    const host = await new StaticHost(site).start();
    const you = await newTab(host);
    await you.open();
    await you.play('d1');
    await you.seeCount(STONES, 2);
    assert.ok(host.bytesSent <= MAX_BYTES, `${host.bytesSent} bytes were fetched`);

    await host.stop();
    await you.goTo('about:blank');
    await you.open('game=tictactoe');
    await you.play('b2');
    await you.click('[data-mode=analyse]');
    await you.see('#remark', '2. ');
  },

  async 'stores a new release beside the one in use'(_, { newTab, site }) {
    const host = await new StaticHost(site).start();
    const you = await newTab(host);
    await you.open();
    const read = (name) => readFile(join(site, name), 'utf8');
    host.replaced = {
      'index.html': (await read('index.html')).replace('<span>Kinrow', '<span>Newer'),
      'service-worker.js': (await read('service-worker.js')).replace(/RELEASE = '/, '$&new'),
    };
    const update = async () => {
      const registration = await navigator.serviceWorker.ready;
      if (!registration.installing && !registration.waiting) await registration.update();
      return registration.waiting?.state;
    };
    await you.until(() => you.page.evaluate(update), Boolean, 'a waiting release');
    await you.seeAll('h1', ['Kinrow']);
    const visitAgain = async () => {
      await you.goTo('about:blank');
      await you.open();
      return you.each('h1');
    };
    await you.until(visitAgain, ([name]) => name === 'Newer', 'the new release');
  },

  async 'says so if the engine is missing'(_, { newTab, site }) {
    const host = await new StaticHost(site).start();
    host.replaced = { 'core.wasm': '' };
    const you = await newTab(host);
    await you.goTo(you.url);
    await you.page.waitForSelector('#banner:not(:empty)');
    assert.match((await you.each('#banner'))[0], /does not start.*core\.wasm/);
    // The worker reports the same to the console.
    you.errors.length = 0;
  },
};
