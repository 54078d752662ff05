// Records that several cases open.

export const MARKUP = '</script><img src=x onerror=window.ran=1>{{data}}';

/** The second move is a blunder. Every text in it is markup. */
export const MARKED_UP_GAME =
  `(;GM[4]SZ[3]PB[${MARKUP}]PW[Zoë]GC[${MARKUP}];B[bb];W[ba];B[ac];W[ca];B[aa];W[cc]` +
  `;B[ab]C[${MARKUP}]LB[bc:${MARKUP}])`;

export const RESIGNED_GAME = '(;GM[4]SZ[15]PB[Ann]PW[Ben]RE[W+R];B[hh];W[ig];B[jh];W[ih])';

/** Black wins by fours. */
export const FOURS = 'h8 g8 i8 a1 j8 a3 k9 k12 k10 a5';

/** An SGF tree of legal 15x15 moves with this many nodes. */
export function largeTree(size) {
  const letters = 'abcdefghijklmno';
  // Each depth has cells of its own, and each side has rows and columns that allow no five.
  const moveAt = (depth, choice) => {
    const at = (depth >> 1) * 3 + choice;
    const column = (at % 7) * 2 + (depth % 2);
    return `;${'BW'[depth % 2]}[${letters[column]}${letters[Math.floor(at / 7) * 2]}]`;
  };
  const grow = (depth, count) => {
    if (count === 0) return '';
    const forks = count < 12 ? 1 : 3;
    const lines = Array.from({ length: forks }, (_, choice) => {
      const share = Math.floor((count + forks - 1 - choice) / forks);
      return moveAt(depth, choice) + grow(depth + 1, share - 1);
    });
    return forks === 1 ? lines[0] : `(${lines.join(')(')})`;
  };
  return `(;GM[4]SZ[15]${grow(0, size - 1)})`;
}
