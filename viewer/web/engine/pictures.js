// Text and images, for viewer/raster/web/.

/** @import {FromWorker} from "../messages.js" */
/** @import {Imports} from "./module.js" */
import { bytesAt, textAt, waiting } from "./module.js";

// By FontWeight. No other font stands in for the icons: it would spell their names out.
const FONTS = [
    { weight: "400", family: "Interface", fallback: ", Inter, sans-serif" },
    { weight: "600", family: "Interface", fallback: ", Inter, sans-serif" },
    { weight: "400", family: "Icons", fallback: "" },
];
// Phones refuse a larger canvas.
const STRIP_PIXELS = 4 * 1024 * 1024;

/** @param {number} width @param {number} height */
export function newSurface(width, height) {
    const surface = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!surface) throw new Error("it has no canvas");
    return surface;
}

/** For lines of text of at least that size. @param {number} width @param {number} height */
const newSlate = (width, height) =>
    Object.assign(newSurface(Math.max(width, 1024), Math.max(height, 128)), { fillStyle: "white" });

/**
 * An emoji has colours of its own, of which the brightness is kept.
 * @param {Uint8Array} ink @param {Uint8ClampedArray} pixels
 */
function keepInk(ink, pixels) {
    for (let at = 0; at < ink.length; at++) ink[at] = (pixels[4 * at + 3] * pixels[4 * at + 1]) / 255;
}

/** @param {Uint8Array<ArrayBuffer>[]} files */
export async function loadFonts(files) {
    const faces = FONTS.map(({ family, weight }, index) =>
        new FontFace(family, files[index], { weight }).load(),
    );
    for (const face of await Promise.all(faces)) self.fonts.add(face);
}

/** @param {Uint8Array | Uint8ClampedArray} pixels */
function swapRedAndBlue(pixels) {
    for (let at = 0; at < pixels.length; at += 4) {
        const red = pixels[at];
        pixels[at] = pixels[at + 2];
        pixels[at + 2] = red;
    }
}

/** @param {Blob} file @param {number} at @param {number} width @param {number} height */
async function decode(file, at, width, height) {
    const image = await createImageBitmap(file, { colorSpaceConversion: "none" });
    if (image.width !== width || image.height !== height) return 0;
    const rows = Math.min(Math.ceil(STRIP_PIXELS / width), height);
    const strip = newSurface(width, rows);
    for (let top = 0; top < height; top += rows) {
        strip.clearRect(0, 0, width, rows);
        strip.drawImage(image, 0, -top);
        const pixels = strip.getImageData(0, 0, width, Math.min(rows, height - top)).data;
        swapRedAndBlue(pixels);
        bytesAt(at + top * width * 4).set(pixels);
    }
    image.close();
    return 1;
}

/** @param {(message: FromWorker) => void} post @returns {Imports} */
export function pictureImports(post) {
    let slate = newSlate(0, 0);
    let slateFont = "";
    // Chromium asks the page's thread before it first draws, and that will soon be busy unpacking.
    slate.fillRect(0, 0, 1, 1);
    /** Setting it is slow, even to what it is already. @param {number} size @param {number} font */
    const setFont = (size, font) => {
        const { weight, family, fallback } = FONTS[font];
        const wanted = `${weight} ${size}px ${family}${fallback}`;
        if (wanted !== slateFont) slate.font = slateFont = wanted;
    };
    return {
        text_width(lineAt, size, font) {
            setFont(size, font);
            return Math.ceil(slate.measureText(textAt(lineAt)).width - 0.05);
        },
        text_draw(lineAt, size, font, left, baseline, inkAt, width, height) {
            const { canvas } = slate;
            if (width > canvas.width || height > canvas.height)
                [slate, slateFont] = [newSlate(width, height), ""];
            setFont(size, font);
            slate.clearRect(0, 0, width, height);
            slate.fillText(textAt(lineAt), left, baseline);
            keepInk(bytesAt(inkAt, width * height), slate.getImageData(0, 0, width, height).data);
        },
        image_decode: waiting((bytes, size, at, width, height) =>
            decode(new Blob([bytesAt(bytes, size)]), at, width, height).catch(() => 0),
        ),
        image_download(nameAt, at, width, height) {
            const name = textAt(nameAt);
            const save = async () => {
                const picture = new ImageData(new Uint8ClampedArray(bytesAt(at, width * height * 4)), width);
                const surface = newSurface(width, height);
                swapRedAndBlue(picture.data);
                surface.putImageData(picture, 0, 0);
                post({ kind: "download", name, blob: await surface.canvas.convertToBlob() });
            };
            save().catch(() =>
                post({ kind: "refused", message: `${name}: it is too large for this browser` }),
            );
        },
    };
}
