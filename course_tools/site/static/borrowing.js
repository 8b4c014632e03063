// Finds the code from other lessons that a lesson's answers call, for the downloaded notebook.
//
// A download must work without Python, so this reads Python by its layout alone. If it misses
// something, the points are still safe: `course grade` runs the answers that `check` kept.

const borrowedCode = (() => {
  const STRING_OR_COMMENT = /("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2|#.*/g;
  const words = (code) => code.match(/(?<![\w.])[A-Za-z_]\w*/g) ?? [];
  const wordsIn = (code, pattern) => [...code.matchAll(pattern)].flatMap((found) => words(found[1]));

  /** The top-level statements, each with the names that it binds and those that it reads. */
  function statements(source) {
    const blanked = source.replace(STRING_OR_COMMENT, (text) => " ".repeat(text.length));
    const starts = [];
    let depth = 0, decorated = false;
    for (const { 0: line, index } of blanked.matchAll(/^.*$/gm)) {
      if (depth <= 0 && /^(?!(else|elif|except|finally)\b)[\w@]/.test(line)) {
        if (!decorated) starts.push(index);
        decorated = line.startsWith("@");
      }
      depth += line.split(/[([{]/).length - line.split(/[)\]}]/).length;
    }
    return starts.map((start, n) => ({
      text: source.slice(start, starts[n + 1]).trimEnd(),
      ...namesOf(blanked.slice(start, starts[n + 1])),
    }));
  }

  function namesOf(code) {
    if (/^(import|from)\s/.test(code)) return { binds: words(code.split(/\bimport\b/)[1] ?? ""), reads: [] };
    const assigned = [
      ...wordsIn(code, /^([\w ,]+)=(?!=)/gm),
      ...wordsIn(code, /\b(?:for|lambda)\b([\w ,()]*?)(?:\bin\b|:)/g),
    ];
    const [, name, parameters = ""] = code.match(/^(?:def|class) +(\w+)(\([^]*?\)(?=[^()]*:))?/m) ?? [];
    const local = name ? [...assigned, ...wordsIn(parameters, /[(,*]\s*(\w+)/g)] : assigned;
    return { binds: name ? [name] : assigned, reads: words(code).filter((word) => !local.includes(word)) };
  }

  /** A lesson's statements in order, with `answerTo(name)` in place of each stub. */
  function program(notebook, answerTo) {
    return notebook.cells
      .filter((cell) => cell.cell_type === "code")
      .flatMap((cell) => {
        const exercise = cell.id.match(/^answer-(\w+)$/)?.[1];
        const answer = exercise && answerTo(exercise);
        return statements(answer ?? cell.source).map((each) => ({ ...each, exercise, own: Boolean(answer) }));
      });
  }

  /** The statement that gives this name its value, by the end of the cell that holds `reader`. */
  function binding(name, all, reader) {
    const end = reader.exercise ? all.findLastIndex((each) => each.exercise === reader.exercise) : all.indexOf(reader);
    return all.slice(0, end + 1).findLast((each) => each !== reader && each.binds.includes(name));
  }

  /** The statements to put before the lesson. `homeOf(name)` gives the notebook of that exercise. */
  return async (notebook, answerTo, latestTo, homeOf) => {
    const programs = new Map(), visited = new Set(), found = new Set();

    async function take(statement, all) {
      if (visited.has(statement)) return;
      visited.add(statement);
      for (const name of new Set(statement.reads)) {
        const source = binding(name, all, statement);
        if (source) await take(source, all);
        else if (!statement.binds.includes(name)) await borrow(name);
      }
      found.add(statement.text);
    }

    async function borrow(name) {
      const home = answerTo(name) && (await homeOf(name));
      if (!home || home === notebook) return;
      if (!programs.has(home)) programs.set(home, program(home, answerTo));
      const all = programs.get(home);
      const source = all.findLast((each) => each.exercise === name && each.binds.includes(name));
      if (source) await take(source, all);
    }

    const [here, onPage] = [program(notebook, answerTo), program(notebook, latestTo)];
    for (const statement of here.filter((each) => each.own)) {
      for (const name of new Set(statement.reads)) {
        if (statement.binds.includes(name) || binding(name, here, statement)) continue;
        const helper = binding(name, onPage, statement); // added to an answer after it had passed
        await (helper ? take(helper, onPage) : borrow(name));
      }
    }
    return [...found].join("\n\n");
  };
})();
