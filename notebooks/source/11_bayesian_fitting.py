# %% [markdown]
r"""
# 11 · Bayesian curve fitting

Ask a fitted polynomial about an input in the middle of its data, and it gives you a number. Ask about an input far from all its data, and it gives you a number that looks just as certain. Can a model tell us when it is guessing?

Lesson 10 built one fitted curve, and then added an interval to it. That interval needs more points than coefficients, and it does not apply to a penalised fit. Here we take a different approach. We keep *every* curve, give each a probability, and look at where the probable curves disagree.

**In this lesson you will learn to:**

- combine a Gaussian prior with data, and compute the posterior of the coefficients;
- explain a penalty in terms of probability;
- compute a Bayesian predictive band, and say what its width depends on;
- test by simulation when the band's "95%" can be trusted.

*Two sittings of about an hour, and 30 minutes more for "Going further". You need the main parts of lessons [08](08_regularisation.ipynb), [09](09_probability.ipynb) and [10](10_maximum_likelihood.ipynb).*
"""

# %%
import numpy as np

from course_utils import (
    check,
    datasets,
    explore,
    fit_polynomial,
    hint,
    practice,
    progress,
    ready,
    solution,
)
from course_utils.lessons.l11_bayesian_fitting import figures
from course_utils.maths import bayes
from course_utils.maths.bases import gaussian_basis
from course_utils.maths.curves import design_matrix
from course_utils.maths.inference import noise_sd

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## Prior and posterior for one unknown number

A kitchen scale has a small error: it adds an unknown amount $w$ to every weight. Before you test it, you already know something. The factory aims for $w = 0$, and is rarely far from that. Write this knowledge as a Gaussian with mean 0 and variance $1/\alpha$. It is the **prior**, your belief before you see the data. Like the noise's $\beta$, this $\alpha$ is a precision, so a large value means a strong belief. (It has nothing to do with the step size $\alpha$ of lesson 07.)

Now you read the empty scale $N$ times, and get $t_1, \dots, t_N$. Each reading is $w$ plus independent Gaussian noise of precision $\beta$. Bayes' theorem gives the **posterior**, your belief after you see the data. It is proportional to the likelihood times the prior:

$$p(w \mid \mathbf{t}) \;\propto\; p(\mathbf{t} \mid w) \; p(w) .$$

The sign $\propto$ means "is proportional to". We have left out the denominator $p(\mathbf{t})$, because it does not depend on $w$. Take logarithms, so that the two factors add. Then multiply out $(w - t_n)^2 = w^2 - 2t_n w + t_n^2$, and put every term without a $w$ into a constant:

$$\begin{aligned}
\ln p(w \mid \mathbf{t}) &= -\frac\beta2 \sum_n (w - t_n)^2 - \frac\alpha2 w^2 + \text{const} \\
&= -\frac12 (\alpha + N\beta)\, w^2 + \Big(\beta \sum_n t_n\Big) w + \text{const} .
\end{aligned}$$

Compare that with the logarithm of any Gaussian, of mean $m$ and variance $s^2$:

$$-\frac{(w - m)^2}{2s^2} + \text{const} = -\frac12 \frac{1}{s^2}\, w^2 + \frac{m}{s^2}\, w + \text{const} .$$

They have the same form, so the posterior is a Gaussian. Match the $w^2$ terms, and then the $w$ terms, which say that $m/s^2 = \beta \sum_n t_n$:

$$\frac{1}{s^2} = \alpha + N\beta , \qquad m = \frac{\beta \sum_n t_n}{\alpha + N\beta} .$$

**Precisions add.** And the posterior mean is a weighted average: the prior's mean, zero, has weight $\alpha$, and each reading has weight $\beta$.

### Exercise: `posterior_by_hand` (2 points)

The prior has a standard deviation of 0.5 grams, and the noise one of 0.25 grams. Your two readings are 0.8 and 1.2. Give the posterior's mean and standard deviation as a pair, `(mean, sd)`, to two decimal places.
"""

# %%
posterior_by_hand = ...

# %%
check("posterior_by_hand", posterior_by_hand)

# %% [markdown]
r"""
## The posterior of a line

