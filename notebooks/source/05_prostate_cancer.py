# %% [markdown]
r"""
# 05 · Prostate cancer

The prostate gland releases a protein called PSA, which a blood test can measure. In 1989 Thomas Stamey and his colleagues published the PSA levels of men who were about to have the gland removed for cancer, along with measurements of each man's disease. One of those is how far the cancer had spread into the capsule, the gland's outer lining.

Men in whom it had spread further tended to have *higher* PSA. Yet fit a model to all the measurements, and that one gets a *negative* coefficient. There is no mistake in the arithmetic. How can both be true, and which should you believe?

**In this lesson you will learn to:**

- fit a model with several inputs, and standardise them
- test a model against a baseline
- say what a coefficient means when other inputs are in the model
- measure how far to trust a coefficient, by its standard error

*Two sittings, of about 50 and 25 minutes, and 10 minutes more for "Going further". You need lessons [03](03_closed_form.ipynb) and [04](04_sea_ice.ipynb).*
"""

# %%
import numpy as np

from course_utils import (
    check,
    datasets,
    explore,
    fit_linear,
    hint,
    practice,
    progress,
    ready,
    solution,
)
from course_utils.lessons.l05_prostate_cancer import figures
from course_utils.maths import inference, predictors, scaling
from course_utils.maths.linear import with_ones

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## The data: ninety-seven men

The target is `lpsa`, the natural log of the PSA level. The eight inputs are called **predictors**:

| name | in plain words | kind |
|---|---|---|
| `lcavol` | volume of the cancer | continuous, log |
| `lweight` | weight of the prostate | continuous, log |
| `age` | age in years | continuous |
| `lbph` | amount of benign prostatic hyperplasia, an enlargement that is not cancer | continuous, log |
| `svi` | has the cancer invaded the seminal vesicles, the neighbouring glands? | **binary**: 1 or 0 |
| `lcp` | capsular penetration: the extent of the cancer's spread into the capsule | continuous, log |
| `gleason` | Gleason score: how aggressive the cancer looks under a microscope | **ordinal**: a ranking, 6 to 9 |
| `pgg45` | percentage of the cancer given Gleason grade 4 or 5, the worst two of five | continuous |

A name that starts with `l` is a natural log. The largest cancer here is over a hundred times the size of the smallest, and without logs a few such men would decide the whole fit. An ordinal value gives only an order, so using `gleason` as a number assumes that each step up counts the same. [Lesson 16](16_categories.ipynb) shows how to avoid that assumption, and how to use a column of words.

We take the split from the textbook *The Elements of Statistical Learning* (ESL): 67 men to train on and 30 to test on. In pandas a list of names picks several columns, and `~` means "not".
"""

# %%
men = datasets.prostate()
names = datasets.PROSTATE_PREDICTORS
train, test = men[men["train"]], men[~men["train"]]

X_train, y_train = train[names].to_numpy(), train["lpsa"].to_numpy()
X_test, y_test = test[names].to_numpy(), test["lpsa"].to_numpy()
train[[*names, "lpsa"]].head(3).round(2)

# %% [markdown]
r"""
## Multiple regression, in new letters

Regression on several predictors is called **multiple regression**. Writers on it often use Andrew Ng's notation, and so will we, in lessons 05 to 07 and 16 to 19. Take care with $y$: it used to be the prediction, and is now the target.

| | so far | now |
|---|---|---|
| target | $t_n$ | $y^{(i)}$ |
| prediction | $y(x, \mathbf{w})$ | $h(\mathbf{x})$, the **hypothesis** |
| coefficients | $\mathbf{w}$ | $\boldsymbol\theta$ ("theta") |
| rows | $N$ | $n$ |
| columns besides the constant | $M$ | $d$ |
| design matrix | $\Phi$ | $X$ |
| what we minimise | $E$ | $J = E/n$ |

The raised $(i)$ is a row number and not a power: $x_j^{(i)}$ is predictor $j$ of man $i$. Give every man an extra predictor $x_0 = 1$, to carry the intercept, and the model and its cost are

$$h(\mathbf{x}) = \sum_{j=0}^{d} \theta_j x_j , \qquad J(\boldsymbol\theta) = \frac{1}{2n} \sum_{i=1}^{n} \big( h(\mathbf{x}^{(i)}) - y^{(i)} \big)^2 .$$

