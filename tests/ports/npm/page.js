// Runs in the browser, and posts each check's outcome to the server.

import { checks } from './checks.js';
import { createEngine } from './node_modules/kinrow/browser.js';

const outcomes = { isolated: window.crossOriginIsolated };
const attempt = async (name, work) => (outcomes[name] = await work().catch(String));
const engineAt = async (folder) => (await import(`./${folder}/browser.js`)).createEngine();

async function textOfExample() {
  const frame = document.createElement('iframe');
  frame.src = 'example.html';
  document.documentElement.append(frame);
  const text = () => frame.contentDocument.body?.textContent;
  while (!text()) await new Promise((resolve) => setTimeout(resolve, 20));
  return text();
}

await attempt('start', async () => {
  const signature = await (await fetch('bench-signature.txt')).text();
  const engine = await createEngine();
  for (const [name, check] of Object.entries(checks)) {
    await attempt(name, () => check(engine, { createEngine, signature }).then(() => 'passed'));
  }
  await attempt('example', textOfExample);
  return 'passed';
});
for (const site of ['with-policy', 'without-blobs', 'without-wasm']) {
  await attempt(site, async () => (await (await engineAt(site)).solve({ position: 'b2' })).verdict);
}
await fetch('outcomes', { method: 'POST', body: JSON.stringify(outcomes) });
