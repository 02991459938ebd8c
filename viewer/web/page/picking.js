// Files and folders that are dropped on the page, or picked.

/** @typedef {{path: string, file: File}} Picked */

/** @param {FileSystemEntry} entry @returns {Promise<Picked[]>} */
async function walk(entry) {
    if (entry.isFile) {
        /** @type {File} */
        const file = await new Promise((take, fail) =>
            /** @type {FileSystemFileEntry} */ (entry).file(take, fail),
        );
        return [{ path: entry.fullPath.slice(1), file }];
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const found = [];
    for (;;) {
        /** @type {FileSystemEntry[]} */
        const entries = await new Promise((take, fail) => reader.readEntries(take, fail));
        if (entries.length === 0) return found.flat();
        found.push(...(await Promise.all(entries.filter(({ name }) => name[0] !== ".").map(walk))));
    }
}

/** @param {FileSystemHandle} handle @param {string} path @returns {Promise<Picked[]>} */
async function walkHandle(handle, path) {
    if (handle instanceof FileSystemFileHandle) return [{ path, file: await handle.getFile() }];
    const found = [];
    for await (const [name, inner] of /** @type {FileSystemDirectoryHandle} */ (handle)) {
        if (name[0] !== ".") found.push(walkHandle(inner, `${path}/${name}`));
    }
    return (await Promise.all(found)).flat();
}

/** @param {DataTransfer} transfer */
export async function dropped({ items }) {
    const walks = [...items].map((item) => {
        const entry = item.webkitGetAsEntry();
        const file = item.getAsFile();
        if (!entry?.isDirectory) return file ? [{ path: file.name, file }] : [];
        // Only Chromium has handles, and in a page from the disk its entries cannot be read.
        return item.getAsFileSystemHandle?.().then((handle) => walkHandle(handle, entry.name)) ?? walk(entry);
    });
    return (await Promise.all(walks)).flat();
}

/** @param {HTMLInputElement} input @returns {Picked[]} */
export function picked(input) {
    const files = [...(input.files ?? [])].map((file) => ({
        path: file.webkitRelativePath || file.name,
        file,
    }));
    input.value = "";
    return files;
}
