// Swaps the frames that Python drew. It knows their numbers, and no maths.

// Frames come as gzipped JSON, in base 64.
async function download(address) {
  const script = await dataScript(address);
  const bytes = Uint8Array.from(atob(script.packed), (letter) => letter.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

function setPosition(input, position) {
  if (Number(input.value) === position) return;
  input.value = position;
  input.dispatchEvent(new Event("input"));
}

// A drag sets controls, by the rules that dragging.py describes. Returns what draws the handles.
function makeDraggable(figure, controls) {
  const moves = JSON.parse(figure.dataset.moves);
  if (!moves.length) return () => {};
  const [rings, places] = figure.querySelectorAll(".handles path");
  const circles = (points, r) =>
    points.map(([x, y]) => `M${x - r} ${y}a${r} ${r} 0 1 0 0 -0.01`).join("");
  const gaps = (points, { x, y }) => points.map((p) => Math.hypot((p[0] ?? x) - x, (p[1] ?? y) - y));
  const nearest = (points, pointer) => {
    const distances = gaps(points, pointer);
    return distances.indexOf(Math.min(...distances));
  };
  let handles, held;
  const show = (points) => rings.setAttribute("d", circles((handles = points), 8));

  // On a phone there is a window onto each panel, besides the whole picture.
  for (const svg of figure.querySelectorAll("svg[role=img], .pieces > div > svg")) {
    const at = (event) =>
      new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    const near = (event) => Math.min(...gaps(handles, at(event))) < 18;
    // Only a touch on a handle keeps the page from scrolling.
    svg.addEventListener("touchstart", (e) => near(e.touches[0]) && e.preventDefault(), {
      passive: false,
    });
    svg.onpointerdown = (event) => {
      if (event.button || !near(event)) return;
      held = moves[nearest(handles, at(event))];
      svg.setPointerCapture(event.pointerId);
      const spots = held.rules.flatMap((rule) => rule.pixels ?? []);
      places.setAttribute("d", circles(spots.filter((spot) => !spot.includes(null)), 4));
    };
    svg.onpointermove = (event) => {
      svg.style.cursor = held || near(event) ? "grab" : "";
      for (const { control, position, pixels } of held?.rules ?? []) {
        setPosition(controls[control].input, position ?? nearest(pixels, at(event)));
      }
    };
    svg.onlostpointercapture = () => {
      held = null;
      places.removeAttribute("d");
    };
  }
  show(JSON.parse(figure.dataset.handles));
  return show;
}

function enliven(figure) {
  const files = JSON.parse(figure.dataset.files);
  const perFile = Number(figure.dataset.perFile);
  const [background, foreground] = figure.querySelector("svg").children;
  const readout = figure.querySelector(".course-readout");
  const controls = [];
  for (const box of figure.querySelectorAll("[data-labels]")) {
    controls[box.dataset.axis] = {
      labels: JSON.parse(box.dataset.labels),
      input: box.querySelector("input, select, button"),
      shown: box.querySelector("span"),
    };
  }
  const showHandles = makeDraggable(figure, controls);
  const requests = [];
  const loaded = [];
  let backgroundShown;

  const position = (input) => Number(input.type === "checkbox" ? input.checked : input.value);
  const wanted = () => controls.reduce((n, c) => n * c.labels.length + position(c.input), 0);
  const wantedFile = () => Math.floor(wanted() / perFile);

  // Resolves to whether the file came. One that did not is asked for again at the next move.
  function load(file) {
    return (requests[file] ??= download(files[file]).then(
      (content) => Boolean((loaded[file] = content)),
      () => Boolean((requests[file] = null)),
    ));
  }

  // One at a time and nearest first, so that a file that a move needs never waits in a queue.
  async function loadRest() {
    const distance = (file) => Math.abs(file - wantedFile());
    const rest = [...files.keys()].filter((file) => !loaded[file]);
    if (rest.length && (await load(rest.sort((a, b) => distance(a) - distance(b))[0]))) loadRest();
  }

  let loading = false;
  function startLoading() {
    if (!loading) loadRest();
    loading = true;
  }

  async function draw() {
    const [number, file] = [wanted(), wantedFile()];
    if (!loaded[file]) {
      figure.ariaBusy = "true";
      await load(file);
      if (number !== wanted()) return;
    }
    figure.ariaBusy = null;
    readout.classList.toggle("course-error", !loaded[file]);
    if (!loaded[file]) {
      foreground.innerHTML = "";
      showHandles([]);
      readout.textContent = "This picture did not load. Check your connection, and move again.";
      return;
    }
    const [backgrounds, frames] = loaded[file];
    const frame = frames[number % perFile];
    if (frame.background !== backgroundShown) background.innerHTML = backgrounds[frame.background];
    backgroundShown = frame.background;
    foreground.innerHTML = frame.svg;
    readout.textContent = frame.text;
    showHandles(frame.handles);
  }

  for (const { labels, input, shown } of controls) {
    input.oninput = () => {
      if (shown) shown.textContent = labels[input.value];
      if (input.type === "range") input.ariaValueText = labels[input.value];
      draw();
    };
    if (input.type === "button") {
      input.onclick = () => setPosition(input, (position(input) + 1) % labels.length);
    }
    input.addEventListener("pointerenter", startLoading);
  }
  figure.addEventListener("focusin", startLoading);
  figure.addEventListener("pointerdown", startLoading);
  if (files.length) {
    new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && load(wantedFile())).observe(
      figure,
    );
  }
}

document.querySelectorAll(".course-figure").forEach(enliven);
