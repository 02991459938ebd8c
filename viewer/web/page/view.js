// One viewer in a page: its canvas, its worker, and the events between them.

/** @import {Argument, FromWorker, PageFile, Rect, Status, ToWorker} from "../messages.js" */
import icons from "built/icons.woff2";
import regular from "built/regular.woff2";
import semibold from "built/semibold.woff2";
import module from "built/viewer.wasm.gz";
import workerCode from "built/worker.txt";
import { Buttons, resultAsText } from "./access.js";
import { decode, download, make, place, unpack } from "./dom.js";
import { listenToKeys, listenToPointers } from "./input.js";

// As WebSetting in viewer/web/web_host.h.
export const [PLAYER_VIEW, REDUCED_MOTION, MENU, CLOSE, FULLSCREEN, QUIET] = [1, 2, 4, 8, 16, 32];
const COMMAND_KEY = 64;
export const MOST_FILE_BYTES = 2 ** 30;
export const TOO_LARGE = "it is past the limit of 1 GiB in a browser; the desktop viewer opens it";
const MOST_PIXELS_A_SIDE = 8192;

/** @param {PageFile[]} files */
const buffersOf = (files) => files.flatMap(({ data }) => (data instanceof Blob ? [] : [data.buffer]));

/**
 * @typedef {object} Owner
 * @property {(width: number, height: number) => number} settings
 * @property {(message: FromWorker) => void} hear
 * @property {boolean} fillsPage Else the wheel scrolls its site until the viewer has the focus.
 */

