// Practice cards and tables of points. Python does the work, and card.js is the notebook's own.

(() => {
  const PRACTICE = "course_tools.site.browser.practice";
  const address = (path) => new URL(path, courseStore.site).href;
  const lessonOf = (number) => OUTLINE.find((lesson) => lesson.number === number);
  const numberIn = (text) => (text ? Number(text) : null);

  async function whyNot() {
    if (location.protocol === "file:") return "A page that is opened from disk cannot run Python.";
    return (await import(address("static/python.js"))).python.unavailable();
  }

  /** Python, with its progress shown in this box. */
  async function pythonFor(box) {
    const { python } = await import(address("static/python.js"));
    if (!box.dataset.watched) python.showLoading(box);
    box.dataset.watched = "yes";
    return python;
  }

  const stock = new Map();

  async function pictureAt(place) {
    if (!place) return "";
    const [file, key] = place.split("#");
    if (!stock.has(file)) {
      const response = await fetch(address(file), { cache: "no-cache" }).catch(() => null);
      if (!response?.ok) throw new Error("The next picture did not load. Try again.");
      const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
      stock.set(file, await new Response(unpacked).json());
    }
    if (!stock.get(file)[key]) throw new Error("The site has been updated. Reload this page.");
    return stock.get(file)[key];
  }

  /** What card.js expects of a widget's model. Messages go to Python one at a time. */
  async function cardModel(python, lesson, report) {
    const listeners = {};
    let state, picture, queue = Promise.resolve();

    async function moveTo(next) {
      picture = await pictureAt(next.asked.picture);
      const before = state;
      state = next;
      for (const part of ["asked", "reply"]) {
        if (JSON.stringify(before?.[part]) !== JSON.stringify(next[part])) listeners[`change:${part}`]?.();
      }
    }

    await moveTo(await python.call(`${PRACTICE}.begin`, lesson));
    return {
      get: (part) => (part === "asked" ? { ...state.asked, picture } : state.reply),
      on: (event, listener) => (listeners[event] = listener),
      send(message) {
        queue = queue
          .then(async () => {
            await moveTo(await python.call(`${PRACTICE}.receive`, state, message));
            if (message.do !== "prepare") report("");
          })
          .catch((error) => report(error.message));
      },
    };
  }

  /** Only a box that overflows is worth a stop for the Tab key. */
  function letScroll(card) {
    for (const box of card.querySelectorAll("pre, .course-picture")) {
      box.classList.add("scrolls");
      if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  }

  function practice(box) {
    const [start, note, choice] = ["button", ".trouble", "select"].map((part) => box.querySelector(part));
    const report = (words) => (note.textContent = words);
    let close, turn = 0;

    async function open() {
      const own = ++turn;
      report("");
      try {
        const [python, widget] = await Promise.all([pythonFor(box), import(address("static/card.js"))]);
        const model = await cardModel(python, numberIn(choice?.value ?? box.dataset.practice), report);
        if (own !== turn) return;
        close?.();
        const card = element("div");
        note.before(card);
        const release = widget.default.render({ model, el: card });
        const watchers = [ResizeObserver, MutationObserver].map((Kind) => new Kind(() => letScroll(card)));
        for (const watcher of watchers) watcher.observe(card, { childList: true, subtree: true });
        close = () => {
          release();
          for (const watcher of watchers) watcher.disconnect();
          card.remove();
        };
        if (document.activeElement === start) card.querySelector(".course-asked").focus({ preventScroll: true });
        start.hidden = true;
        card.scrollIntoView({ block: "nearest" });
      } catch (error) {
        report(error.message);
      }
    }

    start.onclick = open;
    if (choice) choice.onchange = () => close && open();
    box.openAt = (lesson) => {
      choice.value = lesson ?? "";
      open();
    };
  }

  /** A link to the card for this lesson, or for review. The review page has one card for all. */
  function practiceLink(lesson, words) {
    const link = element("a", { href: address(`review.html?lesson=${lesson ?? ""}#practice`) }, words);
    const box = document.querySelector("[data-practice]:has(select)");
    if (box) Object.assign(link, { href: "#practice", onclick: () => box.openAt(lesson) });
    return link;
  }

  function advice({ due, lesson, exercise }) {
    const number = String(lesson).padStart(2, "0");
    if (due) return ["Next: ", practiceLink(null, "review"), `. Skills due for review: ${due}.`];
    if (exercise) {
      const { path, exercises } = lessonOf(lesson);
      const href = `${address(path)}#${encodeURIComponent(exercises[exercise] ?? "")}`;
      return ["Next: ", element("a", { href }, element("code", {}, exercise), ` in lesson ${number}`), "."];
    }
    if (lesson !== null) return ["Next: ", practiceLink(lesson, `practise lesson ${number}`), ", to master its skills."];
    return ["Nothing is due. Go on to another lesson, and review on another day."];
  }

  function table([head, ...rows]) {
    const label = (text) => {
      const lesson = head[0] === "lesson" && lessonOf(parseInt(text));
      return lesson ? element("a", { href: address(lesson.path) }, text) : text;
    };
    const row = ([first, ...rest]) =>
      element("tr", {}, element("th", { scope: "row" }, label(first)), ...rest.map((text) => element("td", {}, text)));
    return element(
      "table",
      {},
      element("thead", {}, element("tr", {}, ...head.map((text) => element("th", { scope: "col" }, text)))),
      element("tbody", {}, ...rows.map(row)),
    );
  }

  /** It is worked out only while it can be seen, and unasked only if there is something to count. */
  function points(box) {
    const [start, note, place] = ["button", ".trouble", ".tables"].map((part) => box.querySelector(part));
    let visible = false, shown = "0", last = "";

    async function refresh(asked = false) {
      const files = String(Object.keys(courseStore.files()).length);
      if (!asked && (!visible || files === shown)) return;
      shown = files;
      try {
        const python = await pythonFor(box);
        const found = await python.call(`${PRACTICE}.overview`, numberIn(box.dataset.progress));
        if (last !== (last = JSON.stringify(found))) {
          place.replaceChildren(element("p", { className: "advice" }, ...advice(found.step)), ...found.tables.map(table));
        }
        if (document.activeElement === start) place.focus({ preventScroll: true });
        start.hidden = true;
        note.textContent = "";
      } catch (error) {
        start.hidden = false;
        note.textContent = error.message;
      }
    }

    start.onclick = () => refresh(true);
    addEventListener("course-work", () => refresh());
    // Reviews fall due while a tab is left open.
    document.addEventListener("visibilitychange", () => !document.hidden && visible && last && refresh(true));
    new IntersectionObserver((changes) => {
      visible = changes.at(-1).isIntersecting;
      refresh();
    }).observe(box);
  }

  const choice = document.querySelector("[data-practice] select");
  const wanted = new URLSearchParams(location.search).get("lesson");
  const boxes = document.querySelectorAll("[data-practice], [data-progress]");
  if (!boxes.length) return;
  whyNot().then((reason) => {
    for (const box of boxes) {
      if (reason) {
        const route = element("a", { href: address("index.html#notebooks") }, "the notebooks");
        const what = "practice" in box.dataset ? "Practice needs" : "Points and mastery need";
        box.replaceChildren(element("p", { className: "note" }, `${reason} ${what} it, so use `, route, "."));
      } else {
        ("practice" in box.dataset ? practice : points)(box);
        box.querySelector("button").disabled = false;
      }
    }
    if (!reason && [...(choice?.options ?? [])].some((option) => option.value === wanted)) {
      choice.closest("[data-practice]").openAt(wanted);
    }
  });
})();
