// Holds the frames of the sliders that are pointed at or focused, and chooses what to show.

const MOST_FRAMES = 400; // for each of those two sliders
const MOST_BYTES = 20e6;
const FEW_FRAMES = 9; // for one that is not the last to have been touched
const REST = 150; // ms for which one slider must be still before the other is drawn again

// One of ipywidgets' sliders. A list of options has its indices as positions.
class Slider {
  constructor(model) {
    this.model = model;
    this.trait = model.has("index") ? "index" : "value";
  }

  get position() {
    return this.model.get(this.trait);
  }

  get range() {
    if (this.trait === "index") return [0, this.model.get("_options_labels").length - 1, 1];
    return ["min", "max", "step"].map((name) => this.model.get(name));
  }

  // 0.35, and not 0.35000000000000003.
  tidy(position) {
    return Number(position.toFixed(Math.max(0, 6 - Math.floor(Math.log10(this.range[2])))));
  }

  // Nearest first. Its own position is third, to be drawn as it is when the slider comes back.
  nearest(count) {
    const [low, high, step] = this.range;
    const here = Math.round((this.position - low) / step);
    const last = Math.ceil(this.tidy(high - low) / step);
    const steps = [here + 1, here - 1, here];
    for (let away = 2; away <= count; away++) steps.push(here + away, here - away);
    const inside = steps.filter((k) => k >= 0 && k <= last).slice(0, count);
    return [...new Set(inside.map((k) => this.tidy(Math.min(low + k * step, high))))];
  }
}

// Rounded up to a power of two, so that the room for frames seldom changes.
function bytes({ svg, text, background = "" }) {
  return 2 ** Math.ceil(Math.log2(svg.length + text.length + background.length));
}

