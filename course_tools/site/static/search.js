// Lists the sections that hold every word of the query. Hints and solutions are not searched.

// Any name in a line finds the others.
const SYNONYMS = `
  RMSE, RMS error, root mean square error, root mean squared error
  MSE, mean squared error, mean square error
  RSS, SSE, SSR, residual sum of squares, sum of squared errors, sum of squares error
  R², R squared, coefficient of determination
  OLS, ordinary least squares
  WLS, weighted least squares
  SGD, stochastic gradient descent
  GD, gradient descent
  CV, cross-validation
  LOO, LOOCV, leave-one-out
  MLE, maximum likelihood
  MAP estimate, maximum a posteriori
  MAE, LAD, least absolute error, mean absolute error, least absolute deviation
  KNN, nearest neighbours
  SVD, singular value decomposition
  VIF, variance inflation factor
  ANOVA, analysis of variance
  AIC, Akaike information criterion
  BIC, Bayesian information criterion
  CI, confidence interval
  SE, standard error
  SD, standard deviation
  FDR, false discovery rate
  RCT, randomised experiment, randomised controlled trial
  DAG, causal diagram
  PDF, probability density
  L2, ridge, weight decay, Tikhonov
  L1, lasso
  step size, learning rate
  normal distribution, Gaussian, bell curve
  dummy variable, indicator column, one-hot
  collinearity, multicollinearity
  heteroscedasticity, heteroskedasticity, heteroscedastic, unequal variance
  backtest, forward validation, walk-forward
  noise floor, irreducible error
  sandwich, robust standard error, HC3
  Z score, t statistic
  sklearn, scikit-learn
  lambda, λ
  alpha, α
  beta, β
  sigma, σ
  theta, θ
  kappa, κ
  rho, ρ
`;

// Forgives case, accents, apostrophes, American spelling, and the italic letters of formulas.
const folded = (word) =>
  word
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "")
    .replace(/(?<=[iy])z/g, "s")
    .replace(/(?<=...)our/g, "or")
    .replace(/center/g, "centr");

// "overfit", "overfits" and "overfitting" are one word. Short words keep their endings.
const stem = (word) =>
  word
    .replace(/(?<=....)(ations?|ings?|ed|es|e)$/, "")
    .replace(/(?<=...)s$/, "")
    .replace(/(?<=..)(\p{L})\1$/u, "$1");

const wordsOf = (text) =>
  [...text.matchAll(/[\p{L}\p{N}\p{M}]+(?:['’]\p{L}+)?/gu)].map(({ 0: word, index }) => ({
    word: folded(word),
    start: index,
    end: index + word.length,
  }));

// Hyphens and spaces do not count, so "over-fitting" and "crossvalidation" are found.
const keyOf = (phrase) => stem(wordsOf(phrase).map(({ word }) => word).join(""));

const ALSO = new Map();
for (const line of SYNONYMS.trim().split("\n")) {
  const keys = line.split(",").map(keyOf);
  for (const key of keys) ALSO.set(key, keys);
}

// Where a run of whole words spells the key. If `partly`, its last word may go on further.
function places(words, key, partly) {
  const found = [];
  words.forEach(({ start, word: first }, i) => {
    if (first[0] !== key[0]) return;
    let run = "";
    for (const { word, end } of words.slice(i, i + 6)) {
      run += word;
      if (stem(run) === key || (partly && run.startsWith(key))) return found.push({ start, end });
      if (!key.startsWith(run)) return;
    }
  });
  return found;
}

// Each term is a list of keys, of which one must be found. A known phrase is a single term.
function termsOf(query) {
  const pieces = query.split(/\s+/).filter(keyOf).slice(0, 20);
  const terms = [];
  while (pieces.length) {
    let count = pieces.length;
    while (count > 1 && !ALSO.has(keyOf(pieces.slice(0, count).join(" ")))) count--;
    const key = keyOf(pieces.splice(0, count).join(" "));
    terms.push(ALSO.get(key) ?? [key]);
  }
  return terms;
}

function matches(section, terms, phrase, partly) {
  section.words ??= { heading: wordsOf(section.heading), text: wordsOf(section.text) };
  const find = (keys) => {
    const within = (words) => keys.flatMap((key) => places(words, key, partly));
    const [heading, text] = [section.words.heading, section.words.text].map(within);
    return { points: 10 * Math.min(1, heading.length) + Math.min(5, text.length), place: text[0] };
  };
  const [whole, ...each] = [[phrase], ...terms].map(find);
  const points = 3 * whole.points + Math.min(...each.map(({ points }) => points));
  const place = [whole, ...each].find(({ place }) => place)?.place ?? { start: 0, end: 0 };
  return { section, points, ...place };
}

function result({ section: { page, heading, address, text }, start, end }) {
  const plain = (part) => part.replace(/[\u{1d400}-\u{1d7ff}ℎ]/gu, (c) => c.normalize("NFKD"));
  const before = text.slice(0, start).match(/(?<=^|\s).{0,90}$/u)?.[0] ?? "";
  const after = text.slice(end).match(/^.{0,140}(?=\s|$)/u)?.[0] ?? "";
  const link = element("a", { href: address }, [...new Set([page, heading])].join(" › "));
  const mark = element("mark", {}, plain(text.slice(start, end)));
  return element("li", {}, link, element("p", {}, "… ", plain(before), mark, plain(after), " …"));
}

function search(query) {
  const [terms, phrase] = [termsOf(query), keyOf(query)];
  const find = (partly) =>
    SECTIONS.map((section) => matches(section, terms, phrase, partly))
      .filter(({ points }) => points)
      .sort((a, b) => b.points - a.points);
  let found = terms.length ? find(false) : [];
  if (terms.length && !found.length) found = find(true); // the word may be half typed
  document.getElementById("results").replaceChildren(...found.map(result));
  document.getElementById("count").textContent = terms.length
    ? `${found.length || "No"} section${found.length === 1 ? "" : "s"} found for “${query}”.`
    : "Type a word in the box above.";
}

// The address always has the query, so that Back and a reload return to these results.
const box = document.querySelector("input[type=search]");
box.autocomplete = "off";
box.value = new URLSearchParams(location.search).get("q") ?? "";
box.oninput = () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: box.value })}`);
  search(box.value);
};
box.form.onsubmit = (event) => event.preventDefault();
search(box.value);
