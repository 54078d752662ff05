// Things that once went wrong. Losing the server is among the server's own cases.

import assert from 'node:assert/strict';

import { RESIGNED_GAME } from './samples.mjs';
import { STONES } from './visitor.mjs';

export const faultCases = {
  async 'says that nobody can win five in a row on 3x3'(you) {
    await you.open('game=tictactoe');
    await you.click('[data-action=game]');
    await you.page.$eval('#k', (field) => (field.value = 5));
    await you.click('#game-form .primary');
    await you.see('#game-form .notice', 'Nobody can win');
    assert.equal((await you.state()).game, 'tictactoe');
    await you.press('Escape');
    await you.open('game=mnk:3x3:5');
    await you.see('#fault', 'Nobody can win');
  },

  async 'closes a dialog on a tap outside it, and does no more'(you) {
    await you.open('game=tictactoe&side=both');
    await you.click('[data-action=recent]');
    await you.seeCount('dialog[open]', 1);
    await you.tapCell('a3');
    await you.seeCount('dialog[open]', 0);
    await you.play('b2');
    await you.seeStones('b2');
  },

  async 'lets a result stand when the colour is switched'(you) {
    await you.open('game=tictactoe&mode=play&level=20&position=a1+b2+b1+c1');
    await you.play('a2');
    await you.click('[data-human=o]');
    await you.seeCount('[data-human=o][aria-pressed=true]', 1);
    await you.seeAll('#status, .player', ['You', 'Kinrow', 'Kinrow wins']);
  },

  async 'gives you your own side when you go from Analyse back to Play'(you) {
    await you.open('game=tictactoe&side=o');
    await you.play((await you.each(STONES, 'data-cell')).includes('b2') ? 'a1' : 'b2');
    await you.click('[data-mode=analyse]');
    await you.press('ArrowLeft');
    await you.click('[data-mode=play]');
    await you.seeAll('#status, .player', ['Kinrow', 'You', 'Kinrow to move']);
    await you.click('#release');
    await you.see('#status', 'Your move');
    await you.seeCount(STONES, 3);
  },

  async 'has the engine play in a new game after a review'(you) {
    await you.open('game=tictactoe&mode=play&position=a1+b1+a2+b2+a3');
    await you.click('#after-game');
    await you.see('#remark', 'a3');
    await you.click('[data-action=game]');
    await you.click('#game-form .primary');
    await you.seeStones();
    await you.play('b2');
    await you.seeCount(STONES, 2);
  },

  async 'has a finger aim at a small cell and then confirm, and a mouse just click'(you) {
    await you.open('game=freestyle&side=both');
    if (you.viewport.hasTouch) {
      await you.tapCell('g7');
      await you.tapCell('h8');
      await you.see('#confirm', 'h8');
      await you.click('[data-action=cancel]');
      await you.tapCell('h8');
      await you.seeCount('#board .sights', 1);
      await you.seeStones();
    }
    await you.tapCell('h8');
    await you.seeStones('h8');
    await you.seeAll('#aim', [true], 'hidden');
  },

  async 'stays in Renju when moves are pasted, and leaves it for another game’s'(you) {
    await you.open('game=renju');
    await you.paste('h8 i9 j10');
    await you.seeStones('h8', 'i9', 'j10');
    await you.see('#title', 'Renju');
    await you.paste('4453');
    await you.see('#title', 'Connect Four');
  },

  async 'counts pasted columns as shown, after a file that counted from 0'(you) {
    await you.open('game=connect4');
    await you.click('[data-action=open]');
    await you.click('#zero-based');
    await you.chooseFile('columns.txt', '112');
    await you.seeStones('b1', 'b2', 'c1');
    await you.seeCount('dialog[open]', 0);
    await you.paste('112');
    await you.seeStones('a1', 'a2', 'b1');
  },

  async 'opens its own Share link when that is pasted, with the side lines'(you) {
    await you.open();
    await you.openFile('game.sgf', RESIGNED_GAME);
    await you.press('ArrowLeft');
    await you.play('a1');
    const [link, before] = [await you.sharedLink(), await you.state()];
    await you.paste(`${you.url}#game=connect4&mode=analyse&position=d1`);
    await you.seeStones('d1');
    await you.paste(link);
    await you.seeCount(STONES, 4);
    assert.deepEqual({ ...(await you.state()), id: before.id }, before);
    await you.paste(link.slice(0, -20));
    await you.see('#toast', 'Only one line of this link opens');
  },
};