A line $w_0 + w_1 x$ has two coefficients, so a belief about it is a distribution on a plane. Each point in the left panel below stands for a whole line. The ellipse holds 95% of the probability. The twelve dots are drawn at random from the distribution, and they are the twelve lines on the right. At $N = 0$ there are no data, so the distribution is the prior, and the lines can go anywhere.

**Predict.** One point cannot determine a line, so least squares has no single answer for it. What shape do you expect the ellipse to have after one point? Decide, and then raise $N$ one step at a time.
"""

# %% site={"N": "0 to 10, 14, 20, 28, 30", "ln α": "0 to 6 by 2", "New sample": 3}
explore.posterior_lines()

# %% [markdown]
r"""
Watch both panels as you go from $N = 0$ to 1, and then to 2. They show the same belief in two ways.

<details><summary><b>Compare with your prediction</b></summary>

After one point, the ellipse is long and thin. That point tells us the height of the line at one input, which is one combination of $w_0$ and $w_1$. It tells us nothing about the slope through that point. So the lines all pass near the point, at many angles. A second point, far from the first, makes the ellipse shorter too. After that it shrinks slowly. The precision grows in proportion to $N$, so you need about four times the data to halve the width. Compare $N = 7$ with $N = 28$.

</details>

Now set $N = 30$, and raise $\ln\alpha$ to 6. This prior is almost certain that both coefficients are zero, and it has more weight than thirty good points. The ellipse is tiny, and the truth is far outside it. So a narrow posterior does not show that the answer is right.

## The posterior for any number of coefficients

The same algebra works for any order. The prior gives every coefficient its own independent Gaussian, $p(\mathbf{w}) = \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1} I)$, and the log-likelihood is $-\beta E(\mathbf{w})$ plus a constant. So

$$\ln p(\mathbf{w} \mid \mathbf{t}) = -\frac\beta2 \|\Phi\mathbf{w} - \mathbf{t}\|^2 - \frac\alpha2 \|\mathbf{w}\|^2 + \text{const} .$$

Expand $\|\Phi\mathbf{w} - \mathbf{t}\|^2 = \mathbf{w}^\top\Phi^\top\Phi\mathbf{w} - 2\mathbf{w}^\top\Phi^\top\mathbf{t} + \mathbf{t}^\top\mathbf{t}$, write $\|\mathbf{w}\|^2 = \mathbf{w}^\top I \mathbf{w}$, and collect terms. That gives the first line below.

The second line is the logarithm of any Gaussian with mean $\mathbf{m}$ and covariance matrix $S$. Its exponent, $-\frac12(\mathbf{w} - \mathbf{m})^\top S^{-1} (\mathbf{w} - \mathbf{m})$, multiplies out into four terms. The two that contain both $\mathbf{w}$ and $\mathbf{m}$ are equal, because $S^{-1}$ is symmetric. The one without $\mathbf{w}$ goes into the constant.

$$\begin{aligned}
\ln p(\mathbf{w} \mid \mathbf{t}) &= -\tfrac12\, \mathbf{w}^\top (\alpha I + \beta\,\Phi^\top\Phi)\, \mathbf{w} + \mathbf{w}^\top (\beta\,\Phi^\top\mathbf{t}) + \text{const} , \\
\ln \mathcal{N}(\mathbf{w} \mid \mathbf{m}, S) &= -\tfrac12\, \mathbf{w}^\top S^{-1} \mathbf{w} + \mathbf{w}^\top (S^{-1}\mathbf{m}) + \text{const} .
\end{aligned}$$

Match them, as before. The quadratic terms give $S^{-1}$. The linear terms give $S^{-1}\mathbf{m} = \beta\,\Phi^\top\mathbf{t}$, which we multiply by $S$:

$$S^{-1} = \alpha I + \beta\,\Phi^\top\Phi , \qquad \mathbf{m} = \beta\, S\, \Phi^\top\mathbf{t} .$$

$S^{-1}$ is the **precision matrix**. Again it is the prior's precision plus the data's. Because of the term $\alpha I$, it always has an inverse, even with fewer points than coefficients. Lesson 08 showed the same for ridge's matrix.

### Exercise: `posterior` (4 points)

