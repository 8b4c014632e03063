// Starts the checking of answers, or says why there is none. Not a module: none loads from disk.

(async () => {
  const items = [...document.querySelectorAll("[data-exercise]")];
  if (!items.length) return;

  function sayWhyNot(item, reason) {
    const link = element("a", { href: item.dataset.notebook, download: "" }, "the notebook");
    item.append(element("p", { className: "note" }, `${reason} You can answer it in `, link, "."));
  }

  if (location.protocol === "file:") {
    const reason =
      "This page was opened from disk, where a browser will not start Python, so it cannot check your " +
      "answer. To change that, run “python -m http.server” in the site’s folder and open the address shown.";
    for (const item of items) sayWhyNot(item, reason);
    return;
  }
  const { setUp } = await import("./items.js");
  await setUp(items, sayWhyNot);
})();
