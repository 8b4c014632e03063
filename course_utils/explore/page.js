// How an explorer gets on with the notebook around it.

// The arrow keys belong to a focused slider or point. Every other shortcut stays Jupyter's.
function claimArrows({ target, key }) {
  if (target.matches?.(".course-controls .noUi-handle, .course-handle"))
    target.toggleAttribute("data-lm-suppress-shortcuts", key in ARROWS);
}

function joinPage(model, el) {
  window.addEventListener("keydown", claimArrows, true);
}
