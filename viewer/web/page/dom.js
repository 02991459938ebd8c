/**
 * Children that are strings become text, and never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {{[Key in keyof HTMLElementTagNameMap[Tag]]?: HTMLElementTagNameMap[Tag][Key]}} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties = {}, ...children) {
    const element = document.createElement(tag);
    Object.assign(element, properties);
    element.append(...children);
    return element;
}

/** @param {HTMLElement} element @param {import("../messages.js").Rect} rect */
export function place(element, [x, y, width, height]) {
    Object.assign(element.style, {
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
    });
}

/** @param {string} name @param {Blob} blob */
export function download(name, blob) {
    const href = URL.createObjectURL(blob);
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** @param {string} base64 */
export function decode(base64) {
    const letters = atob(base64);
    const bytes = new Uint8Array(letters.length);
    for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
    return bytes;
}

/** Lets the page draw and answer. Unlike a timer, it is not slowed in a hidden tab. */
function giveWay() {
    const { port1, port2 } = new MessageChannel();
    return new Promise((done) => {
        port1.onmessage = done;
        port2.postMessage(null);
    });
}

const PIECE_LETTERS = 2 ** 20; // whole groups of base64

/** @param {string} base64 Of gzip. @param {(shareDone: number) => void} [tell] Between the pieces of a long one. */
export async function unpack(base64, tell) {
    let at = 0;
    const pieces = new ReadableStream({
        async pull(stream) {
            if (at > 0) {
                tell?.(at / base64.length);
                await giveWay();
            }
            stream.enqueue(decode(base64.slice(at, (at += PIECE_LETTERS))));
            if (at >= base64.length) stream.close();
        },
    });
    const unpacked = pieces.pipeThrough(new DecompressionStream("gzip"));
    return new Uint8Array(await new Response(unpacked).arrayBuffer());
}
