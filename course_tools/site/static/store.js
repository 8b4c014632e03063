// The learner's work, kept in localStorage. docs/website.md gives the stored form.
//
// An entry is never changed: new work gets a new key. So two tabs cannot overwrite each other, and
// work from elsewhere is merged by adding the entries that are missing.

const courseStore = (() => {
  const FORMAT = 1;
  const site = new URL("..", document.currentScript.src);
  const prefixOf = (path) => `course-work ${FORMAT} ${path} `; // an address never holds a space
  const prefix = prefixOf(site.pathname);
  const KEY = new RegExp(
    String.raw`^(draft/\w+/\d{13}-\w+|scored/\w+/(0\.\d{6}|1\.0{6})/\d{13}-\w+|file/(practice/)?\w[\w@.]*)$`,
  );
  const isKey = (key) => key.length < 250 && KEY.test(key);
  const unsaved = new Map(); // what the browser would not take, kept until the page is closed
  let trouble = "";

  function storedKeys() {
    try {
      return Object.keys(localStorage);
    } catch {
      return []; // storage is refused, which `flush` reports
    }
  }

  const under = (start) =>
    storedKeys().filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));

  /** The entries whose keys start in this way, as [key, text], in the order of their keys. */
  function entries(start = "") {
    const keys = new Set([...under(prefix), ...unsaved.keys()]);
    return [...keys]
      .filter((key) => key.startsWith(start) && isKey(key))
      .sort()
      .map((key) => [key, unsaved.get(key) ?? localStorage.getItem(prefix + key)])
      .filter(([, text]) => text !== null); // another tab has just replaced it
  }

  /** Store what is waiting. Returns whether all of it is now safe. */
  function flush() {
    trouble = "";
    for (const [key, text] of unsaved) {
      try {
        localStorage.setItem(prefix + key, text);
        unsaved.delete(key);
      } catch (error) {
        trouble = error.name === "QuotaExceededError" ? "full" : "refused";
      }
    }
    return !trouble;
  }

  function remove(key) {
    if (!unsaved.delete(key) && trouble !== "refused") localStorage.removeItem(prefix + key);
  }

  const announce = (outside) => dispatchEvent(new CustomEvent("course-work", { detail: { outside } }));

  /** Add the entries that are missing. Returns their keys. */
  function add(pairs, outside = false) {
    const present = new Set([...under(prefix), ...unsaved.keys()]);
    const fresh = pairs.filter(([key]) => isKey(key) && !present.has(key));
    for (const [key, text] of fresh) unsaved.set(key, text);
    if (fresh.length) {
      flush();
      announce(outside);
    }
    return fresh.map(([key]) => key);
  }

  /** The end of a key that sorts after this one, even if the clock has been put back. */
  function stampAfter(key = "/0") {
    const time = Math.max(Date.now(), parseInt(key.split("/").at(-1)) + 1);
    const chance = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
    return `${String(Math.min(time, 1e13 - 1)).padStart(13, "0")}-${chance}`;
  }

  /**
   * For one editor. `read()` gives the latest text, or null. `save(text)` replaces only the version
   * that this editor last read or saved, so one that it has not seen stays among `drafts(name)`.
   */
  function draft(name) {
    const start = `draft/${name}/`;
    let own = []; // its key and text
    let replaced = []; // kept in storage until their successor is
    return {
      read() {
        own = entries(start).at(-1) ?? [];
        return own[1] ?? null;
      },
      save(text) {
        const latest = entries(start).at(-1) ?? [];
        if (latest[1] === text && own[1] === text) return;
        if (own.length && !unsaved.delete(own[0])) replaced.push(own[0]);
        own = [start + stampAfter(latest[0]), text];
        unsaved.set(...own);
        flush();
        if (!unsaved.has(own[0])) replaced.splice(0).forEach(remove);
        announce(false);
      },
    };
  }

  /** The different texts that an answer has, the latest first. Usually there is one. */
  const drafts = (name) => [...new Set(entries(`draft/${name}/`).map(([, text]) => text).reverse())];

  /** The latest source among those with the best share of the points, or null. */
  function best(name) {
    const [key, source] = entries(`scored/${name}/`).at(-1) ?? [];
    return key ? { key, share: Number(key.split("/")[2]), source } : null;
  }

  function noteScore(name, share, source) {
    const before = best(name);
    const rounded = share.toFixed(6);
    if (!(share > 0) || Number(rounded) < before?.share) return;
    if (Number(rounded) === before?.share && source === before.source) return;
    add([[`scored/${name}/${rounded}/${stampAfter(before?.key)}`, source]]);
  }

  /** `.course-progress`, as {path: text}. */
  const files = () => Object.fromEntries(entries("file/").map(([key, text]) => [key.slice(5), text]));
  const addFiles = (found) => add(Object.entries(found).map(([path, text]) => [`file/${path}`, text]));

  /** The work kept by other copies of the site on this host, as {path of the copy: entries}. */
  function elsewhere() {
    const found = {};
    for (const stored of storedKeys()) {
      const [, , path, key = ""] = stored.split(" ");
      if (stored === prefixOf(path) + key && path.startsWith("/") && path !== site.pathname && isKey(key)) {
        (found[path] ??= []).push([key, localStorage.getItem(stored)]);
      }
    }
    return found;
  }

  try {
    localStorage.getItem(prefix);
  } catch {
    trouble = "refused";
  }
  addEventListener("storage", ({ key }) => (key === null || key.startsWith(prefix)) && announce(true));
  addEventListener("pageshow", ({ persisted }) => persisted && announce(true));

  return {
    FORMAT, site, isKey, entries, add, remove, elsewhere, draft, drafts, best, noteScore, files, addFiles,
    trouble: () => trouble,
    unsaved: () => unsaved.size,
  };
})();
