// These come from ../package.json when the site is built. assets.py defines BUILD.
declare module "@dagrejs/dagre";
declare module "katex";
declare module "minisearch";
declare module "pyodide";
declare module "prism-code-editor*";
declare module "ts-fsrs";
declare module "workbox-*";
declare module "*.css";
declare var gmWorker: Worker | undefined; // made by book.script_tags
declare const BUILD: { python: string; course: string; browsers: string; files: Record<string, { size: number; sha256: string }>; later: [string, string, string, number][] };
