// "Download this notebook": the lesson with the learner's answers in it. It needs no Python.

(() => {
  const cellOf = (type, id, source) =>
    ({ cell_type: type, id, metadata: {}, source, ...(type === "code" && { execution_count: null, outputs: [] }) });

  const { answerTo } = courseStore;
  const loaded = new Map();

  /** The notebook of the page at this address, as a learner is given it. */
  async function notebookOf(page) {
    const src = page.href.replace(/\.\w+$/, "/notebook.js");
    if (!loaded.has(src)) loaded.set(src, (await dataScript(src)).notebook);
    return loaded.get(src);
  }

  function homeOf(name) {
    const lesson = OUTLINE.find(({ exercises }) => Object.hasOwn(exercises, name));
    return lesson && notebookOf(new URL(lesson.path, courseStore.site));
  }

  /** What `check` leaves in its output for `course grade`: see course_utils/checking/scores.py. */
  function record(name, files) {
    const scores = Object.keys(files).map((path) => path.split("@")).filter(([own]) => own === name);
    const share = courseStore.shares().get(name) ?? 0;
    const kept = scores.findLast(([, own, digest]) => digest && Number(own) === share);
    const metadata = { course_answers: { [name]: { share, answer: kept ? files[kept.join("@")] : "" } } };
    return { output_type: "display_data", data: { "text/plain": "" }, metadata };
  }

  /** As prose, so that they are neither lost nor run. */
  function otherVersions(name) {
    const others = courseStore.drafts(name).filter((text) => text !== answerTo(name));
    if (!others.length) return [];
    const blocks = others.map((text) => {
      const fence = (text.match(/`+/g) ?? []).reduce((a, b) => (b.length > a.length ? b : a), "``") + "`";
      return `${fence}python\n${text}\n${fence}`;
    });
    const words = `On the website you also wrote this for \`${name}\`. Only the answer above is run and marked.`;
    return [cellOf("markdown", `draft-${name}`, [words, ...blocks].join("\n\n"))];
  }

  async function withAnswers(notebook) {
    const files = courseStore.files();
    const cells = notebook.cells.flatMap((cell) => {
      const [, role, name] = cell.id.match(/^(answer|check)-(\w+)$/) ?? [];
      if (!name) return [cell];
      if (role === "answer") return [{ ...cell, source: answerTo(name)?.trim() ? answerTo(name) : cell.source }];
      const standing = record(name, files);
      if (answerTo(name) === undefined && !standing.metadata.course_answers[name].share) return [cell];
      return [{ ...cell, outputs: [standing] }, ...otherVersions(name)];
    });
    // Before the lesson's own code, so that it overwrites none of the lesson's names.
    const borrowed = await borrowedCode(notebook, answerTo, (name) => courseStore.drafts(name)[0], homeOf);
    if (borrowed) {
      const source = `# Your answers below use this, from your other work on the website.\n${borrowed}`;
      cells.splice(cells.findIndex((cell) => cell.cell_type === "code"), 0, cellOf("code", "borrowed", source));
    }
    const lines = (text) => text.toWellFormed().match(/[^\n]*\n|[^\n]+/g) ?? [];
    return { ...notebook, cells: cells.map((cell) => ({ ...cell, source: lines(cell.source) })) };
  }

  const trouble = element("span", { role: "alert" }, " (It did not load. Try again.)");
  document.addEventListener("click", async (event) => {
    const link = event.target.closest?.('a[download][href$=".ipynb"]');
    if (!link) return;
    event.preventDefault();
    trouble.remove();
    try {
      const notebook = await withAnswers(await notebookOf(link));
      saveAs(link.href.split("/").at(-1), `${JSON.stringify(notebook, null, 1)}\n`, "application/x-ipynb+json");
    } catch {
      link.after(trouble);
    }
  });
})();
