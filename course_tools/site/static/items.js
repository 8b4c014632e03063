// Gives each exercise its control, its button and its feedback. The marking is all done in Python.

import { choice, code, number } from "./controls.js";
import { python, Stopped } from "./python.js";

const ANSWERS = "course_tools.site.browser.answers";
const CONTROLS = { function: code, number, choice, choices: choice };
const controls = new Map(); // by exercise

export async function setUp(items, sayWhyNot) {
  const { unavailable, needs, working } = await python.about();
  for (const item of items) {
    const { exercise: name, kind } = item.dataset;
    if (!CONTROLS[kind]) sayWhyNot(item, "This one is a piece of work with many steps.");
    else if (unavailable) sayWhyNot(item, `${unavailable} It cannot check your answer.`);
    else if (needs[name]) sayWhyNot(item, `This one needs ${needs[name]}, which the browser lacks.`);
    else {
      if (working[name]) {
        const link = element("a", { href: item.dataset.notebook, download: "" }, "the notebook");
        const why = `The browser lacks ${working[name]}, so do the working in `;
        item.prepend(element("p", { className: "note" }, why, link, ". You can check the result here."));
      }
      activate(item);
    }
  }
  if (!unavailable) showPoints(items);
}

const outOf = (score, most) => `${Number(score.toFixed(2))} of ${most} ${most === 1 ? "point" : "points"}`;

// The best score counts, as in the notebook. A page with one item is not a lesson.
function showPoints(items) {
  const total = element("p", { className: "lesson-points" });
  if (items.length > 1) document.querySelector("main h1").after(total);
  const draw = () => {
    const shares = courseStore.shares();
    const sum = (each) => items.reduce((sum, { dataset }) => sum + each(dataset), 0);
    const earned = ({ exercise, points }) => (shares.get(exercise) ?? 0) * points;
    const lesson = outOf(sum(earned), sum(({ points }) => Number(points)));
    total.textContent = `You have ${lesson} in this lesson.`;
    for (const item of items) {
      const own = `Best: ${outOf(earned(item.dataset), Number(item.dataset.points))}`;
      item.querySelector(".points")?.replaceChildren(items.length > 1 ? `${own} · Lesson: ${lesson}` : own);
    }
  };
  addEventListener("course-work", draw);
  draw();
}

// On this page, what the controls hold. From other lessons, the version that scored best.
function sources() {
  const found = {};
  for (const name of courseStore.answered()) found[name] = courseStore.answerTo(name);
  for (const [name, control] of controls) found[name] = control.source;
  return found;
}

function activate(item) {
  const name = item.dataset.exercise;
  const stub = item.querySelector("pre");
  const draft = courseStore.draft(name);
  const control = CONTROLS[item.dataset.kind](item, edited, check);
  const button = element("button", { type: "button", className: "check", onclick: check }, "Check");
  const stop = element("button", { type: "button", hidden: true, onclick: () => python.stop() }, "Stop");
  const status = element("span", { className: "note" });
  const outcome = element("div", { className: "outcome", role: "status" });
  const actions = element("div", { className: "actions" }, button, stop, status, element("span", { className: "note points" }));
  let busy, again, prepared;

  function edited() {
    draft.save(control.source);
    outcome.classList.add("outdated");
  }

  function restore() {
    const text = draft.read() ?? stub.textContent.trimEnd();
    if (text !== control.source) control.source = text;
  }

  function prepare() {
    prepared ??= (python.showLoading(status), true);
    python.call(`${ANSWERS}.prepare`, name).catch(() => {}); // a check will say what is wrong
  }

  async function check() {
    if (busy) return void (again = true);
    busy = true;
    prepared ??= (python.showLoading(status), true);
    if (!control.source.trim()) {
      control.source = stub.textContent.trimEnd();
      edited();
    }
    const given = sources();
    const slow = setInterval(() => (stop.hidden = python.state !== "ready"), 1000);
    outcome.replaceChildren();
    item.ariaBusy = "true";
    let reply;
    try {
      reply = await python.call(`${ANSWERS}.check`, name, given);
      courseStore.noteScore(name, reply.share, given[name]);
    } catch (error) {
      reply = failure(error);
    }
    clearInterval(slow);
    if (document.activeElement === stop) button.focus();
    stop.hidden = true;
    item.ariaBusy = null;
    busy = false;
    const changed = control.source !== given[name];
    const repeat = again && changed;
    again = false;
    if (repeat) return check();
    outcome.classList.toggle("outdated", changed);
    outcome.replaceChildren(...feedback(reply, item));
    if (item.contains(document.activeElement)) outcome.scrollIntoView({ block: "nearest" });
    if (python.state === "idle") prepare();
  }

  restore();
  controls.set(name, control);
  addEventListener("course-work", ({ detail }) => detail.outside && restore());
  item.addEventListener("focusin", prepare, { once: true });
  item.addEventListener("pointerdown", prepare, { once: true });
  Object.assign(item, { role: "group", ariaLabel: `Your answer to ${name}` });
  stub.replaceWith(control.element, control.help ?? "", actions, outcome);
}

function failure(error) {
  if (error instanceof Stopped) {
    const text =
      "Your code was still running, so it was stopped. Look for a loop that cannot end, or a " +
      "calculation that is far too large.";
    return { heading: "Not yet.", text, attempted: true };
  }
  const text =
    python.state === "failed"
      ? "Python did not load. Check your connection, and press Check again."
      : "Python itself stopped, perhaps for lack of memory. Your answer is kept, and you can try again.";
  return { heading: "Not checked.", text, detail: error.message };
}

function feedback(reply, item) {
  const block = (text, className) => element("pre", { className: `scrolls ${className}`, tabIndex: 0 }, text);
  const words = element("span", {}, reply.text ?? "");
  if (reply.html) words.innerHTML = reply.html; // escaped by the checker
  const reasoning = item.querySelector("template").content;
  if (reply.share === 1 && reasoning.hasChildNodes()) words.replaceChildren(reasoning.cloneNode(true));

  const state = reply.share === 1 ? "right" : reply.attempted ? "wrong" : "";
  const box = element("div", { className: `course-feedback ${state}` }, element("strong", {}, reply.heading), " ", words);
  if (reply.mistake) box.dataset.mistake = reply.mistake;
  if (reply.detail) box.append(block(reply.detail, "detail"));
  if (reply.tally) box.append(element("small", {}, reply.tally));
  return reply.printed ? [block(reply.printed.trimEnd(), "printed"), box] : [box];
}