// Calls `show` with each frame that is due. Returns the function to give each live frame to.
function holdFrames(model, models, el, show, signal) {
  const picture = models.at(-1);
  const places = model.get("sliders");
  const sliders = places.map((place) => new Slider(models[place]));
  const holds = new Map(); // for a slider: its ticket, its frames by position, and those asked for
  const passed = new Set(); // where the sliders have been since a held frame was shown
  let pointed, focused, latest, timer, moving, showing, dragging;
  let [trusted, asking, largest] = [true, false, bytes(model.get("frame"))];

  const at = () => sliders.map((slider) => slider.position);
  const controls = () => el.closest(".widget-vbox")?.querySelector(".course-controls");
  const element = (slider) => controls()?.children[places[sliders.indexOf(slider)]];
  const sliderAt = (target) => sliders.find((slider) => element(slider)?.contains(target));
  const room = () => Math.min(MOST_FRAMES, Math.floor(MOST_BYTES / largest));

  function ask() {
    if (!picture.comm_live) return holds.clear();
    const due = (slider) => slider === latest || holds.has(slider) || !moving;
    const kept = trusted ? [focused, pointed].filter(Boolean).filter(due) : [];
    const gone = [...holds.keys()].filter((slider) => !kept.includes(slider));
    gone.forEach((slider) => holds.delete(slider));
    let changed = asking && (gone.length || !holds.size);
    for (const slider of kept) {
      if (!holds.has(slider))
        holds.set(slider, { ticket: Math.random(), frames: new Map(), asked: [] });
      const hold = holds.get(slider);
      const count = Math.min(room(), slider === latest ? MOST_FRAMES : FEW_FRAMES);
      const near = slider.nearest(Math.ceil(count / 2));
      if (hold.asked.length <= room() && near.every((p) => hold.asked.includes(p))) continue;
      hold.asked = slider.nearest(count);
      for (const p of hold.frames.keys()) if (!hold.asked.includes(p)) hold.frames.delete(p);
      changed = true;
    }
    if (!changed) return;
    const wanted = [...holds].map(([slider, { ticket, frames, asked }]) => {
      const positions = asked.filter((position) => !frames.has(position));
      return { slider: sliders.indexOf(slider), ticket, positions };
    });
    wanted.sort((a, b) => a.positions.length - b.positions.length);
    model.send({ at: at(), wanted });
    asking = wanted.length > 0;
  }

  // After the picture has changed, and after the control's own message has gone.
  function askSoon() {
    clearTimeout(timer);
    timer = setTimeout(ask);
  }

  function forget() {
    holds.clear();
    latest = undefined;
    askSoon();
  }

  // No frame is held for a point, a button or a menu, so the picture waits for the kernel.
  function awaitKernel() {
    forget();
    if (el.matches(".course-waiting")) return;
    el.classList.add("course-waiting");
    const iopub = { status: () => el.classList.remove("course-waiting") };
    setTimeout(() => picture.comm_live && picture.send({}, { iopub }), REST);
  }

  function nowShowing(positions) {
    showing = `${positions}`;
    el.classList.toggle("course-behind", false);
  }

  function showHeld(slider) {
    const frame = holds.get(slider)?.frames.get(slider.position);
    if (!frame) return false;
    show({ ...frame, drag: model.get("frame").drag });
    nowShowing(at());
    passed.clear();
    return true;
  }

  function offer(live) {
    if (`${live.at}` !== `${at()}` && !passed.has(`${live.at}`)) return;
    show(live);
    nowShowing(live.at);
  }

  function moved(slider) {
    for (const other of holds.keys()) if (other !== slider) holds.delete(other);
    const held = showHeld(slider);
    // Once this move has been sent, the kernel need not draw the rest of a drag that is held.
    queueMicrotask(() => keepBack(slider.model, held && slider === dragging));
    if (!held) {
      passed.add(`${at()}`);
      if (`${liveFrame(model).at}` === `${at()}`) offer(liveFrame(model));
    }
    latest = slider;
    askSoon();
    clearTimeout(moving);
    moving = setTimeout(() => {
      moving = undefined;
      for (const each of sliders) keepBack(each.model, false);
      el.classList.toggle("course-behind", showing !== `${at()}`);
      ask();
    }, REST);
  }

  function receive({ outdated, ticket, position, frame }) {
    if (outdated) return forget();
    const [slider, hold] = [...holds].find(([, each]) => each.ticket === ticket) ?? [];
    if (!hold?.asked.includes(position)) return;
    largest = Math.max(largest, bytes(frame));
    hold.frames.set(position, { background: model.get("background"), ...frame });
    if (position === slider.position && showing !== `${at()}`) showHeld(slider);
    if (hold.asked.length > room()) ask();
  }

  // Every live frame is also a test of the held one. A scene that fails stays live.
  function test(live) {
    for (const [slider, { frames }] of holds) {
      const place = sliders.indexOf(slider);
      const held = frames.get(live.at[place]);
      if (!held || `${at().with(place, live.at[place])}` !== `${live.at}`) continue;
      if (["svg", "text", "background"].some((part) => held[part] !== live[part])) trusted = false;
    }
    if (!trusted) forget();
  }

  function listen(types, listener) {
    for (const type of types) document.addEventListener(type, listener, { capture: true, signal });
  }

  function attend(slider) {
    latest = slider ?? latest;
    if (slider || holds.size) askSoon();
    return slider;
  }

  listen(["pointerover", "pointerdown", "pointerup"], ({ type, target, buttons }) => {
    if (type !== "pointerover" || !buttons) pointed = attend(sliderAt(target));
    if (type !== "pointerover") dragging = type === "pointerdown" && pointed;
  });
  listen(["focusin"], ({ target }) => (focused = attend(sliderAt(target))));
  listen(["click", "change"], ({ target }) => {
    if (controls()?.contains(target) && !sliderAt(target)) awaitKernel();
  });
  model.on("change:drag", awaitKernel);
  model.on("msg:custom", receive);
  for (const slider of sliders) {
    const listener = () => moved(slider);
    slider.model.on(`change:${slider.trait}`, listener);
    signal.addEventListener("abort", () => slider.model.off(null, listener));
  }

  // An untidy slider sends back each value that the kernel gives it, and can so undo a later one.
  new ResizeObserver(() => {
    for (const slider of sliders) {
      const track = element(slider)?.querySelector(".noUi-target");
      if (track) track.noUiSlider.options.format.to = (position) => slider.tidy(position);
    }
  }).observe(el);

  showing = `${model.get("frame").at}`;
  return (live) => {
    test(live);
    offer(live);
    if (`${live.at}` === `${at()}`) passed.clear();
  };
}
