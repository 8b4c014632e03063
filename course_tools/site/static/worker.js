// Runs Python away from the page. The first message says where it is, and each later one is a call.

const SITE_PACKAGES = "/lib/python3.14/site-packages";
const plainFetch = fetch;
let started;
let lastSign = 0;

// The checker times the loops that it can see. The page stops whatever else takes too long.
function signOfLife() {
  if (Date.now() - lastSign < 1000) return;
  lastSign = Date.now();
  postMessage({ alive: true });
}

async function start({ libraries, course, bytes }) {
  let received = 0;
  const failed = new Promise((_, reject) => {
    // Pyodide fetches its own files, reports no progress, and waits for ever if one is missing.
    self.fetch = (address) => counted(address).catch((error) => (reject(error), failed));
  });

  async function counted(address) {
    const response = await plainFetch(address, { cache: "force-cache" });
    if (!response.ok) {
      await plainFetch(address, { cache: "reload" }); // so that the failure is not kept
      throw new Error(`${address}: ${response.status}`);
    }
    const meter = new TransformStream({
      transform(chunk, stream) {
        const before = Math.floor((100 * received) / bytes);
        received += chunk.length;
        const percent = Math.floor((100 * received) / bytes);
        if (percent > before) postMessage({ percent: Math.min(percent, 100) });
        stream.enqueue(chunk);
      },
    });
    const body = await new Response(response.body.pipeThrough(meter)).arrayBuffer();
    const type = `${address}`.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(body, { headers: { "Content-Type": type } });
  }

  async function load() {
    const archives = [`${libraries}libraries.zip`, course].map(async (address) =>
      (await fetch(address)).arrayBuffer(),
    );
    const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
      import(`${libraries}pyodide.js`),
      import(`${libraries}pyodide.asm.js`),
    ]);
    const env = { COURSE_PROGRESS_DIR: "/home/pyodide/.course-progress" };
    const stdin = () => null; // so that `input()` raises the EOFError that the checker knows
    const pyodide = await loadPyodide({ indexURL: libraries, createPyodideModule, env, stdin });
    for (const archive of await Promise.all(archives)) {
      pyodide.unpackArchive(archive, "zip", { extractDir: SITE_PACKAGES });
    }
    pyodide.pyimport("course_utils.checking.watching").listeners.append(signOfLife);
    return pyodide.pyimport("course_tools.site.browser").call;
  }

  return Promise.race([load(), failed]);
}

onmessage = async ({ data }) => {
  try {
    if (!started) {
      await (started = start(data));
      postMessage({ reply: "{}" });
    } else {
      postMessage({ reply: (await started)(data) });
    }
  } catch (error) {
    // After an error that is not Python's own, such as a full stack, Python cannot go on.
    postMessage({ error: error.message, fatal: error.name !== "PythonError" });
  }
};
