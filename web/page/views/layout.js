// Where the boxes of both diagrams stand. What joins them comes from the hardware.
//
// A test holds these tables to the design. A name that they lack gets a place in a row below.

/** @typedef {[x: number, y: number]} Point */

/** The centre of each state. @type {Record<string, Point | undefined>} */
export const STATE_PLACES = {
  Reset: [100, 62],
  AskSymbol: [260, 62],
  LoadSymbol: [420, 62],
  SymbolRelease: [580, 62],
  AskFirst: [740, 62],
  LoadFirst: [900, 62],
  FirstRelease: [900, 158],
  AskTime: [740, 158],
  MoreTime: [540, 118],
  LessTime: [540, 198],
  ArrowRelease: [340, 158],
  TimeRelease: [740, 214],
  Ready: [900, 214],
  StartRelease: [900, 296],
  NewGame: [900, 360],
  StartTurn: [735, 360],
  UserTurn: [578, 360],
  Refused: [660, 296],
  TimedOut: [499, 296],
  PlaceUser: [420, 360],
  MoveRelease: [260, 360],
  CheckUser: [100, 360],
  Decide: [260, 446],
  PlaceMachine: [420, 446],
  CheckMachine: [578, 446],
  UserWon: [100, 540],
  Drawn: [300, 540],
  MachineWon: [499, 540],
};

/** Each phase's panel, as left, top, right and bottom, and where its name starts.
 * @type {Record<string, number[] | undefined>} */
export const PHASE_PLACES = {
  "set-up": [22, 8, 978, 244, 36, 230],
  "new game": [822, 254, 978, 390, 825, 271],
  user: [22, 254, 812, 390, 36, 282],
  machine: [180, 416, 780, 476, 696, 466],
  result: [22, 510, 780, 570, 718, 530],
};

/** @type {Point[]} */
const TO_THE_START = [
  [989, 584],
  [989, 296],
];

/** The corners of each arrow that is not straight. @type {Record<string, Point[] | undefined>} */
export const STATE_ROUTES = {
  "NewGame Decide": [
    [900, 403],
    [260, 403],
  ],
  "CheckUser Decide": [[150, 446]],
  "CheckUser StartTurn": [
    [100, 266],
    [765, 266],
  ],
  "CheckUser Drawn": [
    [116, 498],
    [280, 498],
  ],
  "CheckUser MachineWon": [
    [132, 485],
    [470, 485],
  ],
  "CheckMachine StartTurn": [[680, 446]],
  "CheckMachine Drawn": [
    [578, 496],
    [320, 496],
  ],
  "CheckMachine MachineWon": [[610, 540]],
  "TimedOut UserWon": [
    [11, 296],
    [11, 540],
  ],
  "UserWon StartRelease": [[100, 584], ...TO_THE_START],
  "Drawn StartRelease": [[300, 584], ...TO_THE_START],
  "MachineWon StartRelease": [[499, 584], ...TO_THE_START],
};

/** The centre of each block and input port of the datapath. @type {Record<string, Point | undefined>} */
export const BLOCK_PLACES = {
  games_won: [95, 50],
  games_lost: [305, 50],
  mode_master: [200, 185],
  time_set: [570, 50],
  time_left: [905, 50],
  timer: [570, 150],
  timer_compare: [905, 150],
  user_colour: [500, 235],
  switches: [720, 235],
  who_starts: [905, 235],
  decision: [95, 385],
  symbol_registers: [500, 385],
  user_input_driver: [905, 385],
  enter: [905, 510],
  finished_checker: [500, 545],
};

/** Each bundle of wires: where its first label stands, how that is aligned, and its corners.
 * @type {Record<string, [label: Point, anchor: string, ...corners: Point[]] | undefined>} */
export const WIRE_ROUTES = {
  "games_won mode_master": [[132, 118], "end", [140, 125]],
  "mode_master games_won": [[132, 138], "end", [160, 125]],
  "games_lost mode_master": [[268, 118], "start", [260, 125]],
  "mode_master games_lost": [[268, 138], "start", [240, 125]],
  "mode_master decision": [[68, 270], "start", [60, 185]],
  "time_set time_left": [[738, 41], "middle"],
  "timer time_left": [[700, 133], "start"],
  "timer timer_compare": [[738, 168], "middle"],
  "time_left timer_compare": [[898, 109], "end"],
  "user_colour decision": [[300, 282], "middle", [470, 290], [130, 290]],
  "user_colour user_input_driver": [[640, 282], "middle", [530, 290], [860, 290]],
  "symbol_registers decision": [[298, 331], "middle", [298, 373]],
  "decision symbol_registers": [[298, 416], "middle", [298, 397]],
  "symbol_registers user_input_driver": [[702, 348], "middle", [702, 373]],
  "user_input_driver symbol_registers": [[702, 416], "middle", [702, 397]],
  "symbol_registers finished_checker": [[510, 452], "start"],
  "switches user_input_driver": [[0, 0], "start", [720, 272], [905, 272]],
};