Return the mean and the covariance, in that order. The prior covers all the coefficients, including $w_0$.
"""


# %%
def posterior(Phi, t, alpha, beta):
    """Phi has shape (N, M+1) and t (N,). Return m, of shape (M+1,), and S, of shape (M+1, M+1)."""
    return ...


# %%
check("posterior", posterior)

# %% [markdown]
r"""
Here again are the ten points on which order 9 overfitted in lesson 03. We use Bishop's settings. $\beta = 11.1$ is $1/0.3^2$, the true precision of the noise. $\alpha = 0.005$ is a weak prior, which gives each coefficient a standard deviation of $1/\sqrt\alpha = 14$. The module `bayes` has the course's versions of this lesson's functions.
"""

# %%
x, t = datasets.bishop()
alpha, beta = 0.005, 11.1
Phi = design_matrix(x, 9)
m, S = bayes.posterior(Phi, t, alpha, beta)

print("j   " + "".join(f"{j:7}" for j in range(10)))
print("mean" + "".join(f"{value:7.2f}" for value in m))
print("sd  " + "".join(f"{value:7.2f}" for value in np.sqrt(np.diag(S))))

# %% [markdown]
r"""
Least squares gave coefficients as large as a million. The largest here is about 10. But look at the last row. From $w_3$ on, the standard deviations are not much below the prior's 14. Have we learned almost nothing?

To find out, we draw random coefficients from the posterior, and look at their curves. We do it once with the whole of $S$. Then we keep only its diagonal, so that each coefficient has the same standard deviation as before, but is independent of the others.

**Predict.** How different do you expect the two sets of curves to be?
"""

# %%
grid = np.linspace(0, 1, 101)
on_grid = design_matrix(grid, 9)
z = np.random.default_rng(0).standard_normal((10, 15))  # the randomness for 15 draws

versions = {"the whole of S": S, "its diagonal only": np.diag(np.diag(S))}
curves = {}
for name, covariance in versions.items():
    W = bayes.sample_coefficients(m, covariance, z)  # one draw in each column
    curves[name] = on_grid @ W
figures.posterior_curves(grid, curves, x, t)

# %% [markdown]
r"""
Both panels use the same means, the same standard deviations and the same random numbers. Only the covariances differ.

<details><summary><b>Compare with your prediction</b></summary>

With the whole of $S$, every curve follows the points. With only the diagonal, the curves leave the figure. The data say little about any one high coefficient. But they do say that if $w_5$ is larger, other coefficients must be smaller to cancel it. That knowledge is in the covariances. So you can know a curve well, and know its coefficients badly. ([Lesson 18](18_diagnostics.ipynb) meets the same effect with correlated predictors.)

</details>

## The MAP estimate and ridge regression

If you must choose a single curve, a natural choice is the peak of the posterior. It is called the **maximum a posteriori**, or **MAP**, estimate. A Gaussian has its peak at its mean, so here that is $\mathbf{m}$. Divide the log posterior by $-\beta$, and you can see what the MAP estimate minimises:

$$-\frac1\beta \ln p(\mathbf{w} \mid \mathbf{t}) = E(\mathbf{w}) + \frac12 \frac\alpha\beta \|\mathbf{w}\|^2 + \text{const} .$$

This is ridge, with $\lambda = \alpha/\beta$. There is one difference from lesson 08: our prior includes $w_0$, so **the intercept is penalised too**. Let us check both statements, with our weak prior and with a strong one.
"""

# %%
for prior_precision in [0.005, 50]:
    lam = prior_precision / beta
    mean, _ = bayes.posterior(Phi, t, prior_precision, beta)
    all_penalised = fit_polynomial(x, t, 9, lam, penalize_intercept=True).w
    intercept_free = fit_polynomial(x, t, 9, lam).w
    print(f"alpha = {prior_precision}, ln lambda = {np.log(lam):.1f}. Largest gap from m to ridge")
    print(f"   with w0 penalised: {np.abs(mean - all_penalised).max():.6f}")
    print(f"   with w0 free:      {np.abs(mean - intercept_free).max():.6f}")

# %% [markdown]
r"""
With $w_0$ penalised, the two agree. With $w_0$ free they differ, and they differ more under the strong prior. So lesson 08's penalty has a meaning: it says how large we expect the coefficients to be. It uses squares because the prior is Gaussian. As $\alpha \to 0$, the prior says less and less. If there are enough points, the MAP estimate then becomes least squares.

### Question: `noisier_instrument` (1 point)

