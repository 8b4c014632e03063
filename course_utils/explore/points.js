// The points that can be dragged. Their moves are reported in the figure's own pixels.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 4;

// Returns the function that puts the points where a frame has them.
function addPoints(model, svg, handles) {
  function place(handle, x, y) {
    handle.setAttribute("cx", x);
    handle.setAttribute("cy", y);
  }

  function move(handle, index, x, y) {
    place(handle, x, y);
    model.set("drag", [(model.get("drag")[0] ?? 0) + 1, index, x, y]);
    model.save_changes();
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
      move(handle, index, x, y);
    };
    handle.onkeydown = (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      event.stopPropagation();
      const [dx, dy] = ARROWS[event.key].map((d) => d * KEY_STEP * (event.shiftKey ? 5 : 1));
      move(handle, index, handle.cx.baseVal.value + dx, handle.cy.baseVal.value + dy);
    };
    handles.append(handle);
  }

  return (frame) => {
    // A frame that is behind the latest drag must not pull the handle back.
    if (!frame.error && frame.drag[0] !== model.get("drag")[0]) return;
    while (handles.children.length > frame.handles.length) handles.lastChild.remove();
    while (handles.children.length < frame.handles.length) addHandle(handles.children.length);
    frame.handles.forEach(([x, y], index) => place(handles.children[index], x, y));
  };
}
