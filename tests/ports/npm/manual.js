import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';

/** The examples in one language from the manual's page, which is the package's README. */
export function examples(language) {
  const page = readFileSync('node_modules/kinrow/README.md', 'utf8');
  const blocks = [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))];
  assert.notEqual(blocks.length, 0);
  return blocks.map((block) => block[1]);
}