Dividing by $n$ does not move the minimum, and lesson 03's derivation never used the fact that the columns were powers of one input. So the normal equations carry over as $X^\top X\boldsymbol\theta = X^\top\mathbf{y}$. Our array `X_train` has no ones column, so `with_ones` adds it. From now on `fit_linear` will do the whole job, ones column included.
"""

# %%
design = with_ones(X_train)
theta = np.linalg.solve(design.T @ design, design.T @ y_train)

fit = fit_linear(X_train, y_train)  # fit.w is theta, and fit.predict(X) gives h for each row
print("            solve  fit_linear")
for name, by_hand, by_library in zip(["intercept", *names], theta, fit.w, strict=True):
    print(f"{name:10}{by_hand:7.3f}{by_library:12.3f}")

# %% [markdown]
r"""
There is the negative `lcp`. Each $\theta_j$ is the difference in prediction between two men who differ by 1 in predictor $j$ and are *alike in all the others*.

### Exercise: `psa_factor` (1 point)

Two men are alike, except that one has twice the volume of cancer. By what factor is his predicted PSA higher? Use 0.577 for the coefficient of `lcavol`, remember that both it and `lpsa` are natural logs, and give two decimal places.
"""

# %%
psa_factor = ...

# %%
check("psa_factor", psa_factor)

# %% [markdown]
r"""
## Standardising: one scale for every column

`svi` has the largest coefficient and `pgg45` the smallest, but that comparison means nothing. A step of 1 is the whole range of `svi`, and a hundredth of the range of `pgg45`. Record age in decades and its coefficient would be ten times as large.

The cure is to **standardise**: replace each value by $(x_j - \bar x_j)/s_j$, where $\bar x_j$ is the column's mean and

$$s_j = \sqrt{\frac{1}{n-1} \sum_{i=1}^{n} \big(x_j^{(i)} - \bar x_j\big)^2}$$

is its **sample standard deviation**, or sd. The $n - 1$ allows for the mean having been fitted to these same values, which makes them look a little less spread than they are. After this, 1 means "one sd above average" in every column.

Like the origin of the years in lesson 04, the means and sds are part of the model. So learn them from the training rows alone, and apply those same numbers to the test rows. A new patient arrives on his own, and one row has no sd.

### Exercise: `standardize` (2 points)

Scale both arrays, column by column, by the training mean and the training sample sd. Leave the originals unchanged.
"""


# %%
def standardize(X_train, X_test):
    """The shapes are (n, d) and (m, d), with no ones column. Return both arrays, scaled."""
    return ...


# %%
check("standardize", standardize)

# %%
if yours := ready(standardize=standardize):
    scaled = yours.standardize(X_train, X_test)
    figures.before_and_after_scaling(names, (X_train, X_test), scaled)

# %%
scaled_train, scaled_test = scaling.standardize(X_train, X_test)
scaled_fit = fit_linear(scaled_train, y_train)

print(", ".join(f"{name} {c:.3f}" for name, c in zip(names, scaled_fit.w[1:], strict=True)))
print("same predictions:", np.allclose(scaled_fit.predict(scaled_test), fit.predict(X_test)))

# %% [markdown]
r"""
The predictions have not changed, since each coefficient simply absorbs its column's scale. But now you can compare them. `lcavol` has by far the largest, 0.716 per sd, and that of `pgg45` turns out to be nearly as large as that of `svi`.

## Test error against a baseline

An error means little until you have something to compare it with. A **baseline** is the simplest sensible method: here, ignore the predictors and give every man the mean of the training targets.

### Exercise: `model_and_baseline` (2 points)

Return two mean squared errors on the test rows: first that of the linear model fitted to the training rows, then that of the baseline. You can use `fit_linear`.
"""


# %%
def model_and_baseline(X_train, y_train, X_test, y_test):
    """Neither X has a ones column. Return (the model's test MSE, the baseline's test MSE)."""
    return ...


# %%
check("model_and_baseline", model_and_baseline)

# %%
model, baseline = predictors.model_and_baseline(X_train, y_train, X_test, y_test)
print(f"test MSE: model {model:.3f}, baseline {baseline:.3f}")

# %% [markdown]
r"""
The model halves the baseline's squared error on men it has never seen. The error is still large. Its RMS error is $\sqrt{0.521} = 0.72$ in the log, and $e^{0.72}$ is about 2, so a typical prediction of PSA is wrong by a factor of two.

