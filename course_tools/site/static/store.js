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
  const known = new Map(); // every entry, since reading them from storage is slow
  const unsaved = new Set(); // the keys that the browser would not take
  let trouble = "";

  function stored() {
    try {
      return Object.entries(localStorage);
    } catch {
      trouble = "refused";
      return [];
    }
  }

  function note(storedKey, text) {
    const key = storedKey.slice(prefix.length);
    if (!storedKey.startsWith(prefix) || !isKey(key)) return;
    if (text === null) known.delete(key);
    else known.set(key, text);
  }

  function readAll() {
    for (const key of known.keys()) if (!unsaved.has(key)) known.delete(key);
    for (const pair of stored()) note(...pair);
  }

  /** The entries whose keys start in this way, as [key, text], in the order of their keys. */
  const entries = (start = "") =>
    [...known.keys()].filter((key) => key.startsWith(start)).sort().map((key) => [key, known.get(key)]);

  /** Store these, and whatever could not be stored before. */
  function write(pairs) {
    for (const [key, text] of pairs) {
      known.set(key, text);
      unsaved.add(key);
    }
    trouble = "";
    for (const key of unsaved) {
      try {
        localStorage.setItem(prefix + key, known.get(key));
        unsaved.delete(key);
      } catch (error) {
        trouble = error.name === "QuotaExceededError" ? "full" : "refused";
      }
    }
  }

  const announce = (outside) => dispatchEvent(new CustomEvent("course-work", { detail: { outside } }));

  /** Add the entries that are missing. Returns their keys. */
  function add(pairs, outside = false) {
    const fresh = pairs.filter(([key]) => isKey(key) && !known.has(key));
    if (fresh.length) {
      write(fresh);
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
    const replaced = []; // kept in storage until their successor is
    return {
      read() {
        own = entries(start).at(-1) ?? [];
        return own[1] ?? null;
      },
      save(text) {
        const latest = entries(start).at(-1) ?? [];
        if (latest[1] === text && own[1] === text) return;
        known.delete(own[0]);
        if (own.length && !unsaved.delete(own[0])) replaced.push(own[0]);
        own = [start + stampAfter(latest[0]), text];
        write([own]);
        if (!unsaved.has(own[0])) for (const key of replaced.splice(0)) localStorage.removeItem(prefix + key);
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

  /** The version that counts: the one that earned the points or, with none, the latest. */
  const answerTo = (name) => best(name)?.source ?? drafts(name)[0];

  const answered = () => new Set([...entries("draft/"), ...entries("scored/")].map(([key]) => key.split("/")[1]));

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

  /** By exercise, the best share of its points in those files. */
  function shares() {
    const found = new Map();
    for (const [key] of entries("file/")) {
      const [, name, share] = key.match(/^file\/(\w+)@(0\.\d+|1\.0+)$/) ?? [];
      if (name) found.set(name, Math.max(Number(share), found.get(name) ?? 0));
    }
    return found;
  }

  /** The work kept by other copies of the site on this host, as each copy's path and its entries. */
  function elsewhere() {
    const found = new Map();
    for (const [storedKey, text] of stored()) {
      const [, , path, key = ""] = storedKey.split(" ");
      if (storedKey === prefixOf(path) + key && path !== site.pathname && isKey(key)) {
        if (!found.has(path)) found.set(path, []);
        found.get(path).push([key, text]);
      }
    }
    return found;
  }

  readAll();
  addEventListener("storage", ({ key, newValue }) => {
    if (key === null) readAll();
    else if (key.startsWith(prefix)) note(key, newValue);
    else return;
    announce(true);
  });
  // A page that the Back button restores has heard nothing in the meantime.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    readAll();
    announce(true);
  });

  return {
    FORMAT, site, isKey, entries, add, elsewhere, draft, drafts, best, answerTo, answered,
    noteScore, files, addFiles, shares,
    trouble: () => trouble,
    unsaved: () => unsaved.size,
  };
})();