You repeat an experiment with a cheaper instrument, whose noise has twice the standard deviation. Your prior is the same. What happens to the $\lambda$ that gives the MAP curve?

- **a.** It falls to a quarter of what it was.
- **b.** It rises to twice what it was.
- **c.** It rises to four times what it was.
- **d.** It stays the same, as the prior does.
"""

# %%
noisier_instrument = ...

# %%
check("noisier_instrument", noisier_instrument)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## The Bayesian predictive distribution

Now we can make error bars. To predict at a new input, take the prediction of every curve, and weight it by that curve's posterior probability. By the sum and product rules, that gives

$$p(t \mid x, \mathbf{t}) = \int p(t \mid x, \mathbf{w}) \, p(\mathbf{w} \mid \mathbf{t}) \, d\mathbf{w} ,$$

the Bayesian **predictive distribution**. We do not need to calculate the integral. Write $\boldsymbol\phi = (1, x, \dots, x^M)^\top$ for the new input's row of the design matrix, as a column vector. The new target is $t = \boldsymbol\phi^\top\mathbf{w} + \varepsilon$, where $\mathbf{w}$ is Gaussian and the noise $\varepsilon$ is an independent Gaussian. Any weighted sum of the entries of a Gaussian vector is also Gaussian (a fact that we use without proof). So we need only the mean and the variance of $t$.

The noise averages to zero, so the mean is $\boldsymbol\phi^\top\mathbf{m}$. The curve's height differs from that by the number $\boldsymbol\phi^\top(\mathbf{w} - \mathbf{m})$, which can also be written $(\mathbf{w} - \mathbf{m})^\top\boldsymbol\phi$. Square it by multiplying the two forms, and you get lesson 09's rule for the variance of a weighted sum:

$$\mathbb{E}\big[\boldsymbol\phi^\top(\mathbf{w} - \mathbf{m})(\mathbf{w} - \mathbf{m})^\top\boldsymbol\phi\big] = \boldsymbol\phi^\top\, \mathbb{E}\big[(\mathbf{w} - \mathbf{m})(\mathbf{w} - \mathbf{m})^\top\big]\, \boldsymbol\phi = \boldsymbol\phi^\top S \boldsymbol\phi .$$

The noise is independent of $\mathbf{w}$, so the two variances add:

$$\text{mean} = \boldsymbol\phi^\top\mathbf{m} , \qquad s^2(x) = \frac1\beta + \boldsymbol\phi^\top S \boldsymbol\phi .$$

The first term of the variance is the noise. The second is our uncertainty about the curve, and it depends on $x$. It does the same job as the term $\sigma^2 g$ in lesson 10's prediction interval, and it becomes equal to that term as $\alpha \to 0$. We call the mean $\pm\, 1.96\, s(x)$ the **95% band**.

### Exercise: `predictive` (2 points)

Each row of `Phi_new` is the $\boldsymbol\phi$ of one new input. Return the means and the *variances*, with the noise included.
"""


# %%
def predictive(Phi_new, m, S, beta):
    """Phi_new has shape (K, M+1). Return the means and the variances, each of shape (K,)."""
    return ...


# %%
check("predictive", predictive)

# %%
if yours := ready(posterior=posterior, predictive=predictive):
    belief = yours.posterior(Phi, t, alpha, beta)
    mean, variance = yours.predictive(on_grid, *belief, beta)
    figures.band_on_the_sine(grid, mean, variance, x, t)

# %% [markdown]
r"""
### Question: `a_million_points` (1 point)

The model is right, the noise has a standard deviation of 0.3, and you collect a million points between 0 and 1. How far does the 95% band at $x = 0.5$ reach on each side of the mean?

- **a.** About 0.0006, and it is still shrinking.
- **b.** About 0.6, and more data will not narrow it.
- **c.** About 0.3, and more data will not narrow it.
- **d.** Exactly as far as it did with only ten points.
"""

# %%
a_million_points = ...

# %%
check("a_million_points", a_million_points)

# %% [markdown]
r"""
## What sets the width of the band

The explorer fits ten coefficients to only four points, and shows a little of the region beyond the data. Tick the box to see curves drawn from the posterior. Lower $\ln\alpha$ to −8, and watch where the band is narrow.

**Predict.** Guess each of these results before you try it.

1. Add points one at a time. Can a new point make the band wider anywhere?
2. With $N = 100$, set $M = 1$. A line fits the sine badly. Will the band grow wider to hold the points?
"""

