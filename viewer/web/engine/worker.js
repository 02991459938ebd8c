// Runs the viewer off the page's own thread, so that nothing it does can freeze the page.

/** @import {FromWorker, Start, ToWorker} from "../messages.js" */
/** @import {Imports} from "./module.js" */
import { addFile, fileImports } from "./files.js";
import { letterImports } from "./letters.js";
import { bytesAt, call, load, textAt } from "./module.js";
import { loadFonts, pictureImports } from "./pictures.js";
import { rehearse } from "./rehearsal.js";

// While the picture moves. At rest, the page hears of every change.
const STATUS_EVERY_MS = 250;
const FRAME_MS = 16;

/** @type {OffscreenCanvasRenderingContext2D | null} */
let screen = null;
let screenSize = [1, 1];
let queue = Promise.resolve();
let hasFailed = false;
let isSeen = true;
let tickedAt = 0;
let toldAt = 0;
let lastStatus = "";
let isMoving = false;
let hasJobs = false;
let hasHadInput = false;
let isScheduled = false;
let sleep = 0;

/** @param {FromWorker} message */
const post = (message) => postMessage(message);

/** The module takes one call at a time, and none after it has failed. @param {() => Promise<unknown>} work */
function inTurn(work) {
    queue = queue
        .then(async () => void (hasFailed || (await work())))
        .catch((/** @type {unknown} */ error) => {
            hasFailed = true;
            post({ kind: "failed", message: error instanceof Error ? error.message : String(error) });
        });
}

/** @type {Imports} */
const pageImports = {
    seconds: () => performance.now() / 1000,
    zone_ms: (moment) => -60000 * new Date(moment).getTimezoneOffset(),
    copy_text: (at) => post({ kind: "copy", text: textAt(at) }),
    copy_link() {
        inTurn(async () => {
            await tellStatus();
            post({ kind: "copyLink" });
        });
    },
    set_fullscreen: (isOn) => post({ kind: "fullscreen", isOn: Boolean(isOn) }),
    show_menu: () => post({ kind: "menu" }),
};

async function showPicture() {
    const at = await call("web_take_picture");
    const [width, height] = screenSize;
    if (!at || !screen) return;
    if (screen.canvas.width !== width || screen.canvas.height !== height)
        Object.assign(screen.canvas, { width, height });
    screen.putImageData(
        new ImageData(new Uint8ClampedArray(bytesAt(0).buffer, at, width * height * 4), width),
        0,
        0,
    );
}

async function tellStatus() {
    const at = await call("web_status");
    if (!at) throw new Error("out of memory");
    const status = textAt(at);
    if (status !== lastStatus) post({ kind: "status", status: JSON.parse(status) });
    lastStatus = status;
    toldAt = performance.now();
}

// Unlike a timer, it is not slowed in a hidden tab.
const atOnce = new MessageChannel();
atOnce.port1.onmessage = () => inTurn(frame);

/** @param {number} idleSeconds As web_frame returns. */
function schedule(idleSeconds) {
    clearTimeout(sleep);
    if (isScheduled || (!isSeen && idleSeconds >= 0)) return;
    isScheduled = idleSeconds <= 0;
    if (idleSeconds < 0) atOnce.port2.postMessage(null);
    else if (idleSeconds === 0) requestAnimationFrame(() => inTurn(frame));
    else sleep = setTimeout(() => inTurn(frame), idleSeconds * 1000);
}

async function frame() {
    const now = performance.now();
    isScheduled = false;
    const idleSeconds = await call("web_frame", isSeen ? (now - tickedAt) / 1000 : 0, isSeen);
    tickedAt = now;
    await showPicture();
    const hasTurned = hasJobs !== idleSeconds < 0;
    hasJobs = idleSeconds < 0;
    isMoving = idleSeconds <= 0;
    if (hasHadInput || hasTurned || !isMoving || now - toldAt > STATUS_EVERY_MS) await tellStatus();
    hasHadInput = false;
    schedule(idleSeconds);
}

/** @param {Start} message */
async function start({ canvas, module, fonts, size, words, site }) {
    const imports = { ...fileImports(site, post), ...pictureImports(post), ...letterImports, ...pageImports };
    screen = canvas.getContext("2d", { alpha: false });
    await Promise.all([load(module, imports), loadFonts(fonts)]);
    const error = await call("web_main", words.map((word) => `${word}\0`).join(""));
    if (error) throw new Error(textAt(error));
    post({ kind: "started" });
    await call("web_resize", ...size);
    await rehearse();
}

/** @param {ToWorker} message */
async function take(message) {
    if (message.kind === "files" || message.kind === "open") message.files.forEach(addFile);
    if (message.kind === "start") await start(message);
    // Not a "call", whose frame could come ahead of the size and the address.
    if (message.kind === "open") await call("web_open");
    if (message.kind === "seen") isSeen = message.isSeen;
    // Time that passed at rest or unseen must not be played.
    if (!isMoving || message.kind === "seen") tickedAt = performance.now();
    if (message.kind === "call" && message.name === "web_resize") screenSize = message.with.map(Number);
    const began = performance.now();
    if (message.kind === "call") await call(message.name, ...message.with);
    hasHadInput = true;
    // Inputs wait for the display's next frame, to be drawn together. One that took long has missed it already.
    if (message.kind === "call" || message.kind === "seen")
        schedule(performance.now() - began > FRAME_MS ? -1 : 0);
}

onmessage = (/** @type {MessageEvent<ToWorker>} */ event) => inTurn(() => take(event.data));
