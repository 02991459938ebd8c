// The files that `trailback share` has set into this page, as viewer/export/shared_page.c spells them.

import { unpack } from "./dom.js";

/**
 * @typedef {object} Manifest
 * @property {string} id
 * @property {boolean} browses
 * @property {string[]} options
 * @property {{name: string, modified: number, isMatch: boolean}[]} files
 */

/** @type {Manifest} */
export const manifest = JSON.parse(
    document.getElementById("manifest")?.textContent ??
        '{"id": "empty", "browses": false, "options": [], "files": []}',
);

const elements = document.querySelectorAll("script.file");

/** @param {number} index In the manifest's files. @param {(shareDone: number) => void} [tell] */
export const unpackFile = (index, tell) => unpack(elements[index].textContent ?? "", tell);
