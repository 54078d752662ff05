// What the engine offers in Analyse.

import assert from 'node:assert/strict';

import { FOURS, MARKED_UP_GAME } from './samples.mjs';
import { STONES } from './visitor.mjs';

export const analysisCases = {
  async 'values every move, and steps through a proved win'(you) {
    await you.open('game=connect4&position=4455');
    await you.seeCount('#board .value', 7);
    await you.see('#board .value[data-cell=c1]', 'W3');
    await you.click('#step-through');
    await you.seeCount(STONES, 5);
    await you.press('End');
    await you.see('#status', 'Red wins');
  },

  async 'shows a win by fours on the board, and steps through it to the five'(you) {
    await you.open(`game=freestyle&position=${FOURS}`);
    await you.click('[data-tool=vct]');
    await you.see('#finding', 'Black wins by fours and threes.');
    await you.click('[data-tool=vcf]');
    await you.see('#finding', 'Black wins by fours.');
    await you.see('#board .number', '5');
    await you.click('#step-through');
    await you.seeCount(STONES, 11);
    await you.press('End');
    await you.seeCount('.winning-ring', 5);
    await you.press('Home');
    await you.click('[data-tool=vcf]');
    await you.see('#finding', 'Black has no win by fours.');
  },

  async 'shows the one defence to a threat'(you) {
    await you.open('game=tictactoe&position=a1+b2+a2');
    await you.click('[data-tool=defences]');
    await you.see('#finding', 'All moves lose but this one.');
    await you.seeAll('#board .value', ['a3'], 'data-cell');
  },

  async 'reviews a game, and shows the better move at a mistake'(you) {
    await you.open();
    await you.openFile('game.sgf', MARKED_UP_GAME);
    await you.see('.move.blunder', 'b3??');
    await you.click('.move.blunder');
    await you.see('#remark', '2. b3 is a blunder');
    const [better] = await you.each('#board .better', 'data-cell');
    assert.match(better, /^[ac][13]$/);
    await you.click('#better');
    await you.seeStones('b2', better);
    await you.seeAll('#tree', [false], 'hidden');
  },
};