# %% site={"N": "1 to 10, 15, 30, 100", "M": "1, 3", "ln α": "-8, -2", "draw six curves": "all"}
explore.predictive_band()

# %% [markdown]
r"""
The band is narrow where the probable curves agree, and wide where they disagree.

At $\ln\alpha = -8$, the band is narrow near each point and wider in each gap, because this weak prior lets the curves bend between the points. That is not a general rule. At the starting value, $\ln\alpha = -5.3$, the curves cannot bend much on the left, where the powers of $x$ are small. Two neighbouring points then both give information about the gap between them, and in the first two gaps the band is slightly *narrower* than at the points.

<details><summary><b>Compare with your prediction</b></summary>

A new point never makes the band wider, because it only adds to the precision. And at $M = 1$ the band stays thin, although many points lie outside it. Look again at the formula for $S$: *the targets are not in it*. With $\alpha$ and $\beta$ fixed, the width depends on where you measured, and never on how well the curve fits.

</details>

Beyond the data, this band grows very quickly. It seems that the model knows where it is guessing. But is that true of every Bayesian model? The next cell fits Bishop's ten points with three sets of columns. The first is the powers of $x$. The other two use nine **Gaussian basis functions**, as in lesson 08's "Going further": each column is a smooth bump around its own centre, and is almost zero far from it. One of these two models has an intercept, and one does not.

**Predict.** What will each band do at $x = 2$?
"""

# %%
wide = np.linspace(-0.5, 2, 251)
centres = np.linspace(0, 1, 9)
at_points, on_wide = gaussian_basis(x, centres, 0.1), gaussian_basis(wide, centres, 0.1)

bases = {  # the columns at the ten points, the columns on the wide grid, and a suitable α
    "powers of x": (Phi, design_matrix(wide, 9), alpha),
    "Gaussian basis": (at_points, on_wide, 1),
    "Gaussian, no intercept": (at_points[:, 1:], on_wide[:, 1:], 1),
}
bands = {}
for name, (rows, new_rows, prior_precision) in bases.items():
    belief = bayes.posterior(rows, t, prior_precision, beta)
    bands[name] = bayes.predictive(new_rows, *belief, beta)
    inside, outside = np.sqrt(np.interp([0.5, 2], wide, bands[name][1]))
    print(f"{name:23} s = {inside:.2f} at x = 0.5, and {outside:,.2f} at x = 2")
figures.bands_by_basis(wide, bands, x, t)

# %% [markdown]
r"""
Between 0 and 1, the three models give similar bands. Compare them to the right of the last point.

<details><summary><b>Compare with your prediction</b></summary>

With powers, the band grows without limit, because $\boldsymbol\phi$ does. With the Gaussian basis, it grows a little and then keeps a constant width. With no intercept, the band is *narrowest* far from the data. There $\boldsymbol\phi$ is almost zero, so the model is sure that the curve is zero, and only the noise is left. So what the band does outside the data comes from the basis and the prior that you chose. A Bayesian model does not automatically know where it is guessing.

</details>

## The coverage of the band

"95%" is a claim about how often something happens, so we can test it by counting. As in lesson 10, the coverage is the share of new targets that fall inside their bands.

### Exercise: `band_coverage` (2 points)

Each target has its own predictive mean and variance. Return the share, from 0 to 1, that lie within 1.96 standard deviations of their means.
"""


# %%
def band_coverage(t, mean, variance):
    """All three have shape (K,). Return one number from 0 to 1."""
    return ...


# %%
check("band_coverage", band_coverage)

# %% [markdown]
r"""
One trial chooses a true curve, fits ten noisy points at random inputs, and predicts a hundred more. We run 1,000 trials in each of five situations. In the first, our assumptions hold exactly: the true curve is itself drawn from the prior. In the others the true curve is the sine, and in the last three we also make one wrong assumption. For now, $\beta$ is fixed at 11.1 and is not estimated.

**Predict.** Which of the three wrong assumptions do you expect to lower the coverage?
"""


