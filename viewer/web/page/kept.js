// What the viewer writes is kept in the browser: notes, zones and maps by page, and settings for all.

/** @import {PageFile} from "../messages.js" */

const PREFIX = "trailback:";

export class Kept {
    /** By path. @type {Map<string, {text: string, modified: number}>} */
    files = new Map();
    /** Paths that the browser would not keep, and that have not been downloaded since. @type {Set<string>} */
    atRisk = new Set();
    #id;

    /** @param {string} id The page's. @param {(file: PageFile) => void} takeFromOtherTab */
    constructor(id, takeFromOtherTab) {
        this.#id = id;
        try {
            for (const [key, value] of Object.entries(localStorage)) this.#take(key, value);
        } catch {
            // Storage is turned off, which is said when there is something to keep.
        }
        addEventListener("storage", ({ key, newValue }) => {
            const path = key && newValue ? this.#take(key, newValue) : undefined;
            if (path) takeFromOtherTab(this.file(path));
        });
    }

    /** @param {string} path */
    #key(path) {
        return `${PREFIX}${path.startsWith("/.settings/") ? "" : this.#id}${path}`;
    }

    /** @param {string} key @param {string} value */
    #take(key, value) {
        const path = key.slice(key.indexOf("/"));
        if (key !== this.#key(path)) return undefined;
        this.files.set(path, JSON.parse(value));
        return path;
    }

    /** @param {string} path @returns {PageFile} */
    file(path) {
        const { text = "", modified = 0 } = this.files.get(path) ?? {};
        return { path, data: new TextEncoder().encode(text), modified, isKept: true };
    }

    /** False if it will go with the page. @param {string} path @param {string} text */
    keep(path, text) {
        const entry = { text, modified: Date.now() };
        this.files.set(path, entry);
        try {
            localStorage.setItem(this.#key(path), JSON.stringify(entry));
            this.atRisk.delete(path);
        } catch {
            if (isUsersWork(path)) this.atRisk.add(path);
        }
        return !this.atRisk.has(path);
    }
}

/** @param {string} path */
export const isUsersWork = (path) => !path.startsWith("/.settings/") || path.endsWith(".zones.json");
