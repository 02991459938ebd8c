// Encodings and Unicode, whose tables the browser has already.

import { bytesAt, textAt } from "./module.js";

/** @type {Map<number, TextDecoder>} */
const decoders = new Map();
let lastHandle = 0;

const letter = String.fromCodePoint;

/** @param {string} text @returns {number} Its code point, or 0 unless it is one character. */
const single = (text) => ([...text].length === 1 ? (text.codePointAt(0) ?? 0) : 0);

/** @type {import("./module.js").Imports} */
export const letterImports = {
    fold_letter: (code) => single(letter(single(letter(code).toUpperCase()) || code).toLowerCase()) || code,
    compose: (code, accent) => single(letter(code, accent).normalize()),
    decoder_open(nameAt) {
        try {
            decoders.set(++lastHandle, new TextDecoder(textAt(nameAt), { ignoreBOM: true }));
            return lastHandle;
        } catch {
            return 0;
        }
    },
    decoder_run(handle, bytes, count, isLast, at, size) {
        const text = decoders.get(handle)?.decode(bytesAt(bytes, count), { stream: !isLast }) ?? "";
        return new TextEncoder().encodeInto(text, bytesAt(at, size)).written;
    },
    decoder_close: (handle) => void decoders.delete(handle),
};
