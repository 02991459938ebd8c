// What web.mk builds, which the bundler turns into base64, or leaves as text.
declare module "built/*" {
    const content: string;
    export default content;
}

declare module "*.css" {
    const content: string;
    export default content;
}

interface DataTransferItem {
    getAsFileSystemHandle?(): Promise<FileSystemHandle>;
}
