// The files that formats/platform/web/files.c sees. A dropped file stays on the disk, and is read in pieces.

/** @import {FromWorker, PageFile} from "../messages.js" */
/** @import {Imports} from "./module.js" */
/** @typedef {PageFile & {identity: number}} Entry */
import { BlobReader } from "./blobs.js";
import { bytesAt, newText, textAt, waiting } from "./module.js";

const [MISSING, REGULAR, FOLDER] = [0, 1, 2];

/** @type {Map<string, Entry>} */
const files = new Map();
/** @type {Map<string, {identity: number, names: Set<string>}>} */
const folders = new Map();
/** @type {Map<number, BlobReader | Uint8Array>} */
const handles = new Map();
let lastNumber = 0;
folders.set("/", { identity: ++lastNumber, names: new Set() });

/** @param {string} path */
function absolute(path) {
    /** @type {string[]} */
    const parts = [];
    for (const part of path.split("/")) {
        if (part === "..") parts.pop();
        else if (part && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
}

/** @param {string} path */
function list(path) {
    const slash = path.lastIndexOf("/");
    const parent = path.slice(0, slash) || "/";
    if (!folders.has(parent)) {
        folders.set(parent, { identity: ++lastNumber, names: new Set() });
        list(parent);
    }
    folders.get(parent)?.names.add(path.slice(slash + 1));
}

/** @param {PageFile} file */
export function addFile(file) {
    const path = absolute(file.path);
    const entry = { ...file, identity: ++lastNumber };
    files.set(path, entry);
    if (!file.isKept) list(path);
    return entry;
}

/** @param {number} at @param {Entry | undefined} file @param {number} [folder] Its identity. */
function writeFacts(at, file, folder) {
    const size = file && (file.data instanceof Blob ? file.data.size : file.data.length);
    const facts = file
        ? [REGULAR, size ?? 0, file.modified, file.identity]
        : [folder ? FOLDER : MISSING, 0, 0, folder ?? 0];
    new Float64Array(bytesAt(0).buffer, at, 4).set(facts);
}

/** @param {Entry | undefined} file @param {number} factsAt */
function open(file, factsAt) {
    if (!file) return -1;
    writeFacts(factsAt, file);
    handles.set(++lastNumber, file.data instanceof Blob ? new BlobReader(file.data) : file.data);
    return lastNumber;
}

/** Files that were picked together have lost their folders. @param {string} path */
function findNearby(path) {
    const parts = path.split("/");
    const name = parts.pop();
    for (; parts.length > 0; parts.pop()) {
        const file = files.get(`${parts.join("/")}/${name}`);
        if (file && !file.isKept) return file;
    }
    return undefined;
}

/** @param {string} path @param {string} site */
async function fetchFile(path, site) {
    const url = new URL(path.split("/").map(encodeURIComponent).join("/"), site);
    const response = await fetch(url).catch(() => undefined);
    const data = response?.ok ? await response.blob().catch(() => undefined) : undefined;
    return data && addFile({ path, data, modified: 0 });
}

/** @param {string | undefined} site @param {(message: FromWorker) => void} post @returns {Imports} */
export const fileImports = (site, post) => ({
    file_facts(pathAt, factsAt) {
        const given = textAt(pathAt);
        const path = given && absolute(given);
        writeFacts(factsAt, files.get(path), folders.get(path)?.identity);
    },
    file_open: waiting((pathAt, factsAt) => {
        const path = absolute(textAt(pathAt));
        if (files.has(path) || path.startsWith("/.")) return open(files.get(path), factsAt);
        if (!site) return open(findNearby(path), factsAt);
        return fetchFile(path, site).then((file) => open(file, factsAt));
    }),
    file_read: waiting((handle, offset, at, size) => {
        /** @param {Uint8Array} bytes */
        const hand = (bytes) => {
            bytesAt(at).set(bytes.subarray(0, size));
            return Math.min(bytes.length, size);
        };
        const content = handles.get(handle);
        // A read fails if the file has changed or gone since it was chosen.
        try {
            const bytes = content instanceof BlobReader ? content.read(offset) : content?.subarray(offset);
            return bytes instanceof Promise ? bytes.then(hand, () => -1) : bytes ? hand(bytes) : -1;
        } catch {
            return -1;
        }
    }),
    file_close(handle) {
        const content = handles.get(handle);
        if (content instanceof BlobReader) content.close();
        handles.delete(handle);
    },
    file_store(pathAt, at, size) {
        const path = absolute(textAt(pathAt));
        const file = { path, data: bytesAt(at, size).slice(), modified: Date.now(), isKept: true };
        addFile(file);
        post({ kind: "stored", file });
    },
    folder_names(pathAt) {
        const folder = folders.get(absolute(textAt(pathAt)));
        return folder ? newText([...folder.names].map((name) => `${name}\0`).join("")) : 0;
    },
    absolute_path(pathAt, at, size) {
        const bytes = new TextEncoder().encode(`${absolute(textAt(pathAt))}\0`);
        bytesAt(at).set(bytes.length <= size ? bytes : [0]);
    },
});
