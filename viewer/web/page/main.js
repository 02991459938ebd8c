// The whole page: a shared one, or the empty one that opens what it is given. Its elements are in index.html.

/** @import {FromWorker, Status} from "../messages.js" */
/** @import {Picked} from "./picking.js" */
import licences from "built/licences.txt.gz";
import { download, make, unpack } from "./dom.js";
import { isUsersWork, Kept } from "./kept.js";
import { manifest, unpackFile } from "./packed.js";
import { dropped, picked } from "./picking.js";
import { MENU, MOST_FILE_BYTES, PLAYER_VIEW, TOO_LARGE, View } from "./view.js";

// The desk needs more than a phone has.
const LEAST_SIDE_FOR_DESK = 500;
// Browsers refuse a page that rewrites its address too often.
const ADDRESS_EVERY_MS = 400;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const menu = /** @type {HTMLDialogElement} */ (byId("menu"));
const matches = manifest.files.filter(({ isMatch }) => isMatch).map(({ name }) => name);
/** @type {boolean | undefined} */
let wantsDesk;
let showsDesk = true;
let hash = location.hash;
let addressTimer = 0;
/** Of the last status that showed either. @type {"library" | "match" | undefined} */
let lastShown;
let showsOwnMatch = false;

const view = new View({
    settings(width, height) {
        showsDesk = wantsDesk ?? Math.min(width, height) >= LEAST_SIDE_FOR_DESK;
        return MENU | (showsDesk ? 0 : PLAYER_VIEW);
    },
    hear,
    fillsPage: true,
});
const kept = new Kept(manifest.id, (file) => view.addFiles([file]));

function dropLateAddress() {
    clearTimeout(addressTimer);
    addressTimer = 0;
}

function readAddress() {
    dropLateAddress();
    hash = location.hash;
    const address = Object.fromEntries(new URLSearchParams(hash.slice(1)));
    if (address.match !== undefined && !matches.includes(address.match)) {
        view.call("web_tell", `This page has no match called ${address.match}`, true);
        return;
    }
    view.call("web_go_to", JSON.stringify(address));
}

/** @param {Record<string, string>} address */
function writeAddress({ match, ...rest }) {
    const isNeeded = matches.length > 1 && matches.includes(match);
    /** @param {string} text */
    const spell = (text) => encodeURIComponent(text).replaceAll("%3A", ":").replaceAll("%20", "+");
    const parts = Object.entries(isNeeded ? { match, ...rest } : rest);
    hash = `#${parts.map(([key, value]) => (value ? `${key}=${spell(value)}` : key)).join("&")}`;
    if (addressTimer || hash === location.hash) return;
    addressTimer = setTimeout(() => {
        addressTimer = 0;
        history.replaceState(null, "", hash);
    }, ADDRESS_EVERY_MS);
}

/**
 * The library and a match are two steps of the history, so that Back leads from one to the other.
 * @param {"library" | "match"} shown
 */
function turnTo(shown) {
    const hasMoved = lastShown !== undefined && lastShown !== shown;
    lastShown = shown;
    // If the address is ahead of the viewer, Back or a link has led here.
    if (!manifest.browses || !hasMoved || (shown === "library") === (location.hash === "")) return;
    dropLateAddress();
    hash = "";
    history.pushState(null, "", "#");
}

/** @param {Status} status */
function show({ isEmpty, showsLibrary, title, file, address, notices }) {
    document.title = title ? `${title} - Trailback` : "Trailback";
    byId("welcome").hidden = !isEmpty;
    byId("trouble").textContent = isEmpty
        ? (notices.filter(({ isError }) => isError).at(-1)?.text ?? "")
        : "";
    byId("watching").hidden = title === undefined;
    if (showsLibrary || address) turnTo(showsLibrary ? "library" : "match");
    if (!address) return;
    showsOwnMatch = matches.includes(file ?? "");
    // A moment of a dropped match would lead to the page's own.
    writeAddress(showsOwnMatch || matches.length === 0 ? address : {});
}

/** @param {string} name @param {string} about @param {() => Promise<BlobPart>} read */
function downloadRow(name, about, read) {
    const onclick = async () =>
        download(name, new Blob([await read()], { type: "application/octet-stream" }));
    return make("button", { onclick, name }, make("span", {}, name), make("small", {}, about));
}

/** A log or a zipped replay keeps its name in the page, but not its form. @param {string} name */
const asReplay = (name) => name.replace(/(\.[^.]+)?(\.gz)?$/i, ".json");

function showMenu() {
    const own = [...kept.files]
        .filter(([path]) => isUsersWork(path))
        .map(([path, { text }]) =>
            downloadRow(path.slice(path.lastIndexOf("/") + 1), "with your changes", async () => {
                kept.atRisk.delete(path);
                return text;
            }),
        );
    const packed = manifest.files.flatMap(({ name, isMatch }, index) =>
        kept.files.has(`/${name}`)
            ? []
            : [
                  downloadRow(isMatch ? asReplay(name) : name, isMatch ? "replay" : "", () =>
                      unpackFile(index),
                  ),
              ],
    );
    byId("downloads").replaceChildren(...own, ...packed);
    byId("saving").hidden = own.length + packed.length === 0;
    byId("switch").textContent = showsDesk ? "Players' view" : "Review desk";
    byId("library").hidden = matches.length === 1;
    if (!menu.open) menu.showModal();
}

