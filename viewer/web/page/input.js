// Turns the browser's events into the calls of viewer/web/web_input.c.

/** @typedef {(name: string, ...values: import("../messages.js").Argument[]) => void} Call */

const ZOOM_PER_NOTCH = 1.25;
const DOUBLE_CLICK_MS = 350;
const DOUBLE_CLICK_REACH = 16;
// With Ctrl or Cmd. The browser keeps all others: pasting, zooming, reloading and its tabs.
const OUR_SHORTCUTS = /^(Key[ACEFIOPSYZ]|Arrow.*|Enter|Backspace|Delete)$/;

/** @param {HTMLElement} surface @param {Call} call @param {() => boolean} takesWheel */
export function listenToPointers(surface, call, takesWheel) {
    /** Those that are down. @type {Map<number, [number, number]>} */
    const down = new Map();
    let lastPress = { time: -Infinity, x: 0, y: 0 };
    let isTwice = false;

    /** Two fingers act as one between them. @param {MouseEvent} event */
    const point = (event) => {
        const [first = [event.offsetX, event.offsetY], second = first] = down.values();
        const isFinger = event instanceof PointerEvent && event.pointerType === "touch";
        const control = event instanceof PointerEvent && (event.ctrlKey || event.metaKey);
        call(
            "web_point",
            (first[0] + second[0]) / 2,
            (first[1] + second[1]) / 2,
            isFinger,
            event.shiftKey,
            control,
        );
    };
    const spread = () => {
        const [first, second] = down.values();
        return second ? Math.max(Math.hypot(first[0] - second[0], first[1] - second[1]), 1) : 0;
    };

    surface.onpointerdown = (event) => {
        if (event.button !== 0 || down.size === 2) return;
        const { offsetX: x, offsetY: y, timeStamp: time } = event;
        if (down.size > 0) call("web_let_go");
        isTwice =
            down.size === 0 &&
            !isTwice &&
            time - lastPress.time < DOUBLE_CLICK_MS &&
            Math.hypot(x - lastPress.x, y - lastPress.y) < DOUBLE_CLICK_REACH;
        lastPress = { time, x, y };
        down.set(event.pointerId, [x, y]);
        surface.setPointerCapture(event.pointerId);
        point(event);
        call("web_press", true, isTwice);
    };
    surface.onpointermove = (event) => {
        const before = spread();
        if (down.has(event.pointerId)) down.set(event.pointerId, [event.offsetX, event.offsetY]);
        else if (event.pointerType === "touch") return;
        point(event);
        if (before) call("web_wheel", Math.log(spread() / before) / Math.log(ZOOM_PER_NOTCH));
    };
    surface.onpointerup = surface.onpointercancel = (event) => {
        if (!down.has(event.pointerId)) return;
        if (down.size > 1 || event.type === "pointercancel") call("web_let_go");
        else call("web_press", false, isTwice);
        down.clear();
    };
    surface.onpointerleave = (event) => event.pointerType !== "touch" && call("web_leave");
    surface.addEventListener(
        "wheel",
        (event) => {
            if (!event.ctrlKey && !takesWheel()) return;
            event.preventDefault();
            // A pinch on a touchpad comes as small steps with Ctrl.
            const perNotch =
                event.deltaMode !== 0 ? 3 : event.ctrlKey && Math.abs(event.deltaY) < 50 ? 22 : 100;
            const isSideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
            point(event);
            call("web_wheel", -(isSideways ? event.deltaX : event.deltaY) / perNotch, isSideways);
        },
        { passive: false },
    );
}

/** @param {HTMLElement} stage @param {HTMLInputElement} field Takes what is pasted or composed.
 * @param {Call} call @param {AbortSignal} signal */
export function listenToKeys(stage, field, call, signal) {
    stage.onkeydown = stage.onkeyup = (event) => {
        const control = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
        const isTyping = event.target === field;
        const isForButton =
            event.target instanceof HTMLButtonElement && !control && [" ", "Enter"].includes(event.key);
        const shortcut = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
        const isForBrowser = control
            ? !OUR_SHORTCUTS.test(shortcut)
            : (event.altKey && !isTyping && event.key.length > 1) ||
              /^(F([3-9]|1\d)|Dead|Process|Unidentified)$/.test(event.key) ||
              (event.key === "Tab" && !isTyping);
        if (event.isComposing || isForButton || (isForBrowser && event.type === "keydown")) return;
        event.preventDefault();
        call(
            "web_key",
            event.key,
            event.code,
            event.type === "keydown",
            event.repeat,
            event.shiftKey,
            control,
        );
    };
    // A key that is released in another window is never heard of.
    addEventListener(
        "blur",
        () => {
            for (const key of ["ArrowLeft", "ArrowRight"])
                call("web_key", key, key, false, false, false, false);
        },
        { signal },
    );
    const takeText = () => {
        call("web_type", field.value);
        field.value = "";
    };
    field.addEventListener("compositionend", takeText);
    field.oninput = (event) => {
        if (event instanceof InputEvent && event.isComposing) call("web_compose", field.value);
        else takeText();
    };
}