## Correlation, and the coefficient that changes sign

To solve the puzzle we need to see how the predictors relate to each other. Standardise two columns, multiply them row by row, add, and divide by $n - 1$. The result is their **correlation**. Men who are above average in both, or below in both, push it up. It is 1 for points on a rising line, −1 on a falling line, and 0 when there is no straight-line tendency.
"""

# %%
columns = [*names, "lpsa"]
figures.correlations(train[columns].corr().to_numpy(), columns)

# %% [markdown]
r"""
In the bottom row, every predictor rises with `lpsa`, `lcp` among them at 0.49. But `lcp` is tied more closely still to `lcavol`, `svi` and `pgg45`. Cancers that spread into the capsule tend to be large, invasive and of high grade.

The model below uses the standardised predictors, and starts with `lcp` alone.

**Predict.** What will happen to the coefficient of `lcp` when you tick `lcavol`? Decide, then tick it, then `svi`, then the rest.
"""

# %% site={"lweight": "all", "age": "all", "lbph": "all", "lcp": "all", "gleason": "all", "pgg45": "all"}
explore.tick_predictors()

# %% [markdown]
r"""
The hollow diamonds show the coefficient that each predictor gets on its own. The distance from a diamond to its dot is the effect of having the other ticked predictors in the model.

<details><summary><b>Compare with your prediction</b></summary>

Alone, `lcp` gets +0.59. Adding `lcavol` takes that to −0.04. With `svi` it is −0.20, and with everything −0.29. On its own it was partly a measure of the size of the cancer. Once size is in the model, `lcp` is no longer needed for that.

</details>

## Partial regression: what a coefficient measures

You can see exactly which part of a predictor its coefficient describes. Predict `lcp` *from the other seven predictors*, and subtract. We call the result the **leftover** of `lcp`. It says whether a man has more penetration or less than you would expect from everything else about him.

### Exercise: `leftover` (2 points)

Return `x` minus its least-squares prediction from the columns of `others`, with an intercept. Take care with the order: this is the negative of our residual.
"""


# %%
def leftover(x, others):
    """x has shape (n,), and others has shape (n, k) with no ones column. Return shape (n,)."""
    return ...


# %%
check("leftover", leftover)

# %%
j = names.index("lcp")
lcp, others = scaled_train[:, j], np.delete(scaled_train, j, axis=1)
views = {"lcp": lcp, "leftover of lcp": predictors.leftover(lcp, others)}

lines = {label: (x, fit_linear(x, y_train).w) for label, x in views.items()}
figures.two_slopes(lines, y_train)

# %% [markdown]
r"""
On the left is `lcp` itself. (The stack at its edge is 32 men who share the lowest recorded value.) On the right the slope is −0.289, exactly the coefficient from the full model.

This always happens, for two reasons. First, `lcp` is its prediction plus its leftover, so its term in the model splits in two:

$$\theta_\text{lcp} \times \text{lcp} = \theta_\text{lcp} \times \text{prediction} + \theta_\text{lcp} \times \text{leftover} .$$

The prediction is a mixture of the other columns, so the first part can be moved into their coefficients. Swapping `lcp` for its leftover therefore gives the same fit, with the same $\theta_\text{lcp}$.

Second, the leftover is perpendicular to all the other columns, like any residual in lesson 03. Call it $\mathbf{v}$. In its normal equation, every product with another column is zero, and all that remains is $(\mathbf{v}^\top\mathbf{v})\,\theta_\text{lcp} = \mathbf{v}^\top\mathbf{y}$. The other predictors have dropped out, so $\mathbf{v}$ gets the slope that it would get alone. This result is known as the *Frisch-Waugh-Lovell theorem*.

So the two signs answer two questions. *Do men with more penetration have higher PSA?* Yes. *Among men alike in the other seven ways, do they?* In this sample, slightly the reverse.