export class View {
    #canvas = make("canvas", { ariaHidden: "true" });
    #field = make("input", { className: "field", ariaLabel: "Text", autocomplete: "off", tabIndex: -1 });
    #buttons = new Buttons();
    #result = make("section", { className: "unseen", ariaLabel: "Result" });
    #news = make("div", { className: "unseen", role: "status" });
    #message = make("p", { className: "message", role: "alert" }, "Loading…");
    stage = make(
        "div",
        { className: "stage", tabIndex: 0, role: "application", ariaLabel: "Match replay" },
        this.#canvas,
        this.#buttons.element,
        this.#field,
    );
    element = make("div", { className: "view" }, this.stage, this.#message, this.#news, this.#result);
    #owner;
    /** @type {Worker | undefined} */
    #worker;
    /** Until the first files are opened. @type {ToWorker[] | undefined} */
    #held = [];
    #stopping = new AbortController();
    #isInSight = true;
    #hasFailed = false;

    /** @param {Owner} owner */
    constructor(owner) {
        this.#owner = owner;
        listenToPointers(
            this.#canvas,
            this.call,
            () => owner.fillsPage || this.stage.matches(":focus-within"),
        );
        listenToKeys(this.stage, this.#field, this.call, this.#stopping.signal);
        // Else a click would take the focus from the field, and with it what an input method is composing.
        this.#canvas.onmousedown = (event) => this.#field.matches(":focus") && event.preventDefault();
    }

    /**
     * Call `open` next. The viewer rehearses until then, and has no more need of the page's thread.
     * @param {string[]} words The command line.
     * @param {{settings?: PageFile[], site?: string}} more
     */
    async start(words, { settings = [], site }) {
        if (!("transferControlToOffscreen" in this.#canvas) || !("DecompressionStream" in window)) {
            return this.fail(
                "This browser is too old. Trailback needs Chrome 100, Firefox 114 or Safari 17.",
            );
        }
        const worker = new Worker(URL.createObjectURL(new Blob([workerCode], { type: "text/javascript" })));
        worker.onmessage = (/** @type {MessageEvent<FromWorker>} */ event) => this.#hear(event.data);
        worker.onerror = () => this.fail("The viewer could not start: this site does not allow its worker.");
        this.#worker = worker;
        const code = await unpack(module);
        const canvas = this.#canvas.transferControlToOffscreen();
        const fonts = [regular, semibold, icons].map(decode);
        const size = this.#measure();
        this.#send({ kind: "files", files: settings });
        this.#send({ kind: "start", canvas, module: code, fonts, size, words, site }, canvas, code.buffer);
        return new Promise((done) => worker.addEventListener("message", done, { once: true }));
    }

    /** @param {PageFile[]} files Those that the command line names. */
    open(files) {
        if (this.#hasFailed || this.#stopping.signal.aborted) return;
        const held = this.#held ?? [];
        this.#held = undefined;
        this.#send({ kind: "open", files }, ...buffersOf(files));
        this.#watch();
        held.forEach((message) => this.#send(message));
    }

    stop() {
        this.#stopping.abort();
        this.#worker?.terminate();
        this.element.remove();
    }

    /** @param {string} name @param {Argument[]} values */
    call = (name, ...values) => this.#post({ kind: "call", name, with: values });

    /** @param {PageFile[]} files */
    addFiles(files) {
        this.#post({ kind: "files", files }, ...buffersOf(files));
    }

    /** In place of the picture. The first failure stays. @param {string} message */
    say(message) {
        if (this.#hasFailed || this.#message.textContent === message) return;
        Object.assign(this.#message, { textContent: message, hidden: false });
    }

    /** @param {string} message */
    fail(message) {
        this.say(message);
        this.#hasFailed = true;
        this.#owner.hear({ kind: "failed", message });
    }

    /** Call it too when the owner's settings change. */
    resize = () => {
        if (!this.#held) this.call("web_resize", ...this.#measure());
    };

    #measure() {
        const { width, height } = this.#canvas.getBoundingClientRect();
        const ratio = Math.min(devicePixelRatio, MOST_PIXELS_A_SIDE / Math.max(width, height, 1));
        const settings =
            this.#owner.settings(width, height) |
            (navigator.userAgent.includes("Mac OS") ? COMMAND_KEY : 0) |
            (matchMedia("(prefers-reduced-motion: reduce)").matches ? REDUCED_MOTION : 0) |
            (document.fullscreenElement ? FULLSCREEN : 0);
        const pixels = [width, height].map((side) => Math.max(Math.round(side * ratio), 1));
        return [...pixels, ratio, settings];
    }

    /** @param {ToWorker} message @param {Transferable[]} moved */
    #send(message, ...moved) {
        this.#worker?.postMessage(message, moved);
    }

    /** @param {ToWorker} message @param {Transferable[]} moved */
    #post(message, ...moved) {
        if (this.#held) this.#held.push(message);
        else this.#send(message, ...moved);
    }

    #watch() {
        const options = { signal: this.#stopping.signal };
        const tellSeen = () => this.#post({ kind: "seen", isSeen: this.#isInSight && !document.hidden });
        const watchRatio = () => {
            this.resize();
            matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", watchRatio, {
                ...options,
                once: true,
            });
        };
        watchRatio();
        tellSeen();
        new ResizeObserver(this.resize).observe(this.#canvas);
        new IntersectionObserver((changes) => {
            this.#isInSight = changes[changes.length - 1].isIntersecting;
            tellSeen();
        }).observe(this.#canvas);
        matchMedia("(prefers-reduced-motion: reduce)").addEventListener("change", this.resize, options);
        document.addEventListener("fullscreenchange", this.resize, options);
        document.addEventListener("visibilitychange", tellSeen, options);
    }

    /** @param {Rect} rect */
    #press = ([x, y, width, height]) => {
        this.call("web_point", x + width / 2, y + height / 2, false, false, false);
        this.call("web_press", true, false);
        this.call("web_press", false, false);
        this.call("web_leave");
    };

    /** @param {Status} status */
    #show({ controls, caret, result, notices, work, followsLink }) {
        const hadFocus = this.stage.matches(":focus-within");
        const news = work ? `${work}…` : notices.map(({ text }) => text).join("\n");
        this.#message.hidden = !this.#hasFailed;
        this.stage.ariaBusy = String(followsLink || Boolean(work));
        this.#buttons.update(controls, this.#press);
        if (result) this.#result.replaceChildren(...resultAsText(result));
        if (this.#news.textContent !== news) this.#news.textContent = news;
        if (caret) place(this.#field, caret);
        if (!hadFocus) return;
        if (caret) this.#field.focus({ preventScroll: true });
        else if (this.#field.matches(":focus") || !this.stage.matches(":focus-within"))
            this.stage.focus({ preventScroll: true });
    }

    /** @param {string} text @param {string} [praise] */
    async copy(text, praise) {
        try {
            await navigator.clipboard.writeText(text);
            if (praise) this.call("web_tell", praise, false);
        } catch {
            prompt("Copy this:", text);
        }
    }

    /** @param {FromWorker} message */
    #hear(message) {
        if (message.kind === "failed") return this.fail(`The viewer has stopped: ${message.message}`);
        if (message.kind === "status") this.#show(message.status);
        if (message.kind === "refused") this.call("web_tell", message.message, true);
        if (message.kind === "download") download(message.name, message.blob);
        if (message.kind === "copy") void this.copy(message.text);
        if (message.kind === "fullscreen") {
            const whole = this.#owner.fillsPage ? document.documentElement : this.element;
            (message.isOn ? whole.requestFullscreen?.() : document.exitFullscreen?.())?.catch(this.resize);
        }
        return this.#owner.hear(message);
    }
}
