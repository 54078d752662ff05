// The script of the file that `kinrow review --html` writes.

import { BoardView, sceneAt } from './board.js';
import { byId, html, typed, update } from './dom.js';
import { describeResult, moverAt, reviewedShares } from './model.js';
import { describeTurn, drawCourse, drawMoves, drawPlayers, drawStatus } from './panels.js';
import { lineRow, watchLines, watchStepping } from './panels.js';

/** @type {{number: number, board: import('./model.js').Board, review: {moves: import('./model.js').Reviews}}[]} */
const games = JSON.parse(byId('data').textContent ?? '');
const chooser = typed('chooser', HTMLSelectElement);
const reportBoard = new BoardView(typed('board', SVGSVGElement), null);
let shownPly = 0;

/**
 * @param {number} ply
 * @param {string[]} preview
 */
function showReport(ply, preview = []) {
  const { board, review } = games[chooser.selectedIndex];
  shownPly = Math.min(Math.max(ply, 0), board.moves.length);
  const next = review.moves[shownPly];
  const lines = !next ? [] : next.label === 'best' ? [next.value] : [next.best_value, next.value];
  reportBoard.draw({ ...sceneAt(board, shownPly), lines, preview, numbered: true });
  byId('title').textContent = board.rules.title;
  byId('next').hidden = !next;
  update(byId('lines'), lines.map(lineRow));
  byId('comment').textContent = board.comment;
  const isEnd = shownPly === board.moves.length;
  const ending = isEnd ? board.ending : 'ongoing';
  const [rules, toMove] = [board.rules, moverAt(board, shownPly)];
  const turn = describeTurn(rules, { ...board, ending }, isEnd ? board.result : 'ongoing', toMove);
  const listed = board.moves.map((text, at) => {
    return { text, number: at + 1, side: moverAt(board, at), review: review.moves[at] };
  });
  drawPlayers(rules, ending === 'ongoing' ? toMove : ending, board);
  drawStatus(turn, review.moves[shownPly - 1]);
  drawCourse(rules, shownPly, review.moves, reviewedShares(review.moves));
  drawMoves(listed, shownPly);
}

games.forEach(({ number, board: { x, o, rules, result } }) => {
  const players = `${x || rules.colours.x} – ${o || rules.colours.o}`;
  chooser.append(html('option', {}, `${number}. ${players}: ${describeResult(rules, result)}`));
});
chooser.hidden = games.length === 1;
chooser.addEventListener('change', () => showReport(Infinity));
watchStepping(() => shownPly, showReport);
watchLines((preview) => showReport(shownPly, preview));
byId('report').hidden = false;
showReport(Infinity);
