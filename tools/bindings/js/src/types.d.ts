/** Starts an engine in a worker of its own. */
export function createEngine(options?: EngineOptions): Promise<Engine>;

export interface EngineOptions {
  /** Megabytes for the search's tables; 64 by default. */
  hash?: number;
  /** Leaves the Connect Four opening book unused. */
  'no-book'?: boolean;
}

/**
 * Answers its requests one at a time, in order. Bad input rejects with an Error that names the
 * cause, and leaves the engine usable.
 */
export interface Engine {
  /** Who has won. */
  status(request?: Subject & Control): Promise<Status>;
  /** The status, with the moves played and the legal moves. */
  state(request?: Subject & Control): Promise<State>;
  /** What is needed to draw a game at any of its moves. */
  board(request?: Subject & Control): Promise<Board>;
  /** The game written as a record. */
  convert(request: ConvertRequest): Promise<GameRecord & { text: string }>;
  /** The games of a record file. Bytes may be in any encoding. */
  records(
    file: string | ArrayBuffer | ArrayBufferView,
    request?: RecordsRequest,
  ): Promise<RecordList>;
  /** A tree as a file, by default SGF. A binary format comes as `hex`. */
  writeTree(
    tree: Tree,
    request?: { to?: string } & Control,
  ): Promise<GameRecord & { text?: string; hex?: string }>;
  /** An opening under an opening rule, and its next step. */
  opening(request: OpeningRequest): Promise<Opening>;
  /** The engine takes the next step. */
  openingStep(
    request: OpeningRequest & Limits & { seed?: number | bigint },
  ): Promise<Opening & { action: string }>;
  /** The best move. */
  best(request?: BestRequest): Promise<Search>;
  /** The proved value. Without a limit it searches until it has one. */
  solve(request?: SolveRequest): Promise<Search>;
  /** A value for every move, or for the best `lines`. */
  analyse(request?: AnalyseRequest): Promise<Search>;
  /** Marks a game's mistakes. The limits are for each move, and progress runs from the last back. */
  review(request: ReviewRequest): Promise<Review>;
  /** A fixed workload. */
  bench(request?: Control<Speed & { family: string }>): Promise<Bench>;
  /** Forgets the earlier searches. */
  clear(): Promise<void>;
  /** Ends the searches asked for so far. Each resolves with what it has found. */
  stop(): void;
  /** Ends the worker and frees its memory. Unanswered and later requests reject. */
  close(): Promise<void>;
}

export interface Control<Progress = unknown> {
  /** Aborting ends the request, which rejects with the signal's reason. */
  signal?: AbortSignal;
  /** If it throws, the request ends and rejects with what it threw. */
  onProgress?: (progress: Progress) => void;
}

/** Any text that the command line reads, a list of moves, or a board of numbers, top row first. */
export type Position =
  | string
  | readonly string[]
  | readonly number[]
  | readonly (readonly number[])[]
  | { board: readonly number[]; mark?: number };

export interface Subject {
  /** Such as "renju", "connect4:8x7" or "mnk:7x7:5". Without it, the position picks the game. */
  game?: string;
  position?: Position;
  /** Whether the position counts columns from 0. */
  'zero-based'?: boolean;
}

export interface Limits {
  /** In whole milliseconds. */
  movetime?: number;
  nodes?: number | bigint;
  depth?: number;
}

export interface Header {
  /** The first player's name. */
  x: string;
  o: string;
  result: Result;
  comment: string;
}

export interface AnalyseRequest extends Subject, Limits, Control<Search> {
  /** How many of the best moves get a value. */
  lines?: number;
  /** Values every move, and lists first those that are not proved to lose. */
  defences?: boolean;
}

export interface BestRequest extends Omit<AnalyseRequest, 'defences'> {
  /** From 0 to 20, which is full strength. */
  level?: number;
  /** Picks the mistakes of a lower level. */
  seed?: number | bigint;
}

export interface SolveRequest extends Subject, Limits, Control<Search> {
  /** Proves the outcome without its distance. */
  weak?: boolean;
  /** Looks only for a win by fours, or by fours and threes. */
  only?: 'vcf' | 'vct';
  'no-shortcuts'?: boolean;
}

export interface ReviewRequest extends Subject, Limits, Partial<Header>, Control<MoveReview> {
  /** Also gives the annotated game. */
  sgf?: boolean;
}

export interface ConvertRequest extends Subject, Partial<Header>, Control {
  /** A format of `kinrow convert`, such as "sgf" or "svg". */
  to?: string;
}

