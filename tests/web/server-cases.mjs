// What needs the program itself: its server, its database and its report.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { KINROW, Server } from './hosts.mjs';
import { MARKED_UP_GAME, MARKUP } from './samples.mjs';
import { STONES } from './visitor.mjs';

export const serverCases = {
  async 'says that the server is down, and the engine moves once it is back'(_, { newTab }) {
    const server = await new Server('--game', 'tictactoe').start();
    const you = await newTab(server);
    await you.open();
    await you.see('#title', 'Tic-tac-toe');
    await server.stop();
    await you.click('[data-human=o]');
    await you.see('#banner', 'does not answer');
    await server.start();
    await you.seeCount(STONES, 1);
    await you.seeAll('#banner, #status', ['', 'Your move']);
  },

  async 'explores the openings of a database'({ folder }, { newTab }) {
    const database = join(folder, 'games.kdb');
    const input = '4455667\n4343434\n1212121\n';
    execFileSync(KINROW, ['db', 'import', '--db', database, '-'], { input });
    const you = await newTab(await new Server('--db', database).start());
    await you.open('game=connect4&mode=analyse');
    await you.click('[data-tool=games]');
    await you.see('#finding', '3 games');
    await you.see('#board .value[data-cell=d1]', '2');
    await you.click('#lines [data-line=d1]');
    await you.see('#finding', '2 games');
  },

  async 'writes a report that stands alone'(you) {
    const report = join(you.folder, 'report.html');
    execFileSync(KINROW, ['review', '--html', report], { input: MARKED_UP_GAME });
    await you.goTo(pathToFileURL(report).href);
    await you.seeAll('.player, #comment', [MARKUP, 'Zoë', MARKUP]);
    await you.seeCount('img', 0);
    await you.seeCount('#graph .spot.blunder', 1);
    await you.click('.move.blunder');
    await you.seeCount(STONES, 2);
  },
};
