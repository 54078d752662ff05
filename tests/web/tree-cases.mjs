// Records, side lines and comments.

import assert from 'node:assert/strict';

import { MARKED_UP_GAME, MARKUP, RESIGNED_GAME, largeTree } from './samples.mjs';
import { STONES } from './visitor.mjs';

export const treeCases = {
  async 'keeps a side line, and comments, promotes and deletes it'(you) {
    await you.open();
    await you.openFile('game.sgf', RESIGNED_GAME);
    await you.see('#status', 'White wins');
    await you.press('ArrowLeft');
    await you.play('a1');
    await you.seeCount('#tree .node', 6);
    await you.click('#note');
    await you.page.keyboard.type('a shot');
    await you.press('Escape');
    assert.match(await you.saved(), /RE\[W\+R\].*\(;W\[ih\]\)\s*\(;W\[ao\]C\[a shot\]\)/s);
    assert.doesNotMatch(await you.saved('psq'), /Ann/);

    await you.click('#tree [data-spot="4 0"]');
    await you.seeStones('h8', 'i9', 'j8', 'i8');
    await you.press('ArrowDown');
    await you.seeAll('#note', ['a shot'], 'value');
    await you.click('#promote');
    const promoted = await you.saved();
    assert.match(promoted, /\(;W\[ao\]C\[a shot\]\)\s*\(;W\[ih\]\)/);
    assert.doesNotMatch(promoted, /RE\[/);
    await you.click('#delete');
    await you.seeAll('#tree', [true], 'hidden');
    await you.pressWithControl('z');
    assert.equal(await you.saved(), promoted);
  },

  async 'does not add moves to a game that was resigned'(you) {
    await you.open();
    await you.openFile('game.sgf', RESIGNED_GAME);
    await you.play('a1');
    assert.match(await you.saved(), /RE\[W\+R\].*\(;W\[ih\]\)\s*\(;W\[ih\];B\[ao\]\)/s);
    await you.click('#main-line');
    await you.seeCount(STONES, 3);
  },

  async 'shows names, comments and labels from a file as text'(you) {
    await you.open();
    await you.openFile('game.txt', Buffer.from(`\ufeff${MARKED_UP_GAME}`, 'utf16le'));
    await you.seeAll('.note title, .player, #comment', [MARKUP, MARKUP, 'Zoë', MARKUP]);
    await you.seeAll('#note', [MARKUP], 'value');
    assert.match(await you.saved(), /PW\[Zoë\]/);
    await you.click('[data-action=recent]');
    await you.see('.entry', MARKUP);
    await you.seeCount('img', 0);
  },

  async 'lists pasted games and their errors, and loses nothing to a bad one'(you) {
    await you.open('game=tictactoe&position=b2');
    await you.paste('not a game');
    await you.seeCount('#open-dialog[open] .notice:not(:empty)', 1);
    await you.seeStones('b2');
    await you.press('Escape', 'o');
    await you.paste('b2 a1\nb2 b2\na1 b2 c3');
    await you.click('#open-form .primary');
    await you.see('#open-form .notice', 'line 2: move 2: b2 is occupied');
    await you.click('#record-list button:last-child');
    await you.seeStones('a1', 'b2', 'c3');
  },

  async 'opens a pasted picture, and an answer in the game that it names'(you) {
    await you.open('game=connect4');
    await you.paste('X|O|_\n_|X|_\n_|_|_');
    await you.seeStones('a3', 'b3', 'b2');
    await you.paste('renju h8 i9');
    await you.see('#title', 'Renju');
    await you.paste('{"game": "caro", "fen": "15/15/15/15/15/15/15/7x7/15/15/15/15/15/15/15 o"}');
    await you.see('#title', 'Caro');
  },

  async 'draws only the part in view of a tree of 50,000 nodes, and keeps all of it'(you) {
    await you.open();
    await you.openFile('large.sgf', largeTree(50_000));
    await you.click('[data-mode=set-up]');
    await you.press('Home', 'ArrowRight', 'ArrowDown', 'ArrowDown');
    await you.reload();
    await you.seeStones('e15');
    await you.see('#tree .current', 'e15');
    await you.press('End');
    assert.ok((await you.each('#tree', 'clientHeight'))[0] < you.viewport.height);
    assert.ok((await you.each('#tree .node')).length < 500);
    await you.click('[data-action=recent]');
    await you.see('.entry', '49999 moves');
  },
};
