// The compiled viewer: calls into it, its memory, and its stacks.
//
// C code cannot wait in a browser. So the module is built with Binaryen's Asyncify, by which a call can set its
// stack aside and return, to be made again later and go on from there. The main calls do that to wait for the
// browser, and each job has a stack of its own to take turns on.

/** @import {Argument} from "../messages.js" */
/** @typedef {Record<string, (...values: number[]) => number | void>} Imports */
/** @typedef {{aside: number, pointer: number, isPaused: boolean}} Stack */

const UNWINDING = 1;
const REWINDING = 2;
const ASIDE_BYTES = 256 * 1024;
const MAIN_STACK_BYTES = 4 * 1024 * 1024;
const FIRST_HEAP_BYTES = 128 * 1024 * 1024;
const NO_SUCH_DESCRIPTOR = 8;

/** @type {Record<string, (...values: number[]) => number>} */
let exported;
/** @type {WebAssembly.Memory} */
let memory;
/** @type {WebAssembly.Global} */
let stackPointer;
/** @type {Stack} */
let main;
/** @type {Stack} */
let current;
/** @type {Map<number, Stack>} */
const jobs = new Map();
/** @type {Promise<number> | undefined} */
let awaited;
let answer = 0;
const utf8 = new TextDecoder();

/** Valid until the module's memory grows. @param {number} at @param {number} [size] */
export const bytesAt = (at, size) => new Uint8Array(memory.buffer, at, size);

/** @param {number} at */
export const textAt = (at) => utf8.decode(bytesAt(at, bytesAt(at).indexOf(0)));

/** For the taker to free. @param {string} text */
export function newText(text) {
    const bytes = new TextEncoder().encode(`${text}\0`);
    const at = exported.malloc(bytes.length);
    if (!at) throw new Error("out of memory");
    bytesAt(at).set(bytes);
    return at;
}

/** @param {number} at @param {number} size @returns {Stack} */
function newStack(at, size) {
    new Uint32Array(memory.buffer, at, 2).set([at + 8, at + ASIDE_BYTES]);
    return { aside: at, pointer: (at + size) & ~15, isPaused: false };
}

/**
 * Makes the call on that stack, until it returns or pauses.
 * @param {Stack} stack @param {() => number} enter
 */
function runOn(stack, enter) {
    const outer = current;
    const outerPointer = stackPointer.value;
    current = stack;
    stackPointer.value = stack.pointer;
    if (stack.isPaused) exported.asyncify_start_rewind(stack.aside);
    const result = enter();
    stack.isPaused = exported.asyncify_get_state() === UNWINDING;
    if (stack.isPaused) exported.asyncify_stop_unwind();
    stack.pointer = stackPointer.value;
    stackPointer.value = outerPointer;
    current = outer;
    return result;
}

/** Whether this import is being called for the second time, after its pause. */
function isBack() {
    if (exported.asyncify_get_state() !== REWINDING) return false;
    exported.asyncify_stop_rewind();
    return true;
}

const pause = () => void exported.asyncify_start_unwind(current.aside);

/**
 * An import that waits if it returns a promise.
 * @param {(...values: number[]) => number | Promise<number>} start
 * @returns {Imports[string]}
 */
export const waiting =
    (start) =>
    (...values) => {
        if (isBack()) return answer;
        const result = start(...values);
        if (typeof result === "number") return result;
        awaited = result;
        return pause();
    };

/** @type {Imports} */
const jobImports = {
    job_pause() {
        if (!isBack()) pause();
    },
    job_resume(job, at, size) {
        isBack();
        const stack = jobs.get(job) ?? newStack(at, size);
        runOn(stack, () => exported.job_enter(job));
        if (stack.isPaused) jobs.set(job, stack);
        else jobs.delete(job);
        if (awaited) pause();
    },
};

/** The C library asks for a system. It finds no environment and no open file. @type {Imports} */
const systemImports = {
    environ_sizes_get: (...places) => places.forEach((at) => bytesAt(at, 4).fill(0)),
    random_get: (at, size) => void crypto.getRandomValues(bytesAt(at, size)),
};

/** @param {Uint8Array<ArrayBuffer>} code @param {Imports} imports */
export async function load(code, imports) {
    const { instance } = await WebAssembly.instantiate(code, {
        browser: { ...imports, ...jobImports },
        wasi_snapshot_preview1: new Proxy(systemImports, {
            get: (known, name) => known[String(name)] ?? (() => NO_SUCH_DESCRIPTOR),
        }),
    });
    exported = /** @type {typeof exported} */ (instance.exports);
    memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
    stackPointer = /** @type {WebAssembly.Global} */ (instance.exports.__stack_pointer);
    exported._initialize();
    // Growing the memory a little at a time is slow, and what is never touched costs nothing.
    exported.free(exported.malloc(FIRST_HEAP_BYTES));
    main = newStack(exported.malloc(MAIN_STACK_BYTES), MAIN_STACK_BYTES);
}

/** One at a time. @param {string} name @param {Argument[]} values */
export async function call(name, ...values) {
    const numbers = values.map((value) => (typeof value === "string" ? newText(value) : Number(value)));
    const enter = () => exported[name](...numbers);
    let result = runOn(main, enter);
    while (awaited) {
        answer = await awaited;
        awaited = undefined;
        result = runOn(main, enter);
    }
    numbers.forEach((at, index) => typeof values[index] === "string" && exported.free(at));
    return result;
}
