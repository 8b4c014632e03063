// The points that can be dragged. Their moves are reported in the figure's own pixels.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// Returns a function that puts the points where a frame has them, and one that sends a key press.
function addPoints(model, svg, handles) {
  function place(handle, x, y) {
    handle.setAttribute("cx", x);
    handle.setAttribute("cy", y);
  }

  function send(...move) {
    model.set("drag", [(model.get("drag")[0] ?? 0) + 1, ...move]);
    model.save_changes();
  }

  // A drag may overwrite the one before it, but every key press counts, so those wait their turn.
  const presses = [];
  let answered = true;
  function sendPress() {
    if (!presses.length) return false;
    const { index, key, steps } = presses.shift();
    answered = false;
    send(index, ...ARROWS[key].map((d) => d * steps), true);
    return true;
  }

  function press(index, key, steps) {
    const last = presses.at(-1);
    if (last?.index === index && last.key === key) last.steps += steps;
    else presses.push({ index, key, steps });
    if (answered) sendPress();
  }

  function addHandle(index) {
    const handle = document.createElementNS(svg.namespaceURI, "circle");
    const attributes = {
      class: "course-handle",
      r: 8,
      tabindex: 0,
      role: "button",
      "aria-label": `Point ${index + 1}: drag it, or use the arrow keys`,
    };
    for (const [name, value] of Object.entries(attributes)) handle.setAttribute(name, value);
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => {
      if (!handle.hasPointerCapture(event.pointerId)) return;
      const point = new DOMPoint(event.clientX, event.clientY);
      const { x, y } = point.matrixTransform(svg.getScreenCTM().inverse());
      place(handle, x, y);
      send(index, x, y);
    };
    handle.onkeydown = (event) => {
      if (!(event.key in ARROWS) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      event.stopPropagation();
      press(index, event.key, event.shiftKey ? 5 : 1);
    };
    handles.append(handle);
  }

  function showPoints(frame) {
    // A frame that is behind the latest drag must not pull the handle back.
    if (!frame.error && frame.drag[0] !== model.get("drag")[0]) return;
    while (handles.children.length > frame.handles.length) handles.lastChild.remove();
    while (handles.children.length < frame.handles.length) addHandle(handles.children.length);
    frame.handles.forEach(([x, y], index) => place(handles.children[index], x, y));
    answered = true;
    sendPress();
  }

  return [showPoints, sendPress];
}
