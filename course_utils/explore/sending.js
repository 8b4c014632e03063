// When a control's value goes to the kernel. ipywidgets sends one at a time, and keeps the next
// back until the kernel has answered. It has no public way to hurry or to delay that one.

function sendNow(model) {
  if (!model._msg_buffer) return;
  const message = model.send_sync_message(model._msg_buffer, model._msg_buffer_callbacks);
  model.rememberLastUpdateFor(message);
  model._msg_buffer = null;
}

const keptBack = new WeakSet();

function keepBack(model, keep) {
  if (keep === keptBack.has(model)) return;
  if (keep) keptBack.add(model);
  else keptBack.delete(model);
  model._pending_msgs += keep ? 1 : -1;
  if (!model._pending_msgs) sendNow(model);
}

// A cell is run by a key or a click, and must not overtake what was done to the explorer before it.
function beforeCells(send, signal) {
  const listener = ({ key }) => key in ARROWS || send();
  for (const type of ["keydown", "pointerdown", "pointerup"])
    window.addEventListener(type, listener, { capture: true, signal });
}
