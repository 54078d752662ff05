// Playing, setting up, and choosing a game.

import assert from 'node:assert/strict';

import { STONES } from './visitor.mjs';

export const playCases = {
  async 'plays a game to its end, takes back and asks for a hint'(you) {
    await you.open('game=tictactoe&level=20');
    await you.play('a1', 'b1', 'a2');
    await you.see('#status', 'Kinrow wins');
    await you.seeAll('.winning-ring', ['a3', 'b2', 'c1'], 'data-cell');
    await you.click('#take-back');
    await you.seeCount(STONES, 4);
    await you.click('#hint');
    await you.see('#status', 'Hint: a3 (draw)');
    await you.play('a3');
    assert.match(await you.saved(), /PB\[You\].*\(;B\[aa\].*\(;B\[ab\];W\[aa\]\)/s);
  },

  async 'plays by keyboard, and fits the width of the screen'(you) {
    await you.open('game=connect4&side=both');
    await you.press(...'121212b', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'Enter');
    await you.see('#status', 'Red wins');
    assert.ok((await you.each('html', 'scrollWidth'))[0] <= you.viewport.width);
    await you.see('html', 'position=a1+b1+a2+b2+a3+b3+a4', 'baseURI');
  },

  async 'sets up Renju, marks the forbidden cell, and keeps the stones'(you) {
    await you.open('game=renju');
    await you.click('[data-mode=set-up]');
    await you.play('f8', 'g8', 'h9', 'h10');
    await you.reload();
    await you.seeStones('f8', 'g8', 'h9', 'h10');
    assert.match(await you.saved(), /AB\[fh\]\[gh\]\[hf\]\[hg\]/);
    assert.match(await you.sharedLink(), /position=.*5xx8/);
    await you.click('[data-mode=play]');
    await you.seeAll('#board .forbidden', ['h8'], 'data-cell');
    await you.play('h8');
    await you.see('#toast', 'h8 is forbidden');
  },

  async 'says why a set-up position cannot be played'(you) {
    await you.open('game=tictactoe&mode=set-up');
    await you.play('a1', 'a2', 'a3');
    await you.click('[data-brush=o]');
    await you.play('c1', 'c2', 'c3');
    await you.see('#fault', 'Both');
    await you.click('#undo');
    await you.seeAll('#fault', ['']);
  },

  async 'passes in Renju alone'(you) {
    await you.open('game=renju&mode=play&side=both&position=h8');
    await you.click('#pass');
    await you.rest();
    await you.click('#pass');
    await you.see('#status', 'Draw');
    await you.seeStones('h8');
    await you.open('game=freestyle&side=both');
    await you.see('#title', 'Freestyle');
    await you.seeAll('#pass', [true], 'hidden');
  },

  async 'chooses any game'(you) {
    await you.open('side=both');
    await you.click('[data-action=game]');
    await you.click('#game-mnk');
    await you.click('#game-form .primary');
    await you.see('#title', 'm,n,k 7x7, 4 in a row');
    await you.seeCount('#board .tile', 49);
  },

  async 'follows an opening rule, with the engine taking its steps'(you) {
    await you.open('game=renju&side=both');
    await you.click('[data-action=game]');
    await you.page.select('#rule', 'rif');
    await you.click('#game-form .primary');
    await you.seeAll('#board .zone', ['h8'], 'data-cell');
    await you.play('a1');
    await you.seeCount('#toast.failure', 1);
    await you.play('h8', 'h9', 'i9');
    await you.click('[data-word=swap]');
    await you.rest();
    await you.play('g7', 'i7');
    await you.seeAll('#board .offer', ['i7'], 'data-cell');
    await you.play('j8');
    // Without a wait: the page is busy until the offer is ruled on, as that moves the buttons.
    assert.deepEqual(await you.each('#board .offer', 'data-cell'), ['i7', 'j8']);
    await you.click('[data-human=x]');
    await you.seeCount(STONES, 6);
    await you.see('#status', 'Your move');
    assert.match(await you.saved(), /OR\[rif\]/);
  },
};