# %%
def trial(rng, from_prior=False, M=9, prior_precision=alpha, noise=0.3, estimate_beta=False):
    """100 new targets, with the means and variances that ten other points predict for them."""
    inputs = rng.random(110)
    rows = design_matrix(inputs, M)
    w = rng.normal(0, prior_precision**-0.5, M + 1)
    curve = rows @ w if from_prior else datasets.true_curve(inputs)
    targets = curve + rng.normal(0, noise, 110)
    assumed_beta = beta
    if estimate_beta:
        plain = np.linalg.lstsq(rows[:10], targets[:10])[0]
        assumed_beta = 1 / noise_sd(rows[:10], targets[:10], plain) ** 2
    belief = bayes.posterior(rows[:10], targets[:10], prior_precision, assumed_beta)
    return targets[10:], *bayes.predictive(rows[10:], *belief, assumed_beta)


worlds = {
    "curve drawn from the prior": {"from_prior": True},
    "sine": {},
    "sine, fitted by a line": {"M": 1},
    "sine, prior too strong": {"prior_precision": 5},
    "sine, twice the assumed noise": {"noise": 0.6},
}
rng = np.random.default_rng(0)
runs = {name: [trial(rng, **world) for _ in range(1000)] for name, world in worlds.items()}

print(f"{'coverage':30}whole band  noise alone")
for name, trials in runs.items():
    targets, means, variances = np.hstack(trials)  # all 100,000 predictions together
    whole = bayes.band_coverage(targets, means, variances)
    print(f"{name:30}{whole:10.0%}{bayes.band_coverage(targets, means, 1 / beta):13.0%}")

# %% [markdown]
r"""
The first column is for the whole band. The second leaves out the uncertainty about the curve, and uses only the noise.

<details><summary><b>Compare with your prediction</b></summary>

When the assumptions hold, the band covers 95%. With only the noise it covers about 83%. The sine is not a polynomial, but it is close to one that the prior allows, and the band still works. All three wrong assumptions lower the coverage. At the sizes that we chose, each brings it down to about 70%.

</details>

The first line had one advantage that you will rarely have: we gave the model the *true* noise. Here is a cubic drawn from the prior, first with the true $\beta$, and then with $\beta$ estimated from the residuals of the ten points.
"""

# %%
cubic_coverage = {}
for name, estimate in [("true", False), ("estimated", True)]:
    trials = [trial(rng, from_prior=True, M=3, estimate_beta=estimate) for _ in range(2000)]
    cubic_coverage[name] = bayes.band_coverage(*np.hstack(trials))
    print(f"with the {name} β, the band covers {cubic_coverage[name]:.0%}")

# %% [markdown]
r"""
With an estimated $\beta$, the band covers only about nine targets in ten, because it treats the estimate as exact. Lesson 10's band had about the same coverage before its third repair, Student's t. So Bayes' theorem allows only for the uncertainty that you put into the model. A fuller Bayesian model gives $\beta$ a prior too. For plain least squares, the t prediction interval of [lesson 17](17_intervals.ipynb) already gives 95%.

All these figures are averages over many training sets, and you will have only one. Even in the first situation, where nothing is wrong, about one training set in ten gives a band that covers less than 90%. Your function can show the whole distribution.
"""

# %%
if yours := ready(band_coverage=band_coverage):
    shares = [yours.band_coverage(*run) for run in runs["curve drawn from the prior"]]
    figures.coverage_histogram(shares)

# %% [markdown]
r"""
## A predictive band for the sea ice

With real data, we do not know whether the assumptions hold. Let us try the sea ice of [lesson 04](04_sea_ice.ipynb). We fit 1979 to 2012, with the years rescaled to run from −1 to 1, and a weak prior of standard deviation 10. We estimate $\beta$ from the least-squares residuals; with 34 points, that matters much less than with ten.

**Predict.** In lesson 04 the quadratic forecast badly. Do you expect its band to be wide enough to hold the later years?
"""

# %%
ice = datasets.sea_ice()
year, extent = ice["year"].to_numpy(), ice["extent"].to_numpy()
u, past = (year - 1995.5) / 16.5, year <= 2012

