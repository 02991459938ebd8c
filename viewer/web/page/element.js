// <trailback-player src="match.json">, for a game's site or its end screen. docs/sharing.md describes it.

/** @import {FromWorker, Status} from "../messages.js" */
import { CLOSE, MOST_FILE_BYTES, PLAYER_VIEW, QUIET, TOO_LARGE, View } from "./view.js";
import style from "./view.css";

// Attributes that are the window's options of the same names.
const VALUES = [
    "map",
    "at",
    "from",
    "to",
    "speed",
    "recap",
    "camera",
    "trail",
    "floor",
    "find",
    "axes",
    "scale",
    "offset",
    "rate",
    "columns",
];
const SWITCHES = ["paused", "loop", "calm", "heat"];

/** @param {URL} url */
async function fetchReplay(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (Number(response.headers.get("Content-Length")) > MOST_FILE_BYTES) throw new Error(TOO_LARGE);
    return response.blob();
}

class TrailbackPlayer extends HTMLElement {
    static observedAttributes = ["src", "desk", "closable"];
    #root = this.attachShadow({ mode: "open" });
    /** @type {View | undefined} */
    #view;
    /** @type {Partial<Status>} */
    #status = {};
    #hasFailed = false;

    constructor() {
        super();
        const sheet = new CSSStyleSheet();
        sheet.replaceSync(style);
        this.#root.adoptedStyleSheets = [sheet];
    }

    connectedCallback() {
        if (!this.#view) void this.#load();
    }

    disconnectedCallback() {
        // One that is only being moved is back by then, and plays on.
        queueMicrotask(() => this.isConnected || this.#stop());
    }

    #stop() {
        this.#view?.stop();
        this.#view = undefined;
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
        if (name !== "src") this.#view?.resize();
        else if (this.isConnected) void this.#load();
    }

    get src() {
        return this.getAttribute("src") ?? "";
    }

    set src(address) {
        this.setAttribute("src", address);
    }

    get currentTime() {
        return this.#status.time ?? 0;
    }

    set currentTime(seconds) {
        if (!Number.isFinite(Number(seconds))) return;
        this.#status.time = Number(seconds);
        this.#view?.call("web_seek", Number(seconds));
    }

    get duration() {
        return this.#status.duration ?? NaN;
    }

    get paused() {
        return !this.#status.isPlaying;
    }

    play() {
        this.#status.isPlaying = true;
        this.#view?.call("web_play", true);
    }

    pause() {
        this.#status.isPlaying = false;
        this.#view?.call("web_play", false);
    }

    async #load() {
        this.#stop();
        if (!this.src) return;
        const view = new View({
            settings: () =>
                (this.hasAttribute("desk") ? 0 : PLAYER_VIEW | QUIET) |
                (this.hasAttribute("closable") ? CLOSE : 0),
            hear: (message) => view === this.#view && this.#hear(message),
            fillsPage: false,
        });
        this.#view = view;
        this.#status = {};
        this.#hasFailed = false;
        this.#root.append(view.element);
        try {
            const url = new URL(this.src, document.baseURI);
            // The replay has the path that it has on its site, so that what it names is found from there.
            const site = url.protocol.startsWith("http") ? url.origin : undefined;
            const path = site ? decodeURIComponent(url.pathname) : "replay.json";
            const words = [...this.#options(url), "--", path];
            const [data] = await Promise.all([fetchReplay(url), view.start(words, { site })]);
            view.open([{ path, data, modified: 0 }]);
        } catch (error) {
            view.fail(`${this.src}: ${error instanceof Error ? error.message : error}`);
        }
    }

    /** @param {URL} replay */
    #options(replay) {
        const words = SWITCHES.filter((name) => this.hasAttribute(name)).map((name) => `--${name}`);
        for (const name of VALUES) {
            const value = this.getAttribute(name);
            const isPath = name === "map" && value?.match(/[./]/) && replay.protocol.startsWith("http");
            if (value)
                words.push(`--${name}`, isPath ? decodeURIComponent(new URL(value, replay).pathname) : value);
        }
        return words;
    }

    /** @param {string} type @param {string} [detail] */
    #tell(type, detail) {
        this.dispatchEvent(new CustomEvent(type, { detail }));
    }

    /** @param {FromWorker} message */
    #hear(message) {
        if (message.kind === "failed") this.#tell("error", message.message);
        if (message.kind !== "status") return;
        const before = this.#status;
        const { status } = message;
        for (const { text } of status.hushed) this.#tell("warning", text);
        const error = status.notices.find(({ isError }) => isError);
        if (status.duration === undefined) {
            if (!error || this.#hasFailed || before.duration !== undefined) return;
            this.#hasFailed = true;
            this.#view?.fail(error.text);
            return;
        }
        this.#status = status;
        if (before.duration === undefined) this.#tell("ready");
        if (status.hasEnded && !before.hasEnded) this.#tell("ended");
        if (status.wantsToClose) this.#tell("close");
    }
}

if (!customElements.get("trailback-player")) customElements.define("trailback-player", TrailbackPlayer);
