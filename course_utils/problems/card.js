// Shows what Python sends, and reports the learner's answer. It marks nothing itself.

const NOTEBOOK_KEYS = (event) =>
  event.ctrlKey || event.metaKey || event.key === "Escape" || (event.shiftKey && event.key === "Enter");

function render({ model, el }) {
  el.classList.add("course-card");
  el.innerHTML = `
    <form>
      <div class="course-asked" tabindex="-1">
        <strong></strong><div class="course-question"></div><div class="course-picture"></div>
      </div>
      <div class="course-answer"></div>
      <div class="course-buttons">
        <button value="check">Check</button><button type="button" value="hint">Hint</button>
        <button type="button" value="solution">Solution</button>
        <button type="button" value="next">Next</button>
      </div>
      <div class="course-feedback" role="status"></div><small></small>
    </form>`;
  const find = (selector) => el.querySelector(selector);
  const form = find("form");
  const picture = find(".course-picture").attachShadow({ mode: "open" }); // keeps its ids to itself
  const style = `<style>svg { width: clamp(0.7 * var(--units), 100%, 1.25 * var(--units));
      fill: currentColor; stroke-linejoin: round }
    text { font-family: "DejaVu Sans", Verdana, sans-serif !important; white-space: pre }</style>`;

  const send = (action) =>
    model.send({ do: action, serial: model.get("asked").serial, answer: form.elements.answer?.value });
  form.onsubmit = (event) => {
    event.preventDefault();
    send(model.get("reply").done ? "next" : "check");
  };
  for (const button of el.querySelectorAll("[type=button]")) button.onclick = () => send(button.value);

  // Jupyter would take "a" for "add a cell above", and "1" for "make a heading".
  const claimKeys = (event) =>
    el.contains(event.target) && el.toggleAttribute("data-lm-suppress-shortcuts", !NOTEBOOK_KEYS(event));
  window.addEventListener("keydown", claimKeys, true);
  form.onkeydown = (event) => {
    if (NOTEBOOK_KEYS(event)) return;
    event.stopPropagation();
    const option = [...el.querySelectorAll("[type=radio]")].find((o) => o.value === event.key);
    option?.focus();
    option?.click();
    if (event.key === "Enter" && !event.target.matches("button")) {
      event.preventDefault();
      if (!event.repeat) form.requestSubmit();
    }
  };

  function ask() {
    const { title, question, options, picture: svg } = model.get("asked");
    const hadFocus = el.contains(document.activeElement);
    find("strong").textContent = title;
    find(".course-question").innerHTML = question;
    picture.innerHTML = svg ? style + svg : "";
    const choices = Object.entries(options ?? {}).map(
      ([letter, words]) =>
        `<label><input type="radio" name="answer" value="${letter}"><b>${letter}.</b><span>${words}</span></label>`,
    );
    find(".course-answer").innerHTML = choices.length
      ? `<div role="radiogroup" aria-label="Your answer">${choices.join("")}</div>`
      : `<label>Your answer <input name="answer" autocomplete="off" maxlength="40"></label>`;
    for (const part of el.querySelectorAll(".course-answer, button:not([value=next])")) part.hidden = !options;
    if (hadFocus) (options ? find("input") : find("[value=next]")).focus({ preventScroll: true });
    if (hadFocus) el.scrollIntoView({ block: "nearest" });
  }

  function reply() {
    const { feedback = "", standing = "", tone = "", done } = model.get("reply");
    find(".course-feedback").innerHTML = feedback;
    find(".course-feedback").dataset.tone = tone;
    find("small").textContent = standing;
    find("[value=check]").disabled = Boolean(done);
    if (done) find("[value=next]").focus({ preventScroll: true });
    if (feedback) find("small").scrollIntoView({ block: "nearest" });
    if (done || (!feedback && el.contains(document.activeElement))) send("prepare");
  }

  model.on("change:asked", ask);
  model.on("change:reply", reply);
  el.addEventListener("focusin", () => send("prepare"), { once: true });
  ask();
  reply();
  return () => window.removeEventListener("keydown", claimKeys, true);
}

export default { render };
