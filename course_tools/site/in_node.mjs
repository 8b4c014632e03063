// node in_node.mjs PYODIDE FOLDER < script.py
// Runs a script in the browser's own Python, to which FOLDER is the working folder.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [home, folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/folder", folder);
pyodide.FS.chdir("/folder");
try {
  pyodide.runPython(readFileSync(0, "utf-8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
