// A browser compiles each function, and draws each letter, when it is first needed. So the wait for the page's
// files is spent on a small match that nobody sees.

import { addFile } from "./files.js";
import { call } from "./module.js";
import match from "./rehearsal.json";

// Enough for the browser to optimise their reader, on another core, while this one goes on to draw.
const LATER_SAMPLES = 2000;
const DRAWN_AT_MS = 2500; // just after the death

export async function rehearse() {
    const path = "/.rehearsal.json";
    const at = [1, 3, 4].map((id) => [id, 5.25, 4.5, 0, 45.125]);
    const later = Array.from({ length: LATER_SAMPLES }, (_, step) => ({ t: 4 + step, type: "sample", at }));
    const text = JSON.stringify({ ...match, log: [...match.log, ...later] });
    addFile({ path, data: new TextEncoder().encode(text), modified: 0, isKept: true });
    await call("web_rehearse", path, DRAWN_AT_MS);
}
