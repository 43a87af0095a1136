// The steps of the build that need Node: node node_steps.js FOLDER TABLES

import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { initWasm, Resvg } from "@resvg/resvg-wasm";
import { build } from "esbuild";
import { loadPyodide } from "pyodide";

const [folder, tables] = process.argv.slice(2);
const root = fileURLToPath(new URL("../..", import.meta.url));
const page = join(root, "src/pigpig/page");
const runtime = join(root, "node_modules/pyodide");

// On iOS and iPadOS 18, Pyodide's two uses of wasm-gc crash it as it starts (WebKit bug 293113). Each
// has a fallback, which all of WebKit is made to take: in a worker, an iPad looks just like a Mac.
const WEBKIT = "/AppleWebKit/.test(navigator.userAgent)&&!/Chrome\\//.test(navigator.userAgent)";
const WASM_GC = {
	"pyodide.mjs": ["try{let e=await WebAssembly.compile(", "undefined"],
	"pyodide.asm.mjs": ["try{trampolineModule=getWasmTrampolineModule()", "0"],
};

function copyRuntime() {
	mkdirSync(join(folder, "python"));
	copyFileSync(join(runtime, "pyodide.asm.wasm"), join(folder, "python/pyodide.asm.wasm"));
	for (const [name, [use, fallback]] of Object.entries(WASM_GC)) {
		const parts = readFileSync(join(runtime, name), "utf8").split(use);
		if (parts.length !== 2) throw new Error(`${name} has changed: find its use of wasm-gc again.`);
		// Not every file host knows that .mjs is JavaScript.
		const copy = join(folder, "python", name.replace(".mjs", ".js"));
		writeFileSync(copy, parts.join(`if(${WEBKIT})return ${fallback};${use}`));
	}
}

/** Compiled Python suits one version of Python only, so Pyodide itself does the packing. */
async function packPython() {
	const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
	pyodide.mountNodeFS("/source", join(root, "src"));
	pyodide.mountNodeFS("/tables", tables);
	pyodide.runPython(readFileSync(new URL("pack_python.py", import.meta.url), "utf8"));
	// Compressed as a whole, an archive is smaller than file by file. Some hosts unpack a ".gz".
	for (const name of ["game", "whole"]) {
		const archive = gzipSync(pyodide.FS.readFile(`/tmp/${name}.zip`), { level: 9 });
		writeFileSync(join(folder, `python/${name}.bin`), archive);
	}
}

/** No package can be loaded, and `python` changes whenever a snapshot would go stale. */
function describePython() {
	const { info } = JSON.parse(readFileSync(join(runtime, "pyodide-lock.json"), "utf8"));
	const hash = createHash("sha256");
	const scripts = ["python/pyodide.asm.js", "static/app/runtime.js", "static/app/pyodide.js"];
	for (const name of ["python/pyodide.asm.wasm", "python/game.bin", ...scripts]) {
		hash.update(readFileSync(join(folder, name)));
	}
	const built = { lockFile: { info, packages: {} }, python: hash.digest("hex") };
	const source = `export const { lockFile, python } = ${JSON.stringify(built)};\n`;
	writeFileSync(join(folder, "python/built.js"), source);
}

/** A file called NAME.bundle.js takes in all that it imports. */
async function bundle() {
	const names = readdirSync(page, { recursive: true, encoding: "utf8" });
	await build({
		entryPoints: names.filter((name) => name.endsWith(".bundle.js")).map((n) => join(page, n)),
		outbase: page,
		outdir: join(folder, "static"),
		bundle: true,
		minify: true,
		format: "esm",
		alias: {
			pyodide: join(folder, "python/pyodide.js"),
			"pyodide/pyodide.asm.mjs": join(folder, "python/pyodide.asm.js"),
		},
		external: ["node:*", "ws"], // What Pyodide imports when it runs in Node.
		logLevel: "error", // It warns of parts of Pyodide that the app never runs.
	});
}

/** The pig on the sky, small enough to survive being cut to a circle. */
async function drawIcons() {
	await initWasm(readFileSync(join(root, "node_modules/@resvg/resvg-wasm/index_bg.wasm")));
	const pig = readFileSync(join(page, "icon.svg"), "utf8");
	const drawing = pig.replace('viewBox="0 0 64 64"', 'viewBox="-18 -18 100 100"');
	mkdirSync(join(folder, "icons"));
	for (const value of [192, 512]) {
		const image = new Resvg(drawing, { background: "#6fcbff", fitTo: { mode: "width", value } });
		writeFileSync(join(folder, `icons/${value}.png`), image.render().asPng());
	}
}

copyRuntime();
await Promise.all([bundle(), drawIcons(), packPython()]);
describePython();
