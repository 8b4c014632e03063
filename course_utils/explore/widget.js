// Swaps the layers that Python draws.

function render({ model, el }) {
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
  const showPoints = addPoints(model, svg, handles);

  // Ids belong to the whole page, so each layer of each view gets its own.
  const view = Math.random().toString(36).slice(2);
  function fill(layer, markup, prefix) {
    layer.innerHTML = markup.replace(/( id="|"url\(#|href="#)(?=\w+\)?")/g, `$1${prefix}${view}`);
  }

  function drawBackground() {
    fill(background, model.get("background"), "b");
  }

  function drawFrame() {
    const frame = model.get("frame");
    fill(foreground, frame.svg, "f");
    readout.textContent = frame.text;
    readout.classList.toggle("course-error", Boolean(frame.error));
    showPoints(frame);
  }

  model.on("change:background", drawBackground);
  model.on("change:frame", drawFrame);
  drawBackground();
  drawFrame();
  joinPage(model, el);
}

export default { render };
