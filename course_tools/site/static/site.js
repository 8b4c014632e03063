// What every page has: two helpers, the theme switch, the menu, and boxes that scroll by keyboard.

const root = document.documentElement;

/** Strings among the children stay text. */
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A page opened from disk may not fetch(), so its data come in scripts that put them on their element. */
async function dataScript(src) {
  const script = element("script", { src });
  await new Promise((onload, onerror) => {
    document.head.append(Object.assign(script, { onload, onerror }));
  }).finally(() => script.remove());
  return script;
}

addEventListener("DOMContentLoaded", () => {
  document.getElementById("theme").onclick = () => {
    const dark = root.style.colorScheme
      ? root.style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.style.colorScheme = dark ? "light" : "dark";
    localStorage.setItem("course-theme", root.style.colorScheme);
  };

  const contents = document.getElementById("contents");
  contents.addEventListener("click", ({ target }) => {
    if (target.closest("a")) contents.togglePopover(false);
  });

  // Only a box that overflows is worth a stop for the Tab key.
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      const box = target.closest(".scrolls");
      if (box.scrollWidth > box.clientWidth && box.clientHeight) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  });
  for (const box of document.querySelectorAll(".scrolls, .scrolls > *")) watcher.observe(box);
});

// Last, as it throws in a browser that refuses storage.
root.style.colorScheme = localStorage.getItem("course-theme") ?? "";
