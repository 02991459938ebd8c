// What the canvas shows, as elements that a keyboard and a screen reader can reach.

/** @import {Control, Rect, Result} from "../messages.js" */
import { make, place } from "./dom.js";

/** Unseen buttons over the drawn ones. Each outlasts the frame, and so keeps the focus. */
export class Buttons {
    element = make("div", { className: "buttons" });
    /** @type {Map<string, HTMLButtonElement>} */
    #byName = new Map();

    /** @param {Control[]} controls @param {(rect: Rect) => void} press */
    update(controls, press) {
        const old = this.#byName;
        this.#byName = new Map();
        // Panels are laid out from the edges in, which is no order to read them in.
        for (const { name, label, tip, isOn, rect } of controls.sort(byPlace)) {
            if (this.#byName.has(name)) continue;
            const button = old.get(name) ?? make("button", { name });
            old.delete(name);
            this.#byName.set(name, button);
            Object.assign(button, { ariaLabel: label, title: tip ?? "", ariaPressed: isOn ? "true" : null });
            button.onclick = () => press(rect);
            place(button, rect);
        }
        for (const gone of old.values()) gone.remove();
        const inOrder = [...this.#byName.values()];
        inOrder.forEach((button, index) => {
            if (!button.isConnected)
                this.element.insertBefore(
                    button,
                    index > 0 ? inOrder[index - 1].nextSibling : this.element.firstChild,
                );
        });
    }
}

const LINE_HEIGHT = 24;

/** @param {Control} first @param {Control} second */
function byPlace(first, second) {
    /** @param {Control} control */
    const line = ({ rect: [, top, , height] }) => Math.round((top + height / 2) / LINE_HEIGHT);
    return first.region - second.region || line(first) - line(second) || first.rect[0] - second.rect[0];
}

/** @param {Result} result */
export function resultAsText({ headline, score, about, table: [headings, ...rows] }) {
    const table = make(
        "table",
        {},
        make("caption", {}, "Scoreboard"),
        make("tr", {}, ...headings.map((heading) => make("th", { scope: "col" }, heading))),
        ...rows.map(([name, ...cells]) =>
            make("tr", {}, make("th", { scope: "row" }, name), ...cells.map((cell) => make("td", {}, cell))),
        ),
    );
    return [
        make("h2", {}, `${headline} ${score}`.trim()),
        make("p", {}, about),
        ...(rows.length > 0 ? [table] : []),
    ];
}
