// Python for the page: `await python.call("module.function", ...values)`, with JSON both ways.
// It starts when it is first needed. If a call has to be stopped, a new Python takes over.

const SILENCE = 10_000; // ms, after which a call that gives no sign of life is stopped
const FOLDER = new URL("../python/", import.meta.url);

export class Stopped extends Error {}

async function describe() {
  const response = await fetch(new URL("runtime.json", FOLDER), { cache: "no-cache" });
  return response.json();
}

class Python extends EventTarget {
  state = "idle"; // then "loading", and "ready" or "failed". Each change is a "change" event.
  percent = 0; // of the download
  #worker;
  #started;
  #abandon;
  #sent = new Set(); // the files of the progress folder that this Python has
  #queue = Promise.resolve();

  // Why there is no Python on this site, or "" if there is. It does not start it.
  async unavailable() {
    return (await this.about()).unavailable;
  }

  // That, and by exercise any library that its marking `needs`, or its `working`, and the browser lacks.
  async about() {
    const found = await describe().catch(() => null); // a lost connection may come back
    const unavailable = found && !found.course ? "This copy of the site was built without Python." : "";
    return { unavailable, needs: found?.needs ?? {}, working: found?.working ?? {} };
  }

  start() {
    this.#started ??= this.#load().catch((error) => {
      this.#discard("failed");
      throw new Error(`Python did not load. ${error.message}`);
    });
    return this.#started;
  }

  call(name, ...values) {
    const result = this.#queue.then(async () => {
      await this.start();
      const unsent = Object.entries(courseStore.files()).filter(([path]) => !this.#sent.has(path));
      const files = Object.fromEntries(unsent);
      for (const path in files) this.#sent.add(path);
      const reply = await this.#ask(JSON.stringify({ name, values, files }), SILENCE);
      for (const path in reply.files) this.#sent.add(path);
      courseStore.addFiles(reply.files);
      return reply.value;
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  // Keeps a progress bar in `place` for as long as Python is loading.
  showLoading(place) {
    const bar = element("progress", { max: 100 });
    const label = element("label", { className: "note python-loading" }, "", bar);
    const draw = () => {
      if (this.state !== "loading") return label.remove();
      label.firstChild.data = this.percent < 100 ? "Loading Python " : "Starting Python ";
      if (this.percent < 100) bar.value = this.percent;
      else bar.removeAttribute("value");
      if (!label.parentNode) place.append(label);
    };
    this.addEventListener("change", draw);
    draw();
  }

  // Ends the call that is running, which throws Stopped.
  stop() {
    if (this.state === "ready") this.#abandon?.(new Stopped("It was stopped."));
  }

  async #load() {
    this.#change("loading", 0);
    const { libraries, course, bytes } = await describe();
    if (!course) throw new Error(await this.unavailable());
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    await this.#ask({ libraries: FOLDER + libraries, course: FOLDER + course, bytes });
    this.#change("ready", 100);
  }

  #ask(message, patience) {
    let timer;
    const wait = () => {
      clearTimeout(timer);
      if (patience) timer = setTimeout(() => this.stop(), patience);
    };
    return new Promise((resolve, reject) => {
      this.#abandon = (error) => {
        this.#discard("idle");
        reject(error);
      };
      this.#worker.onerror = (event) => {
        event.preventDefault();
        this.#abandon?.(new Error(event.message ?? "Its worker did not start."));
      };
      this.#worker.onmessage = ({ data }) => {
        wait();
        if ("percent" in data) this.#change("loading", data.percent);
        else if ("reply" in data) resolve(JSON.parse(data.reply));
        else if (data.fatal) this.#abandon(new Error(data.error));
        else if ("error" in data) reject(new Error(data.error));
      };
      this.#worker.postMessage(message);
      wait();
    }).finally(() => {
      clearTimeout(timer);
      this.#abandon = null;
    });
  }

  #discard(state) {
    this.#worker?.terminate();
    this.#worker = this.#started = null;
    this.#sent.clear();
    this.#change(state, 0);
  }

  #change(state, percent) {
    Object.assign(this, { state, percent });
    this.dispatchEvent(new Event("change"));
  }
}

export const python = new Python();
