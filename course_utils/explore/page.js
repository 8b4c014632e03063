// How an explorer gets on with the notebook around it.

const PAUSE = 5000; // ms without input before the stored picture, which is slow to draw, is renewed
const INPUTS = ["pointerdown", "keydown", "wheel"];
const NEXT_CELL = 32; // px of it stay in view, or JupyterLab's full windowing scrolls back to it
const LEAST_HEIGHT = 220; // px, below which a picture's labels are too small to read

// A focused control keeps the keys that work it. Every other shortcut stays Jupyter's.
const OWN_KEYS = {
  ".noUi-handle, .course-handle, select": Object.keys(ARROWS),
  button: ["Enter"],
};

function claimKeys(event) {
  const { target, key, ctrlKey, metaKey, altKey, shiftKey } = event;
  if (!target.closest?.(".course-explorer")) return;
  const shortcut = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
  for (const [controls, keys] of Object.entries(OWN_KEYS)) {
    if (target.matches(controls))
      target.toggleAttribute("data-lm-suppress-shortcuts", keys.includes(key) && !shortcut);
  }
  // ipywidgets' text boxes stop every key, so Ctrl+S would be the browser's.
  if (shortcut && target.matches("input")) event.stopPropagation = () => {};
}

// In a low window the picture shrinks, to leave room for its controls and readout.
function fitWindow(explorer, scroller) {
  const svg = explorer.querySelector(".course-figure svg");
  const around = explorer.offsetHeight - svg.clientHeight + innerHeight - scroller.clientHeight;
  svg.style.maxHeight = `max(${LEAST_HEIGHT}px, 100vh - ${around + NEXT_CELL + 8}px)`;
}

// Shift+Enter scrolls to the next cell before there is an explorer to make room for. So put the
// explorer at the foot of the window: the question above it is then in view, and the answer is not.
function bringIntoView(explorer, scroller) {
  const cell = explorer.closest(".jp-Cell");
  const [box, page] = [explorer, scroller].map((node) => node.getBoundingClientRect());
  if (box.bottom < page.top - NEXT_CELL || box.top > page.bottom + NEXT_CELL) return;
  const active = scroller.querySelector(".jp-Cell.jp-mod-active");
  const ahead = active?.dataset.windowedListIndex - cell.dataset.windowedListIndex;
  const toFoot = cell.getBoundingClientRect().bottom + NEXT_CELL - page.bottom;
  const toHead = box.top - page.top;
  if (ahead === 1) scroller.scrollTop += Math.min(toFoot, toHead);
  if (ahead === 0) scroller.scrollTop += Math.min(Math.max(toFoot, 0), toHead); // Ctrl+Enter
}

// Asks the kernel to renew the stored picture: after a pause, on leaving, and for every save.
function keepStored(model, explorer, signal) {
  const notebook = model.widget_manager?.context; // only JupyterLab and Notebook 7 have one
  let [timer, touched, saving] = [0, false, null];

  function ask() {
    clearTimeout(timer);
    if (!touched) return;
    if (explorer.matches(":active")) return later(); // never during a drag
    model.set("asked", model.get("asked") + 1);
    model.save_changes();
  }

  function later() {
    touched = true;
    clearTimeout(timer);
    timer = setTimeout(ask, PAUSE);
  }

  // A save does not wait for the kernel. If it took an old picture, it is followed by another.
  function saveAgain() {
    if (!saving?.completed || !saving.answered) return;
    if (saving.behind && !notebook.isDisposed) notebook.save().catch(console.error);
    saving = null;
  }

  function onSave(_, state) {
    if (state === "started") {
      saving = touched && !explorer.matches(":active") ? { behind: false } : null;
      ask();
    } else if (saving && state === "completed") {
      saving.completed = true;
      saveAgain();
    }
  }

  model.on("change:stored", () => {
    const [number, changed] = model.get("stored");
    if (!saving) return;
    saving.behind ||= changed;
    saving.answered = number === model.get("asked");
    saveAgain();
  });
  model.on("change:frame", later);
  for (const type of ["pointerdown", "keydown"]) explorer.addEventListener(type, later, true);
  explorer.addEventListener("focusout", ({ relatedTarget }) => {
    if (!explorer.contains(relatedTarget)) ask();
  });
  notebook?.saveState.connect(onSave);
  signal?.addEventListener("abort", () => {
    touched = false;
    notebook?.saveState.disconnect(onSave);
  });
}

function joinPage(model, el, signal) {
  window.addEventListener("keydown", claimKeys, { capture: true, signal });

  // Only a cell that has just been run may scroll, and only until the learner does anything.
  let following = !model.get("seen");
  for (const type of INPUTS)
    window.addEventListener(type, () => (following = false), { capture: true, once: true });
  model.set("seen", true);
  model.save_changes();

  let explorer; // the box round the controls and the picture, which is made after both
  const sizes = new ResizeObserver(() => {
    if (!el.offsetHeight) return;
    if (!explorer && (explorer = el.closest(".course-explorer"))) {
      keepStored(model, explorer, signal);
      sizes.observe(explorer.closest(".jp-Cell") ?? explorer);
    }
    const scroller = explorer?.closest(".jp-WindowedPanel-outer");
    if (scroller) fitWindow(explorer, scroller);
    if (scroller && following) bringIntoView(explorer, scroller);
    else sizes.disconnect();
  });
  sizes.observe(el);
}
