// Reads a file that stays on the disk. Its head is fetched at once, since that is looked at several times. The rest
// streams through one buffer, so that the browser fetches while the viewer parses, and no fresh memory is touched.

const HEAD_BYTES = 256 * 1024;
const PIECE_BYTES = 2 * 1024 * 1024;

/** A short file is all head, since a stream takes milliseconds to start. @param {Blob} blob */
const headSize = (blob) => (blob.size <= 2 * PIECE_BYTES ? blob.size : HEAD_BYTES);

/** Of the file last read. @type {{blob?: Blob, bytes: Uint8Array}} */
let head = { bytes: new Uint8Array() };

/** @param {Blob} blob */
function headOf(blob) {
    if (head.blob !== blob)
        head = {
            blob,
            bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob.slice(0, headSize(blob)))),
        };
    return head.bytes;
}

/** @param {Blob} blob */
function streamOf(blob) {
    try {
        return blob.stream().getReader({ mode: "byob" });
    } catch {
        // Safari has only the plain reader, which ignores our buffer and brings its own.
        return blob.stream().getReader();
    }
}

export class BlobReader {
    #blob;
    /** @type {ReturnType<typeof streamOf> | undefined} */
    #stream;
    #piece = new Uint8Array();
    #from = 0;

    /** @param {Blob} blob */
    constructor(blob) {
        this.#blob = blob;
    }

    /** Some bytes from there on, or none at the end. They last until the next call. @param {number} from */
    read(from) {
        if (from < headSize(this.#blob)) return headOf(this.#blob).subarray(from);
        const within = from - this.#from;
        return within >= 0 && within < this.#piece.length ? this.#piece.subarray(within) : this.#fetch(from);
    }

    close() {
        this.#stream?.cancel().catch(() => undefined);
    }

    /** @param {number} from */
    async #fetch(from) {
        if (!this.#stream || from !== this.#from + this.#piece.length) {
            this.close();
            this.#stream = streamOf(this.#blob.slice(from));
        }
        const spent = this.#piece.buffer;
        this.#from = from;
        this.#piece = new Uint8Array();
        const { value } = await this.#stream.read(
            new Uint8Array(spent.byteLength > 0 ? spent : new ArrayBuffer(PIECE_BYTES)),
        );
        return (this.#piece = value ?? this.#piece);
    }
}
