// Swaps the layers that Python draws.

function liveFrame(model) {
  return { ...model.get("frame"), background: model.get("background") };
}

async function render({ model, el }) {
  const models = await Promise.all(
    model.get("models").map((id) => model.widget_manager.get_model(id)),
  );
  const [width, height] = model.get("size");
  el.classList.add("course-figure");
  el.innerHTML = `
    <svg viewBox="0 0 ${width} ${height}" role="group" style="max-width: ${width / 0.72}px">
      <g aria-hidden="true"></g><g aria-hidden="true"></g><g></g>
    </svg>
    <div class="course-readout" role="status"></div>`;
  const [svg, readout] = el.children;
  const [background, foreground, handles] = svg.children;
  svg.setAttribute("aria-label", model.get("alt"));
  const [showPoints, sendPress] = addPoints(model, svg, handles);

  // Ids belong to the whole page, so each layer of each view gets its own.
  const view = Math.random().toString(36).slice(2);
  function fill(layer, markup, prefix) {
    layer.innerHTML = markup.replace(/( id="|"url\(#|href="#)(?=\w+\)?")/g, `$1${prefix}${view}`);
  }

  let shown = {};
  function show(frame) {
    if (frame.background !== shown.background) fill(background, frame.background, "b");
    if (frame.svg !== shown.svg) fill(foreground, frame.svg, "f");
    if (frame.text !== shown.text) readout.textContent = frame.text;
    readout.classList.toggle("course-error", Boolean(frame.error));
    if (`${[frame.drag, frame.handles]}` !== `${[shown.drag, shown.handles]}`) showPoints(frame);
    shown = frame;
  }

  function catchUp() {
    do models.filter((each) => each.comm_live).forEach(sendNow);
    while (sendPress());
  }

  const closing = new AbortController();
  beforeCells(catchUp, closing.signal);
  const offer = holdFrames(model, models, el, show, closing.signal);
  model.on("change:frame change:background", () => offer(liveFrame(model)));
  show(liveFrame(model));
  joinPage(model, el, closing.signal);
  return () => closing.abort();
}

export default { render };