ice_bands = {}
for M, name in [(1, "line"), (2, "quadratic")]:
    rows = design_matrix(u, M)
    w = fit_polynomial(u[past], extent[past], M).w
    ice_beta = 1 / noise_sd(rows[past], extent[past], w) ** 2
    belief = bayes.posterior(rows[past], extent[past], 1 / 10**2, ice_beta)
    mean, variance = bayes.predictive(rows, *belief, ice_beta)
    before, after = (bayes.band_coverage(extent[k], mean[k], variance[k]) for k in (past, ~past))
    print(f"{name:>9}: the band covers {before:.0%} of 1979-2012 and {after:.0%} of 2013-2025")
    ice_bands[name] = mean, variance
figures.sea_ice_bands(year, extent, past, ice_bands)

# %% [markdown]
r"""
The circles are the years that were fitted, and the squares are the thirteen later years.

<details><summary><b>Compare with your prediction</b></summary>

The quadratic's band did not cover the later years. It covered 33 of the 34 fitted years, and then missed all thirteen. The line's band covered all thirteen. That supports the line for these years, but is no guarantee for future ones.

</details>

### Question: `why_the_band_missed` (1 point)

What explains how the quadratic's band did in the later years?

- **a.** Nothing: a 95% band has to fail sometimes, and this was such a time.
- **b.** The prior was too strong, and it pulled the forecast down towards zero.
- **c.** It allowed for the noise, but treated the fitted coefficients as certain.
- **d.** It allowed for uncertainty about which parabola, but for no other curve.
"""

# %%
why_the_band_missed = ...

# %%
check("why_the_band_missed", why_the_band_missed)

# %% [markdown]
r"""
That ends the main part of the lesson. If you stop here, go to "What you have learned", at the end.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Going further: sequential updating

Suppose that the points arrive one at a time, from a sensor that has no memory to store them. Your current belief is $\mathcal{N}(\mathbf{m}, S)$. A new target $t$ arrives, at an input whose powers are $\boldsymbol\phi$. Use your current posterior as the prior for this point:

$$\ln p(\mathbf{w} \mid \text{one more point}) = -\frac\beta2 (\boldsymbol\phi^\top\mathbf{w} - t)^2 - \frac12 (\mathbf{w} - \mathbf{m})^\top S^{-1} (\mathbf{w} - \mathbf{m}) + \text{const} .$$

The square is $\mathbf{w}^\top\boldsymbol\phi\boldsymbol\phi^\top\mathbf{w} - 2t\,\mathbf{w}^\top\boldsymbol\phi + t^2$, where $\boldsymbol\phi\boldsymbol\phi^\top$ is the matrix with entries $\phi_i\phi_j$, called the **outer product**. The prior's term multiplies out as it did before, and together they make

$$-\tfrac12\, \mathbf{w}^\top (S^{-1} + \beta\,\boldsymbol\phi\boldsymbol\phi^\top)\, \mathbf{w} + \mathbf{w}^\top (S^{-1}\mathbf{m} + \beta\,\boldsymbol\phi\, t) + \text{const} .$$

Matching the quadratic and the linear terms a third time gives **sequential updating**:

$$S_\text{new}^{-1} = S^{-1} + \beta\,\boldsymbol\phi\boldsymbol\phi^\top , \qquad S_\text{new}^{-1}\,\mathbf{m}_\text{new} = S^{-1}\mathbf{m} + \beta\,\boldsymbol\phi\, t .$$

### Exercise: `absorb_point` (2 points)

Return the new mean and covariance, and leave the old ones unchanged.
"""


# %%
def absorb_point(m, S, phi, t, beta):
    """m and phi have shape (M+1,), S is a covariance, and t is one number. Return the new m, S."""
    return ...


# %%
check("absorb_point", absorb_point)

# %%
if yours := ready(absorb_point=absorb_point):
    belief = np.zeros(10), np.eye(10) / alpha  # the prior
    after = {}
    for n in range(10):
        belief = yours.absorb_point(*belief, Phi[n], t[n], beta)
        if n + 1 in [3, 7, 10]:
            after[n + 1] = on_grid @ bayes.sample_coefficients(*belief, z)
    figures.curves_as_points_arrive(grid, after, x, t)

# %% [markdown]
r"""
**Predict.** Does the order of the points matter? Do we lose anything by forgetting each point after we use it? The next cell starts from the prior, and adds Bishop's ten points in two different orders. It compares each result with the posterior from all ten at once.
"""

