// What the referee sends, as in threeman/views/pad.py and stats.py, and what it takes, as in threeman/web/taps.py.
// Only the type checker reads this file.

/**
 * @typedef {{ intent: string, [field: string]: unknown }} Command
 * @typedef {[player: string, face: number | null][]} SingleDice
 * @typedef {Node | string | number | false | null | undefined} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | (() => unknown)>} Attributes
 */

/**
 * @typedef {object} Pad
 * @property {"lobby" | "playing" | "over"} phase
 * @property {number} step
 * @property {string} moved_by
 * @property {Place[]} places
 * @property {boolean} clockwise
 * @property {[number, number] | null} dice
 * @property {number} throw
 * @property {boolean} tumbling
 * @property {Occasion | null} occasion
 * @property {number} occasions
 * @property {string} nearly_heard
 * @property {string} said
 * @property {Exchange[]} calls
 * @property {string} prompt
 * @property {string} asks
 * @property {string} hint
 * @property {boolean} wants_dice
 * @property {Button[]} answers
 * @property {Picking | null} picking
 * @property {SingleDice} one_die
 * @property {string} undoes
 * @property {PastRoll[]} rolls
 * @property {boolean} wants_rule
 * @property {string} rule_set
 * @property {string[]} rules
 * @property {Button[]} regulars
 * @property {Button[]} basics
 * @property {Menu[]} settings
 * @property {string} table
 * @property {Button[]} tables
 * @property {string} unit
 * @property {string} finish_line
 * @property {Score} score
 * @property {Score | null} last_game
 * @property {MicrophoneState | null} microphone
 * @property {string} notice
 */

/**
 * @typedef {object} Place
 * @property {string} player
 * @property {number} colour
 * @property {number} drinks
 * @property {string[]} hats
 * @property {string[]} tags
 * @property {boolean} rolling
 * @property {boolean} chose_water
 * @property {string} due
 * @property {number} drinks_now
 * @property {number} dealt
 * @property {string} cue
 */

/**
 * @typedef {{ label: string, command: Command | null, on: boolean | null, note: string }} Button
 * @typedef {{ title: string, buttons: Button[], lines: string[] }} Menu
 * @typedef {{ players: string[], deals: boolean }} Picking
 * @typedef {{ by: string[], numbers: number[], singly: boolean, repair: Command }} PastRoll
 * @typedef {{ kind: "hat" | "social" | "back_at_you" | "finish", words: string }} Occasion
 * @typedef {{ heard: string, said: string, how: string }} Exchange
 * @typedef {{ player: string, colour: number, totals: number[], gone: boolean, points: number }} Standing
 * @typedef {{ rolls: number[], standings: Standing[], awards: [string, string[], string][], unit: string }} Score
 * @typedef {{ level: number, listening: boolean, phones: string[] }} MicrophoneState
 */

/**
 * @typedef {{ games: number, wins: number, streak: number, best_streak: number, hat_rolls: number, passes: Record<string, number> }} PlayerRecord
 * @typedef {{ faces: number[], verdict: string }} DiceSeen
 * @typedef {{ started: string, winners: string[] }} PastGame
 * @typedef {{ games: number, rolls: number, players: Record<string, PlayerRecord>, dice: DiceSeen, latest: PastGame[] }} Stats
 */

/**
 * @typedef {{ step: number, seen: number }} Answering
 * @typedef {Answering & { id: string, phone: string, words: string, command: Command, seat?: string, corrects?: boolean }} Sent
 * @typedef {{ url: string, secure_url: string | null, shared: boolean, may_change: boolean }} Link
 */