Notice how the points crowd together on the right, though. The leftover has only 57% of the spread of `lcp`, and a little noise can change a slope through a narrow cloud a lot. How different might it be in another study?

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Standard errors: run the study again

We have only the one study, but we can simulate more. Imagine a world in which our fitted $\boldsymbol\theta$ is the exact truth. Keep the 67 men's predictors, give each man his predicted `lpsa` plus fresh Gaussian noise, and fit again. The noise has the same sd for every man. We call it $s$, and estimate it from our own residuals, through their **residual sum of squares**:

$$\text{RSS} = \sum_{i=1}^{n} \big( h(\mathbf{x}^{(i)}) - y^{(i)} \big)^2 , \qquad s = \sqrt{\frac{\text{RSS}}{n - d - 1}} = \sqrt{\frac{29.43}{58}} = 0.71 .$$

For the sample sd we divided by $n - 1$, because one number, the mean, had been fitted. Here we have fitted $d + 1 = 9$, which leaves the residuals smaller than the noise really is, and dividing by $67 - 9$ makes up for it.

**Predict.** Each step of the slider doubles the number of studies. Will the spread of a coefficient shrink as they pile up? Compare `lcavol`, `lcp` and `gleason`.
"""

# %%
explore.repeat_study()

# %% [markdown]
r"""
The text under the figure gives the sd of the chosen coefficient over the studies. Compare it at 64 studies and at 2,048.

<details><summary><b>Compare with your prediction</b></summary>

The histogram fills in to a Gaussian shape centred on the truth, and gets no narrower, because each study still has only 67 men. `lcavol` stays far from zero, while `gleason` gets the wrong sign almost half the time. `lcp` has an sd of about 0.15, half of its own size.

</details>

The sd of a coefficient over many studies is its **standard error**: how far one study typically lands from the truth. The "typical error" of 0.2 on the sea-ice trend in lesson 04 was a standard error too.

### Exercise: `coefficient_spread` (2 points)

Each of the $S$ rows of `Y` holds the targets of one study. Fit each study, with an intercept, and return the sample sd of each coefficient across the studies.
"""


# %%
def coefficient_spread(X, Y):
    """X has shape (n, d), with no ones column, and Y (S, n). Return shape (d+1,), intercept first."""
    return ...


# %%
check("coefficient_spread", coefficient_spread)

# %% [markdown]
r"""
There is also a formula, and you have seen its ingredients. A coefficient is a slope through its predictor's leftover, so it varies more when the noise is larger, and less when the leftover is more spread out:

$$\text{standard error of } \theta_j = \frac{s}{\sqrt{\text{sum of the squared leftovers of predictor } j}} .$$

Books write the same number as $s\sqrt{[(X^\top X)^{-1}]_{jj}}$. It assumes what our simulation assumed: that each man's noise is independent of the others', and has the same sd. [Lesson 17](17_intervals.ipynb) derives it, and shows what to do when the sds differ. For now, your simulation can test it. Four times as many men would make the sum about four times as large, and so halve the standard error.
"""

# %%
s = inference.noise_sd(with_ones(scaled_train), y_train, scaled_fit.w)
noise = np.random.default_rng(0).normal(0, s, (500, len(y_train)))
studies = scaled_fit.predict(scaled_train) + noise

if yours := ready(coefficient_spread=coefficient_spread, leftover=leftover):
    simulated = yours.coefficient_spread(scaled_train, studies)
    formula = []
    for j in range(8):
        v = yours.leftover(scaled_train[:, j], np.delete(scaled_train, j, axis=1))
        formula.append(s / np.sqrt(np.sum(v**2)))
    figures.standard_errors(names, formula, simulated[1:])

# %% [markdown]
r"""
## Z scores

A coefficient divided by its standard error is its **Z score**: how many standard errors it lies from zero. (Most software calls it the *t statistic*.) A Gaussian value is rarely more than two sds from its mean, so a predictor whose true coefficient is zero gets a Z beyond ±2 in only about one study in twenty.

