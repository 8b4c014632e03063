// Saves the learner's work to a file and loads it, and says when the browser cannot keep it.

function saveAs(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

(() => {
  const KIND = "regression-course work";
  const LARGEST = 20e6; // bytes. A browser stores about 5 million characters.
  const WHY = {
    full: "This browser’s storage for the site is full, so your latest work is not being kept.",
    refused: "This browser does not let the site store anything, so your work is not being kept.",
  };
  let inFile = ""; // the keys that the last saved file held

  const allKeys = () => courseStore.entries().map(([key]) => key).join();

  /** 32-bit FNV-1a, over UTF-16 code units. It shows damage that leaves the JSON readable. */
  function checksum(entries) {
    const text = entries.flat().join("\0");
    let hash = 0x811c9dc5;
    for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
    return hash >>> 0;
  }

  function save() {
    const entries = courseStore.entries();
    const work = { kind: KIND, format: courseStore.FORMAT, checksum: checksum(entries), entries: Object.fromEntries(entries) };
    saveAs(`course-work-${new Date().toLocaleDateString("sv")}.json`, JSON.stringify(work, null, 1), "application/json");
    inFile = allKeys();
  }

  /** All of a file's entries, or an error whose message follows the file's name. */
  async function read(file) {
    if (file.size > LARGEST) throw new Error("is over 20 MB, which is far more than any saved work.");
    const text = await file.text().catch(() => Promise.reject(new Error("could not be read.")));
    const damaged = new Error("is damaged, or has been edited. Save it again where it came from.");
    let work;
    try {
      work = JSON.parse(text);
    } catch {
      if (text.includes(KIND)) throw damaged;
    }
    if (work?.cells) throw new Error("is a notebook. Choose a file made by “Save my work to a file”.");
    if (work?.kind !== KIND) throw new Error("was not made by “Save my work to a file”.");
    if (work.format > courseStore.FORMAT) throw new Error("comes from a later version of the course. Load it there.");
    const entries = Object.entries(work.entries ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
    const sound = entries.every(([key, value]) => courseStore.isKey(key) && typeof value === "string");
    if (work.format !== courseStore.FORMAT || !sound || work.checksum !== checksum(entries)) throw damaged;
    return entries;
  }

  /** Returns what was new, in words. */
  function merge(entries) {
    const keys = courseStore.add(entries, true);
    if (!keys.length) return "All of it was here already.";
    const names = (pattern) => new Set(keys.map((key) => key.match(pattern)?.[1]).filter(Boolean)).size;
    const counts = [
      `answers: ${names(/^(?:draft|scored)\/(\w+)/)}`,
      `scores: ${names(/^file\/(\w+)@/)}`,
      `practice attempts: ${names(/^file\/practice\/(.*)/)}`,
    ];
    return `Added ${counts.join(", ")}. ${WHY[courseStore.trouble()] ?? "What was here is still here."}`;
  }

  function keeping(box) {
    const said = box.querySelector("[role=status]");
    const input = box.querySelector("input");
    box.querySelector("[value=save]").onclick = save;
    box.querySelector("[value=load]").onclick = () => input.click();
    input.onchange = async () => {
      const [file] = input.files;
      try {
        said.textContent = `Loaded ${file.name}. ${merge(await read(file))}`;
      } catch (error) {
        said.textContent = `${file.name} ${error.message} Nothing was changed.`;
      }
      input.value = "";
    };
    for (const path of courseStore.elsewhere().keys()) {
      const onclick = () => (said.textContent = merge(courseStore.elsewhere().get(path) ?? []));
      const words = ["This browser also has work from the copy of the course at ", element("code", {}, path), ". "];
      said.before(element("p", {}, ...words, element("button", { onclick }, "Add it here")));
    }
  }

  const warning = element("div", { className: "not-kept work", role: "alert" });

  function warn() {
    const why = courseStore.unsaved() ? WHY[courseStore.trouble()] : "";
    if (why === (warning.dataset.why ?? "")) return;
    warning.dataset.why = why;
    const advice = " Before you leave this page, save it to a file. You can load that in another browser. ";
    warning.replaceChildren(...(why ? [why + advice, element("button", { onclick: save }, "Save my work to a file")] : []));
  }

  /** Under an exercise: the version that earned its points, and any from another tab or a file. */
  function showVersions(exercise) {
    const name = exercise.dataset.exercise;
    const [latest, ...others] = courseStore.drafts(name);
    const best = courseStore.best(name)?.source;
    const versions = others.filter((text) => text !== best).map((text) => ["From another tab, or a file:", text]);
    if (best !== undefined && best !== latest) versions.unshift(["This one earned your points:", best]);
    const key = JSON.stringify(versions);
    const old = exercise.querySelector(".versions");
    if (key === (old?.dataset.key ?? "[]")) return;
    old?.remove();
    if (!versions.length) return;
    const fold = element("details", { className: "versions work" }, element("summary", {}, "Other versions of your answer"));
    fold.dataset.key = key;
    for (const [words, text] of versions) {
      fold.append(element("p", { className: "note" }, words), element("pre", {}, element("code", {}, text)));
    }
    exercise.append(fold);
  }

  function update() {
    warn();
    for (const exercise of document.querySelectorAll("[data-exercise]")) showVersions(exercise);
  }

  document.body.append(warning);
  for (const box of document.querySelectorAll(".keeping")) {
    keeping(box);
    box.querySelector("[role=status]").textContent = WHY[courseStore.trouble()] ?? "";
  }
  addEventListener("course-work", update);
  addEventListener("beforeunload", (event) => courseStore.unsaved() && inFile !== allKeys() && event.preventDefault());
  update();
})();