function copyLink() {
    if (showsOwnMatch) void view.copy(new URL(hash, location.href).href, "Copied a link to this moment");
    else view.call("web_tell", "No link leads to a dropped file; `trailback share` makes a page of it", true);
}

/** @param {FromWorker} message */
function hear(message) {
    if (message.kind === "status") show(message.status);
    if (message.kind === "menu") showMenu();
    if (message.kind === "copyLink") copyLink();
    if (message.kind !== "stored" || message.file.data instanceof Blob) return;
    if (!kept.keep(message.file.path, new TextDecoder().decode(message.file.data))) {
        view.call(
            "web_tell",
            "This browser will not keep your changes; download them from Files before you leave",
            true,
        );
    }
}

/**
 * Notes made here give way only to a newer file, and can then still be downloaded.
 * @param {string} path @param {File} file
 */
function givesWay(path, file) {
    const own = kept.files.get(path);
    if (own && own.modified < file.lastModified)
        kept.keep(path.replace(/(\.notes)?\.json$/, ".earlier$&"), own.text);
    return !own || own.modified < file.lastModified;
}

/** @param {Picked[]} chosen */
function open(chosen) {
    // They must not take the place of the page's own, nor markup that of the user's, which it joins.
    const isMarkup = chosen.every(({ path }) => /\.(notes|zones)\b/.test(path));
    const folder = matches.length > 0 || isMarkup ? "/opened/" : "/";
    const fitting = chosen.filter(({ file }) => file.size <= MOST_FILE_BYTES);
    const tops = new Set(fitting.map(({ path }) => `${folder.slice(1)}${path.split("/")[0]}\0`));
    view.addFiles(
        fitting
            .filter(({ path, file }) => givesWay(folder + path, file))
            .map(({ path, file }) => ({ path: folder + path, data: file, modified: file.lastModified })),
    );
    if (tops.size > 0) view.call("web_drop", [...tops].join(""));
    for (const { path, file } of chosen) {
        if (file.size > MOST_FILE_BYTES) view.call("web_tell", `${path}: ${TOO_LARGE}`, true);
    }
    menu.close();
    view.stage.focus();
}

/** @type {Record<string, () => unknown>} */
const MENU_ACTIONS = {
    recap: () => view.call("web_show_recap"),
    library: () => view.call("web_show_library"),
    link: copyLink,
    switch() {
        wantsDesk = !showsDesk;
        if (wantsDesk) view.call("web_leave_recap");
        view.resize();
    },
    close() {},
};

function listen() {
    for (const [id, act] of Object.entries(MENU_ACTIONS)) {
        byId(id).onclick = () => {
            menu.close();
            act();
        };
    }
    for (const id of ["files", "folder"]) {
        const input = /** @type {HTMLInputElement} */ (byId(id));
        input.onchange = () => open(picked(input));
        document
            .querySelectorAll(`.pick-${id}`)
            .forEach((button) => button.addEventListener("click", () => input.click()));
    }
    byId("licences").ontoggle = async () => {
        byId("licence-text").textContent = new TextDecoder().decode(await unpack(licences));
    };
    menu.onpointerdown = (event) => event.target === menu && menu.close();
    menu.onclose = () => view.stage.focus();
    document.ondragover = (event) => event.preventDefault();
    document.ondrop = (event) => {
        event.preventDefault();
        if (!event.dataTransfer) return;
        dropped(event.dataTransfer).then(open, (error) =>
            view.call("web_tell", `The folder cannot be read: ${error}`, true),
        );
    };
    document.onvisibilitychange = () => document.hidden && view.call("web_save_preferences");
    onhashchange = () => {
        readAddress();
        if (manifest.browses && !location.hash) view.call("web_show_library");
    };
    onbeforeunload = (event) => void (kept.atRisk.size > 0 && event.preventDefault());
}

async function start() {
    byId("loading").replaceWith(view.element);
    view.stage.focus();
    listen();
    readAddress();
    const settings = [...kept.files.keys()]
        .filter((path) => !isUsersWork(path))
        .map((path) => kept.file(path));
    const opened = manifest.browses ? ["."] : matches;
    await view.start([...manifest.options, "--", ...opened], { settings });
    const files = [];
    for (const [index, { name, modified }] of manifest.files.entries()) {
        /** In tenths, since a screen reader says each. @param {number} shareDone Of this file. */
        const tell = (shareDone) =>
            view.say(`Unpacking… ${10 * Math.floor((10 * (index + shareDone)) / manifest.files.length)}%`);
        if (manifest.files.length > 9) tell(0);
        files.push({ path: name, data: await unpackFile(index, tell), modified });
    }
    const own = [...kept.files.keys()].filter(isUsersWork).map((path) => kept.file(path));
    view.open([...files, ...own]);
}

start().catch((error) => view.fail(`This page is damaged: ${error}`));
