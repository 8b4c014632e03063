// "Download this notebook": the lesson with the learner's answers in it. It needs no Python.

(() => {
  const link = document.querySelector(".download a[download]");
  const cellOf = (type, id, source) =>
    ({ cell_type: type, id, metadata: {}, source, ...(type === "code" && { execution_count: null, outputs: [] }) });

  /** The version that counts: the one that earned the points or, with none, the latest. */
  const answerTo = (name) => courseStore.best(name)?.source ?? courseStore.drafts(name)[0];

  function load(address) {
    return new Promise((resolve, reject) => {
      const script = element("script", { src: address, onload: () => resolve(script.notebook), onerror: reject });
      document.head.append(script);
    });
  }

  /** What `check` leaves in its output for `course grade`: see course_utils/checking/scores.py. */
  function record(name, files) {
    const scores = Object.keys(files).map((path) => path.split("@")).filter(([own]) => own === name);
    const share = Math.max(0, ...scores.map(([, share]) => Number(share)).filter((share) => share <= 1));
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

  function withAnswers(notebook) {
    const files = courseStore.files();
    const cells = notebook.cells.flatMap((cell) => {
      const [, role, name] = cell.id.match(/^(answer|check)-(\w+)$/) ?? [];
      if (!name) return [cell];
      if (role === "answer") return [{ ...cell, source: answerTo(name) ?? cell.source }];
      const standing = record(name, files);
      if (answerTo(name) === undefined && !standing.metadata.course_answers[name].share) return [cell];
      return [{ ...cell, outputs: [standing] }, ...otherVersions(name)];
    });
    const lines = (text) => text.toWellFormed().match(/[^\n]*\n|[^\n]+/g) ?? [];
    return { ...notebook, cells: cells.map((cell) => ({ ...cell, source: lines(cell.source) })) };
  }

  const trouble = element("span", { role: "alert" });
  link.after(trouble);
  link.onclick = async (event) => {
    event.preventDefault();
    const name = link.getAttribute("href");
    const notebook = await load(name.replace(/\.ipynb$/, "/notebook.js")).catch(() => null);
    trouble.textContent = notebook ? "" : " (It did not load. Try again.)";
    if (notebook) saveAs(name, `${JSON.stringify(withAnswers(notebook), null, 1)}\n`, "application/x-ipynb+json");
  };
})();
