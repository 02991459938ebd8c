// What the page and its worker say to each other.

/** @typedef {[x: number, y: number, width: number, height: number]} Rect In CSS pixels. */
/** @typedef {{name: string, label: string, tip?: string, isOn: boolean, region: number, rect: Rect}} Control */
/** @typedef {{headline: string, score: string, about: string, table: string[][]}} Result */

/**
 * The viewer as it stands. The members about a match are there only while one is shown.
 * @typedef {object} Status
 * @property {boolean} isEmpty
 * @property {boolean} showsLibrary
 * @property {boolean} followsLink It has yet to get where the address leads.
 * @property {boolean} wantsToClose
 * @property {string} [work] The long work under way.
 * @property {Rect} [caret] While a field takes text.
 * @property {{text: string, isError: boolean}[]} notices
 * @property {{text: string}[]} hushed Notices that were not drawn, each told once.
 * @property {Control[]} controls
 * @property {string} [title]
 * @property {string} [file] The first that is open.
 * @property {number} [time]
 * @property {number} [duration]
 * @property {boolean} [isPlaying]
 * @property {boolean} [hasEnded]
 * @property {Record<string, string>} [address]
 * @property {Result} [result] Only when it has changed.
 */

/**
 * A file for the viewer. One that is kept, as from an earlier visit, is not listed in its folder.
 * @typedef {{path: string, data: Blob | Uint8Array<ArrayBuffer>, modified: number, isKept?: boolean}} PageFile
 */

/**
 * @typedef {object} Start
 * @property {"start"} kind
 * @property {OffscreenCanvas} canvas
 * @property {Uint8Array<ArrayBuffer>} module
 * @property {Uint8Array<ArrayBuffer>[]} fonts In the order of FontWeight.
 * @property {number[]} size As web_resize takes it.
 * @property {string[]} words The command line. Its files come later, with "open".
 * @property {string} [site] The address that files which the page lacks are fetched from.
 */

/** @typedef {number | boolean | string} Argument */

/**
 * @typedef {Start | {kind: "files" | "open", files: PageFile[]} |
 *     {kind: "call", name: string, with: Argument[]} | {kind: "seen", isSeen: boolean}} ToWorker
 */

/**
 * @typedef {{kind: "status", status: Status} | {kind: "stored", file: PageFile} |
 *     {kind: "download", name: string, blob: Blob} | {kind: "copy", text: string} | {kind: "copyLink"} |
 *     {kind: "fullscreen", isOn: boolean} | {kind: "menu" | "started"} |
 *     {kind: "refused" | "failed", message: string}} FromWorker
 */

export {};
