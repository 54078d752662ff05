// Runs every case in one browser: Chromium as a phone with touch, or Firefox with a mouse.

import assert from 'node:assert/strict';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';

import { analysisCases } from './analysis-cases.mjs';
import { faultCases } from './fault-cases.mjs';
import { Server, StaticHost } from './hosts.mjs';
import { playCases } from './play-cases.mjs';
import { serverCases } from './server-cases.mjs';
import { siteCases } from './site-cases.mjs';
import { storageCases } from './storage-cases.mjs';
import { treeCases } from './tree-cases.mjs';
import { DESKTOP, PHONE, Visitor, launch } from './visitor.mjs';
import { walkCases } from './walk-cases.mjs';

const [name, program, pattern] = process.argv.slice(2);
const site = process.env.KINROW_SITE;
const cases = {
  ...(site ? siteCases : serverCases),
  ...playCases,
  ...faultCases,
  ...treeCases,
  ...analysisCases,
  ...storageCases,
  ...walkCases,
};

const folder = await mkdtemp(join(tmpdir(), 'kinrow-page-'));
const browser = await launch(name, program);
const host = await (site ? new StaticHost(site) : new Server()).start();
const usual = { url: host.url, folder, viewport: name === 'chromium' ? PHONE : DESKTOP };
const visitor = await Visitor.arrive(browser, usual);

after(async () => {
  await browser.close();
  await host.stop();
  await rm(folder, { recursive: true });
});

function assertWellBehaved({ errors, requests, url }) {
  const own = [url, 'blob:', 'data:', 'file:', 'about:', new URL('/favicon.ico', url).href];
  const isForeign = (request) => !own.some((start) => request.startsWith(start));
  assert.deepEqual([errors.splice(0), requests.splice(0).filter(isForeign)], [[], []]);
}

for (const [title, run] of Object.entries(cases)) {
  if (!title.match(pattern)) continue;
  test(title, async (context) => {
    /** Opens another tab, at a host of its own if one is given. Both end with the test. */
    const newTab = async (ownHost) => {
      const other = await Visitor.arrive(browser, { ...usual, url: (ownHost ?? host).url });
      context.after(async () => {
        await other.page.close();
        await ownHost?.stop();
        assertWellBehaved(other);
      });
      return other;
    };
    visitor.errors.length = 0;
    await visitor.page.bringToFront();
    await visitor.forget();
    await run(visitor, { newTab, site });
    assertWellBehaved(visitor);
  });
}
