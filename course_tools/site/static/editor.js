// CodeMirror, set up for short Python functions. Tab is left to the browser, so focus is never trapped.

import { defaultKeymap, history, historyKeymap } from "../editor/codemirror-commands.js";
import { pythonLanguage } from "../editor/codemirror-lang-python.js";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "../editor/codemirror-language.js";
import { EditorView, keymap, lineNumbers } from "../editor/codemirror-view.js";
import { classHighlighter } from "../editor/lezer-highlight.js";

// Takes the place of a textarea, with its text, selection, focus and names.
export function replace(box, edited, submit) {
  let filling = false;
  const check = () => (submit(), true);
  const view = new EditorView({
    doc: box.value,
    selection: { anchor: box.selectionStart, head: box.selectionEnd },
    extensions: [
      pythonLanguage,
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      history(),
      lineNumbers(),
      EditorView.lineWrapping, // the docstring says what to write, and is wider than a phone
      syntaxHighlighting(classHighlighter),
      keymap.of([
        ...["Shift-Enter", "Mod-Enter"].map((key) => ({ key, run: check })),
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": box.ariaLabel,
        "aria-describedby": box.getAttribute("aria-describedby"),
        tabindex: "0",
      }),
      EditorView.updateListener.of((update) => update.docChanged && !filling && edited()),
    ],
  });
  const focused = document.activeElement === box;
  box.replaceWith(view.dom);
  if (focused) view.focus();

  return {
    text: () => view.state.doc.toString(),
    fill(text) {
      filling = true;
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      filling = false;
    },
  };
}
