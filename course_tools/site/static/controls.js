// The control for each kind of answer. Each has an `element`, and gets and sets the notebook's whole
// cell as `source`. It is given the item, and `edited` and `submit` to call.

const PLAIN = { spellcheck: false, autocapitalize: "off", autocomplete: "off" };

function textBox(properties, edited) {
  const box = element("textarea", { ...PLAIN, ...properties });
  box.setAttribute("autocorrect", "off");
  const fit = () => (box.rows = box.value.split("\n").length);
  box.oninput = () => (fit(), edited());
  return [box, (text) => ((box.value = text), fit())];
}

// A plain box at first, since the editor is larger than all the rest of the page.
export function code(item, edited, submit) {
  const label = `Your code for ${item.dataset.exercise}`;
  const [box, fill] = textBox({ ariaLabel: label }, edited);
  const keys = "Shift+Enter checks. Ctrl+] and Ctrl+[ change the indent; Tab moves on.";
  const help = element("p", { className: "note keys", id: `keys-${item.dataset.exercise}` }, keys);
  box.setAttribute("aria-describedby", help.id);
  let editor, loading, composing;
  box.addEventListener("compositionstart", () => (composing = true));
  box.addEventListener("compositionend", () => ((composing = false), setTimeout(enrich)));
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    submit();
  };

  async function enrich() {
    const module = await (loading ??= import("./editor.js").catch(() => null));
    if (module && !composing) editor ??= module.replace(box, edited, submit);
  }

  box.onfocus = enrich;
  const nearby = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && enrich(),
    { rootMargin: "600px" },
  );
  for (const sign of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(sign, () => nearby.observe(item), { once: true, passive: true });
  }

  return {
    element: element("div", { className: "code" }, box),
    help,
    get source() {
      return editor ? editor.text() : box.value;
    },
    set source(text) {
      (editor ? editor.fill : fill)(text);
    },
  };
}

// Where the last statement starts: at the last line that is not indented or inside brackets.
function lastStatement(text) {
  let [start, depth, place] = [0, 0, 0];
  for (const line of text.split("\n")) {
    const bare = line.replace(/#.*/, "");
    if (depth <= 0 && /^\S/.test(bare)) start = place;
    depth += bare.split(/[([{]/).length - bare.split(/[)\]}]/).length;
    place += line.length + 1;
  }
  return start;
}

// The box holds an expression, perhaps after some lines of working.
export function number(item, edited, submit) {
  const { exercise: name, parts } = item.dataset;
  const placeholder = parts || "a number, or Python that gives one";
  const [box, fill] = textBox({ id: `answer-${name}`, placeholder }, edited);
  const assigned = new RegExp(String.raw`^${name}\s*=(?!=)`, "m");
  const keys = "Enter checks. A line of working, such as a = 2, can come first.";
  const help = element("p", { className: "note keys", id: `keys-${name}` }, keys);
  box.setAttribute("aria-describedby", help.id);

  function cell(typed) {
    const text = typed.replaceAll("−", "-").trim() || "...";
    if (assigned.test(text)) return text;
    const start = lastStatement(text);
    return `${text.slice(0, start)}${name} = ${text.slice(start)}`;
  }

  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    const last = box.value.slice(lastStatement(box.value));
    const statement = /^([\w, ]+[-+*/]?=(?!=)|(import|from|def|for|while|if|print)\b)/.test(last);
    const working = (statement && !assigned.test(last)) || box.selectionStart < lastStatement(box.value);
    if (working && !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    submit();
  };

  const label = element("label", { htmlFor: box.id }, element("code", {}, `${name} =`));
  return {
    element: element("div", { className: "number" }, label, box),
    help,
    get source() {
      return cell(box.value);
    },
    set source(text) {
      const short = text.replace(new RegExp(`^${name} = `, "m"), "");
      fill(short === "..." ? "" : cell(short) === text ? short : text);
    },
  };
}

// The options are the list that comes before the item, each starting with its letter in bold.
export function choice(item, edited, submit) {
  const { exercise: name, kind } = item.dataset;
  let list = item.previousElementSibling;
  while (!list.matches("ul")) list = list.previousElementSibling;
  const several = kind === "choices";
  const legend = element("legend", { className: "note" }, several ? "Choose all that apply." : "Choose one.");
  const group = element("fieldset", { onchange: edited }, legend);
  const inputs = [...list.children].map((option) => {
    const value = option.textContent.trim()[0];
    const input = element("input", { type: several ? "checkbox" : "radio", name, value, autocomplete: "off" });
    input.addEventListener("keydown", (event) => event.key === "Enter" && submit());
    group.append(element("label", {}, input, element("span", {}, ...option.childNodes)));
    return input;
  });
  list.remove();

  return {
    element: group,
    get source() {
      const letters = inputs.filter((input) => input.checked).map((input) => input.value);
      return `${name} = ${letters.length ? `"${letters.join("")}"` : "..."}`;
    },
    set source(text) {
      const letters = text.match(/["']([^"']*)["']/)?.[1] ?? "";
      for (const input of inputs) input.checked = letters.includes(input.value);
    },
  };
}