# %%
arrivals = {"left to right": range(10), "shuffled": np.random.default_rng(0).permutation(10)}
for name, sequence in arrivals.items():
    belief = np.zeros(10), np.eye(10) / alpha
    for n in sequence:
        belief = bayes.absorb_point(*belief, Phi[n], t[n], beta)
    gaps = np.abs(belief[0] - m).max(), np.abs(belief[1] - S).max()
    print(f"{name:>13}: largest gap in m {gaps[0]:.5f}, in S {gaps[1]:.5f}")

# %% [markdown]
r"""
Each line gives the largest difference from the $\mathbf{m}$ and the $S$ that we computed earlier.

<details><summary><b>Compare with your prediction</b></summary>

The order does not matter, and nothing is lost. Each update adds one term to each of two sums. In any order, those sums are $\sum_n \boldsymbol\phi_n\boldsymbol\phi_n^\top = \Phi^\top\Phi$ and $\sum_n \boldsymbol\phi_n t_n = \Phi^\top\mathbf{t}$. Even after a million points, $\mathbf{m}$ and $S$ would hold all that this model can learn from them.

</details>

## Going further: Bayesian ridge in scikit-learn

scikit-learn has this model, but it uses the same Greek letters with different meanings. In the table, `model` is the fitted `BayesianRidge` of the next cell.

| here | scikit-learn |
|---|---|
| penalty $\lambda = \alpha/\beta$ | `Ridge(alpha=...)`, with no factor of 2 or $N$ |
| prior precision $\alpha$ | `model.lambda_` |
| noise precision $\beta$ | `model.alpha_` |
| $\mathbf{m}$ and $S$ | `model.coef_` and `model.sigma_` |
| $s(x)$, the root of our variance | `sd` |

`fit_intercept=False` makes it treat our column of ones like any other, so that $w_0$ is penalised. `Ridge` then returns our $\mathbf{m}$. `BayesianRidge` estimates both precisions from the data, so to reproduce it we pass its estimates to `posterior`.
"""

# %%
from sklearn.linear_model import BayesianRidge, Ridge

map_w = Ridge(alpha=alpha / beta, fit_intercept=False).fit(Phi, t).coef_
print("Ridge gives our m:", np.allclose(map_w, m))

model = BayesianRidge(fit_intercept=False).fit(Phi, t)
mean, sd = model.predict(on_grid, return_std=True)

belief = bayes.posterior(Phi, t, alpha=model.lambda_, beta=model.alpha_)
our_mean, our_variance = bayes.predictive(on_grid, *belief, model.alpha_)
print("BayesianRidge gives our band:", np.allclose([mean, sd**2], [our_mean, our_variance]))

# %% [markdown]
r"""
## What you have learned

A Gaussian prior and Gaussian noise give a Gaussian posterior. Its precision is the prior's plus the data's, and its peak is the ridge fit. Its covariance gives a predictive band, which works even with fewer points than coefficients.

The band covers 95% *if the model, the prior and the noise level are right*. It does not grow when the curve fits badly, and its width outside the data depends on the basis.

We chose $M$, $\alpha$ and $\beta$ ourselves, and the posterior never questioned them. So we need a way to choose between models, without using the test set. [Lesson 12](12_model_selection.ipynb) gives several. One of them uses $p(\mathbf{t})$, the denominator that we left out at the start.

## Key formulas

| name | formula |
|---|---|
| prior | $p(\mathbf{w}) = \mathcal{N}(\mathbf{w} \mid \mathbf{0}, \alpha^{-1} I)$ |
| posterior precision matrix | $S^{-1} = \alpha I + \beta\,\Phi^\top\Phi$ |
| posterior mean, and MAP estimate | $\mathbf{m} = \beta\, S\, \Phi^\top\mathbf{t}$ |
| the ridge penalty that gives the MAP estimate | $\lambda = \alpha/\beta$, with $w_0$ penalised too |
| predictive mean | $\boldsymbol\phi^\top\mathbf{m}$ |
| predictive variance | $s^2(x) = 1/\beta + \boldsymbol\phi^\top S \boldsymbol\phi$ |

**Read more.** Bishop, *Pattern Recognition and Machine Learning* (2006), chapter 1, has the example with $M = 9$, and chapter 3 has the general theory. The [glossary](reference/glossary.ipynb) has this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(11)

# %%
progress(11)