export interface RecordsRequest extends Control {
  game?: string;
  /** Such as "GBK" or "windows-1251". */
  encoding?: string;
  pairs?: 'offsets' | 'cells';
  'zero-based'?: boolean;
  variations?: boolean;
  /** A Gomocup file's name tells the winner. */
  'file-name'?: string;
  /** The most games to list. */
  limit?: number;
  /** Gives each game's tree too. */
  trees?: boolean;
  /** A tree with more nodes is refused. */
  'max-nodes'?: number;
}

export interface OpeningRequest extends Control {
  /** Such as "swap2" or "soosyrv8". */
  'opening-rule': string;
  /** Words such as "h8 h9 i9 swap g7 count=2 stay offer=i7,j8 i7". */
  steps?: string;
  game?: string;
}

export interface Opening extends Status {
  rule: string;
  steps: string;
  moves: string[];
  offers: string[];
  /** For each swap, the stones that lay on the board. */
  swaps: number[];
  /** The colour that the player who began now holds. */
  opener: Side;
  /** Null once the opening is done. */
  step: {
    kind: 'stone' | 'swap' | 'count' | 'offer' | 'pick';
    holder: Side;
    by_opener: boolean;
    text: string;
    /** The cells, or else the words, that it allows. */
    cells: string[];
    words: string[];
    /** How many cells to offer. */
    count: number | null;
  } | null;
}

/** The root comes first, and a first child continues the main line. */
export interface Tree {
  game: string;
  library?: boolean;
  nodes: TreeNode[];
}

export interface TreeNode {
  /** The index of an earlier node; null for the root. */
  parent: number | null;
  move?: string;
  side?: Side;
  comment?: string;
  /** These two are by cell. */
  labels?: Record<string, string>;
  marks?: Record<string, 'triangle' | 'square' | 'circle' | 'cross'>;
  offers?: string[];
  swap?: boolean;
  /** Every other property, under its SGF name. */
  tags?: [string, string][];
  illegal?: boolean;
}

export type Side = 'x' | 'o';
export type Result = Side | 'draw' | 'ongoing';
/** What is proved for the side to move. It is never an estimate. */
export type Verdict = 'win' | 'loss' | 'draw' | 'unknown';
export type Label = 'best' | 'good' | 'inaccuracy' | 'mistake' | 'blunder';

export interface Status {
  result: Result;
  to_move: Side;
  /** The cells of the winning line. */
  line: string[];
  fen: string;
  game: string;
  /** The name of a Renju opening, such as "Kagetsu (D4)". */
  opening?: string;
}

export interface State extends Status {
  start: string;
  moves: string[];
  legal_moves: string[];
  forbidden: string[];
  width: number;
  height: number;
  gravity: boolean;
}

export interface Value {
  /** Null in a finished game. */
  move: string | null;
  verdict: Verdict;
  /** The exact distance to the end, if it is proved. */
  plies: number | null;
  /** These two are null for a move that no search has rated. */
  score: number | null;
  win_probability: number | null;
  pv: string[];
}

export interface Line extends Value {
  move: string;
  /** The value in words, and abbreviated. */
  text: string;
  short: string;
}

export interface Search extends Value {
  depth: number;
  nodes: number;
  time_ms: number;
  game: string;
  fen: string;
  result: Result;
  /** Best first. Twins are the moves that are this one mirrored or rotated. */
  moves: (Line & { twins: string[] })[];
  /** After a solve with `only`: whether it is shown that there is no such win. */
  exhausted?: boolean;
  /** After a solve with `only`: whether it is shown that no such win is shorter. */
  shortest?: boolean;
}

/** Its position is `${start} moves ${moves.join(' ')}`. */
export interface GameRecord extends Header {
  game: string;
  start: string;
  moves: string[];
}

export interface RecordList {
  total: number;
  games: (GameRecord & { tree?: Tree })[];
  errors: string[];
  warnings: string[];
}

export interface Board extends GameRecord {
  rules: {
    name: string;
    title: string;
    look: 'marks' | 'discs' | 'stones';
    width: number;
    height: number;
    k: number;
    solvable: boolean;
    colours: Record<Side, string>;
  };
  set_up: Record<string, Side>;
  first: Side;
  /** At the start, and after each move. */
  forbidden: string[][];
  ending: Result;
  line: string[];
}

export interface MoveReview {
  number: number;
  side: Side;
  move: string;
  best: string;
  label: Label;
  cost: number;
  missed_win: boolean;
  value: Line;
  best_value: Line;
}

export interface Review extends Omit<GameRecord, 'moves'> {
  moves: MoveReview[];
  sgf?: string;
  summary: Record<Side, Record<Label | 'missed_wins' | 'average_cost', number>>;
}

export interface Speed {
  nodes: number;
  time_ms: number;
  nodes_per_second: number;
}

export interface Bench extends Speed {
  /** Null if it was stopped. */
  signature: number | null;
  families: (Speed & { family: string })[];
}