We can now rebuild a published result, the least-squares fit in ESL's tables 3.2 and 3.3. The book standardises all 97 rows before it splits them, so for this one cell we do too.
"""

# %%
_, book_train = scaling.standardize(men[names].to_numpy(), X_train)  # means and sds of all 97
theta = fit_linear(book_train, y_train).w
errors = inference.standard_errors(with_ones(book_train), y_train, theta)

print("           coefficient   standard error       Z")
for name, c, error in zip(["intercept", *names], theta, errors, strict=True):
    print(f"{name:10}{c:12.3f}{error:17.2f}{c / error:8.2f}")

# %% [markdown]
r"""
These match the book to its printed digits. Its different scaling makes `lcavol` 0.680 where we had 0.716, and changes no prediction and no predictor's Z. Letting the test rows into the scaling is harmless for plain least squares. For the methods of [lesson 08](08_regularisation.ipynb) it changes the predictions, so keep the habit of scaling by the training rows.

And `lcp`? Its Z is −1.87. If its true coefficient were zero, about one study in fifteen would land at least that far from zero. So the negative sign is a hint, and no more. (It seldom flipped in the simulation, but that world was built on the assumption that −0.29 is the truth.)

### Question: `small_z` (1 point)

`gleason` has a Z score of −0.15. What can you conclude?

- **a.** Men with high and with low Gleason scores have much the same PSA.
- **b.** Its true coefficient in this model is zero, or very close to zero.
- **c.** There is about a 15% chance that it has some bearing on PSA.
- **d.** These data do not show that it adds to the other predictors.
"""

# %%
small_z = ...

# %%
check("small_z", small_z)

# %% [markdown]
r"""
## Association and confounding

Even a large Z shows only an **association**. Nobody set these men's predictors and watched what followed. Something unmeasured could affect both a predictor and PSA, which is called **confounding**. You have seen how much a missing column can matter: before you ticked `lcavol`, the size of the cancer was missing, and `lcp` had a large positive coefficient. Any of our coefficients might move as far if a ninth column arrived. [Lesson 19](19_causes_and_groups.ipynb) asks when a coefficient can be read as a cause.

### Question: `reading_a_coefficient` (1 point)

With our scaling, `lweight` has a coefficient of 0.29 and a Z of 2.75. Which reading is sound?

- **a.** Between men otherwise alike, one sd more of it adds 0.29 to the predicted `lpsa`.
- **b.** If surgery took one sd off a man's `lweight`, his `lpsa` would fall by about 0.29.
- **c.** Across all the men, those who are one sd higher in it average about 0.29 more `lpsa`.
- **d.** The weight of the prostate accounts for about 29% of the variation in `lpsa`.
"""

# %%
reading_a_coefficient = ...

# %%
check("reading_a_coefficient", reading_a_coefficient)

# %% [markdown]
r"""
## Going further

This part is optional. You can skip to "What you have learned".

### The F statistic: dropping several predictors at once

`age`, `lcp`, `gleason` and `pgg45` all have Z within ±2. Can they all go? Z cannot say, because each score assumes that the other seven stay. If two predictors are nearly copies of each other, either can go while the other does its work, so both get a small Z. Dropping both may still ruin the fit.

So fit without all four, and see how far RSS rises. Even a useless predictor lowers RSS, by about $s^2$ on average, since it fits a little of the noise. The **F statistic** compares the rise per dropped predictor with that:

$$F = \frac{(\text{RSS}_\text{small} - \text{RSS}_\text{big}) \,/\, \text{number dropped}}{\text{RSS}_\text{big} \,/\, (n - d - 1)} ,$$

where $d$ counts the big model's predictors. The denominator is $s^2$, so useless predictors give an $F$ near 1.
"""


# %%
def rss(X, y):
    """The residuals are the leftovers of y. If y has a column per study, each gets its own RSS."""
    return np.sum(predictors.leftover(y, X) ** 2, axis=0)


small = train[["lcavol", "lweight", "lbph", "svi"]].to_numpy()
rss_small, rss_big = rss(small, y_train), rss(X_train, y_train)
F = inference.f_statistic(rss_small, rss_big, dropped=4, n=67, d=8)
print(f"RSS rises from {rss_big:.2f} to {rss_small:.2f}, so F = {F:.2f}")

# %% [markdown]
r"""
Is 1.67 near 1? To find out, simulate a world in which the small model is the truth, so that the four really are useless, and work out $F$ in each of 50,000 studies.
"""

# %%
noise = np.random.default_rng(0).normal(0, s, (50_000, 67))
studies = (fit_linear(small, y_train).predict(small) + noise).T
by_chance = inference.f_statistic(rss(small, studies), rss(X_train, studies), dropped=4, n=67, d=8)
print(f"chance gives at least that in {np.mean(by_chance >= F):.0%} of studies")

# %%
figures.f_by_chance(by_chance, F)

# %% [markdown]
r"""
Four useless predictors would do as well as ours in about one study in six, so these data give no strong reason to keep them. [Lesson 16](16_categories.ipynb) turns this into the *F test*.

