// One tab, used as a person would: with real taps, clicks and keys.

import { writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';

import { ROOT } from './hosts.mjs';

const puppeteer = createRequire(join(ROOT, '.ci/web/'))('puppeteer-core');

/** Only a failure waits this long, so it may be generous to a busy machine. */
const PATIENCE_MILLISECONDS = Number(process.env.KINROW_PATIENCE ?? 120_000);

export const PHONE = { width: 360, height: 740, hasTouch: true, isMobile: true };
export const DESKTOP = { width: 1280, height: 720 };
export const STONES = '#board .stone';

export function launch(name, executablePath) {
  const flags = ['--disable-gpu', '--disable-quic', '--disable-component-update'];
  if (process.getuid() === 0) flags.push('--no-sandbox');
  const options =
    name === 'firefox'
      ? { browser: 'firefox', extraPrefsFirefox: { 'ui.prefersReducedMotion': 1 } }
      : { args: [...flags, '--force-prefers-reduced-motion'], pipe: true };
  const timeout = PATIENCE_MILLISECONDS;
  return puppeteer.launch({ ...options, executablePath, timeout, defaultViewport: null });
}

export class Visitor {
  errors = [];
  requests = [];

  /** `folder` is for the files that it opens. */
  static async arrive(browser, { url, folder, viewport }) {
    const page = await browser.newPage();
    const visitor = Object.assign(new Visitor(), { page, url, folder, viewport });
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on('pageerror', (error) => visitor.errors.push(error.message));
    page.on('request', (request) => visitor.requests.push(request.url()));
    await page.setViewport(viewport);
    return visitor;
  }

  /** Firefox's driver loses track of a navigation if the old page rewrites its address meanwhile. */
  async #navigate(go) {
    await this.page.evaluate(() => void (history.replaceState = () => {}));
    await go();
    await this.page.evaluate(() => delete history.replaceState);
  }

  goTo(url) {
    return this.#navigate(() => this.page.goto(url));
  }

  /** Leaves the page, and has the browser forget all that it stored. */
  async forget() {
    await this.goTo(`${this.url}icons.svg`);
    await this.page.evaluate(async () => {
      sessionStorage.clear();
      localStorage.clear();
      await new Promise((done) => (indexedDB.deleteDatabase('kinrow').onsuccess = done));
    });
  }

  async open(address = '') {
    await this.goTo(`${this.url}${address && '#'}${address}`);
    await this.rest();
  }

  async reload() {
    await this.#navigate(() => this.page.reload());
    await this.rest();
  }

  /** Waits until the position is judged, the engine has moved and the game is stored. */
  async rest() {
    await this.seeCount('#page[aria-busy=false]:not([hidden])', 1);
    await this.page.evaluate(async () => (await import('./app.js')).shelf.written);
  }

  async until(look, isWanted, wanted) {
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    for (let seen = await look(); !isWanted(seen); seen = await look()) {
      if (Date.now() > deadline || this.errors.length > 0) {
        throw new Error(`wanted ${wanted}, saw ${JSON.stringify(seen)}; errors: ${this.errors}`);
      }
      await sleep(15);
    }
  }

  /** A property, or else an attribute, of each match. */
  each(selector, name = 'textContent') {
    const read = (selector, name) =>
      [...document.querySelectorAll(selector)].map((node) => node[name] ?? node.getAttribute(name));
    return this.page.evaluate(read, selector, name);
  }

  see(selector, text, name = 'textContent') {
    const hasText = (seen) => seen.some((value) => value.includes(text));
    return this.until(() => this.each(selector, name), hasText, `${text} in ${selector}`);
  }

  seeAll(selector, wanted, name = 'textContent') {
    const isSame = (seen) => isDeepStrictEqual(seen, wanted);
    return this.until(() => this.each(selector, name), isSame, `${wanted} as ${selector}`);
  }

  seeCount(selector, count) {
    const hasCount = (seen) => seen.length === count;
    return this.until(() => this.each(selector, 'id'), hasCount, `${count} of ${selector}`);
  }

  seeStones(...cells) {
    const look = async () => (await this.each(STONES, 'data-cell')).sort();
    return this.until(look, (seen) => isDeepStrictEqual(seen, cells.sort()), `stones ${cells}`);
  }

  /** The middle of the first match, once it is in view; null if it is hidden or disabled. */
  placeOf(selector) {
    return this.page.evaluate((selector) => {
      const node = document.querySelector(selector);
      if (!node?.checkVisibility() || node.disabled) return null;
      node.scrollIntoView({ block: 'nearest', inline: 'nearest' });
      const { x, y, width, height } = node.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, selector);
  }

  async click(selector) {
    let place;
    await this.until(async () => (place = await this.placeOf(selector)), Boolean, selector);
    await this.clickAt(place);
  }

  /** Waits for the click, which a browser makes of a tap a moment later. */
  async clickAt({ x, y }) {
    await this.page.evaluate(() => {
      window.isClicked = false;
      addEventListener('click', () => (window.isClicked = true), { once: true, capture: true });
    });
    await (this.viewport.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    await this.until(() => this.page.evaluate('window.isClicked'), Boolean, 'a click');
  }

  placeOfCell(cell) {
    return this.page.evaluate((cell) => {
      const board = document.getElementById('board');
      board.scrollIntoView({ block: 'nearest' });
      const height = Number([...board.querySelectorAll('.coordinate')].at(-1).textContent);
      const [column, row] = [cell.charCodeAt(0) - 96.5, height - Number(cell.slice(1)) + 0.5];
      const { x, y } = new DOMPoint(column * 100, row * 100).matrixTransform(board.getScreenCTM());
      return { x, y };
    }, cell);
  }

  async tapCell(cell) {
    await this.clickAt(await this.placeOfCell(cell));
  }

  /** Each cell in turn, confirmed where the page asks, and with the engine's reply. */
  async play(...cells) {
    for (const cell of cells) {
      await this.tapCell(cell);
      if (await this.placeOf('#confirm')) await this.click('#confirm');
      await this.rest();
    }
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async pressWithControl(key) {
    await this.page.keyboard.down('Control');
    await this.press(key);
    await this.page.keyboard.up('Control');
  }

  /** Through the clipboard, onto the page or into the field that has the focus. */
  async paste(text) {
    const restore = await this.page.evaluateHandle((text) => {
      const [focused, field] = [document.activeElement, document.createElement('textarea')];
      (document.querySelector('dialog[open]') ?? document.body).append(field);
      field.value = text;
      field.focus();
      field.select();
      return () => (field.remove(), focused.focus());
    }, text);
    await this.pressWithControl('c');
    await restore.evaluate((run) => run());
    await this.pressWithControl('v');
  }

  /** The Open dialog must be showing. */
  async chooseFile(name, content) {
    await writeFile(join(this.folder, name), content);
    await (await this.page.$('#record-file')).uploadFile(join(this.folder, name));
  }

  async openFile(name, content) {
    await this.click('[data-action=open]');
    await this.chooseFile(name, content);
    await this.seeCount('dialog[open]', 0);
    await this.rest();
  }

  async saved(format = 'sgf') {
    await this.click('[data-action=save]');
    await this.click(`[data-format=${format}]`);
    await this.seeCount('#download[href]', 1);
    const [text] = await this.each('#export-text', 'value');
    await this.click('#save-dialog .close');
    return text;
  }

  async sharedLink() {
    await this.page.evaluate(() => (document.getElementById('link').value = ''));
    await this.click('[data-action=share]');
    await this.see('#link', '#game=', 'value');
    await this.seeCount('#share-dialog[open], #toast.shown.news', 1);
    if (await this.placeOf('#share-dialog .close')) await this.click('#share-dialog .close');
    return (await this.each('#link', 'value'))[0];
  }

  /** The study as the page holds it, with its tree apart. */
  state() {
    return this.page.evaluate(async () => {
      const { session } = await import('./app.js');
      const { root, rules, ...fields } = session.study;
      const sorted = (_, value) =>
        value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
      return { ...fields, tree: JSON.stringify(root, sorted) };
    });
  }
}