### Exercise: `f_for_two` (1 point)

Keep only `lcavol` and `lweight`, and RSS rises from 29.43 to 37.09. What is $F$, to two decimal places?
"""

# %%
f_for_two = ...

# %%
check("f_for_two", f_for_two)

# %% [markdown]
r"""
### One misplaced decimal point

Older copies of this table give subject 32 a prostate of 449 g. The true figure is 44.9 g, and the heaviest in the study is 119 g. He is in the test set, so our fit does not change.

**Predict.** What does one wrong cell out of 873 do to the test error?
"""

# %%
with_typo = test.copy()
with_typo.loc[32, "lweight"] = np.log(449)

for label, table in [("corrected", test), ("with the typo", with_typo)]:
    mse = np.mean((fit.predict(table[names].to_numpy()) - y_test) ** 2)
    print(f"{label:14} largest lweight {table['lweight'].max():.2f}, test MSE {mse:.3f}")

# %% [markdown]
r"""
On the log scale the wrong value, 6.11, hardly looks alarming, and nothing in the fit warns us about it.

<details><summary><b>Compare with your prediction</b></summary>

The one wrong cell raises the test error by 12%.

</details>

Before you fit a table, look at the largest and smallest value in every column, in units that you can picture. [Lesson 18](18_diagnostics.ipynb) has more ways to find such rows.

## What you have learned

The two signs of `lcp` answer different questions. The positive one is clear in these data, and the negative one may be chance. A coefficient depends on its units, which standardising settles; on the other predictors, which the leftover explains; and on the luck of the sample, which the standard error measures. None of that makes it a cause.

We have yet to choose among the 256 subsets of predictors, a job for [lesson 12](12_model_selection.ipynb). And something else is odd: correlated predictors let quite different coefficients fit almost equally well. What does $J$ look like, for that to be possible? [Lesson 06](06_cost_surface.ipynb) draws it.

If you are on the practice route of [lesson 00](00_start_here.ipynb), go next to [lesson 16](16_categories.ipynb), where a predictor is a word and not a number.

## Key formulas

| name | formula |
|---|---|
| multiple regression | $h(\mathbf{x}) = \sum_{j=0}^{d} \theta_j x_j$, with $x_0 = 1$ |
| normal equations | $X^\top X\boldsymbol\theta = X^\top\mathbf{y}$ |
| standardising | $(x_j - \bar x_j) / s_j$, with the training rows' mean and sd |
| a coefficient from its leftover $\mathbf{v}$ (Frisch-Waugh-Lovell) | $\theta_j = \mathbf{v}^\top\mathbf{y} \,/\, \mathbf{v}^\top\mathbf{v}$ |
| estimated sd of the noise (residual standard error) | $s = \sqrt{\text{RSS} / (n - d - 1)}$ |
| standard error of $\theta_j$ | $s / \sqrt{\mathbf{v}^\top\mathbf{v}} = s\sqrt{[(X^\top X)^{-1}]_{jj}}$ |
| Z score (t statistic) | $\theta_j$ divided by its standard error |
| F statistic, for $q$ dropped predictors | $(\text{RSS}_\text{small} - \text{RSS}_\text{big}) \,/\, (q s^2)$ |

**Read more.** Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, chapter 3, tables 3.1 to 3.3. The study is Stamey, Kabalin, McNeal, Johnstone, Freiha, Redwine and Yang (1989), *Journal of Urology* 141(5), 1076-1083. The notation follows Eric Eaton's lecture *Linear Regression*, after Andrew Ng. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(5)

# %%
progress(5)
