# %% [markdown]
r"""
# 10 · Maximum likelihood

A man's cancer has a volume of 8 cm³, and our line predicts a PSA of 20. His test comes back at 60. Should anyone be surprised?

The line cannot say. It gives one number, and does not tell us how wrong that number may be. In this lesson the model will give a probability to every outcome. We will then fit it by one principle: choose the model that gives the highest probability to what really happened. That leads to error bars, to a reason for our choice of error function, and to another error function for data with bad readings.

**In this lesson you will learn to:**

- write the log-likelihood of a model, and maximise it;
- estimate the size of the noise, and test an estimator for bias;
- give an interval for a new target, and measure how often it is right;
- choose an error function that suits the noise (in "Going further").

*Two sittings of about an hour, and a third of 45 minutes for "Going further". You need the main part of lesson [09](09_probability.ipynb), and least squares as a projection from lesson [03](03_closed_form.ipynb).*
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
from course_utils.lessons.l10_maximum_likelihood import figures
from course_utils.maths import likelihood
from course_utils.maths.curves import design_matrix, polynomial
from course_utils.maths.probability import gaussian_density

men = datasets.prostate()
x, t = men.loc[men.train, ["lcavol", "lpsa"]].to_numpy().T
x_test, t_test = men.loc[~men.train, ["lcavol", "lpsa"]].to_numpy().T

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## The noise model and the likelihood

As in lesson 09, $x$ is the log of the cancer's volume and $t$ the log of PSA. Since we want to test our predictions, we fit only the 67 men of the training set.

A **noise model** says how the targets were produced. Ours says that each target is the curve's value plus Gaussian noise. The noise has mean zero, and the same variance $\sigma^2$ for every point. The model says nothing about how the inputs were produced.

It is convenient to describe the noise by its **precision**, $\beta = 1/\sigma^2$. Do not confuse the three measures: a standard deviation of 0.5 is a variance of 0.25 and a precision of 4. With the residual $r_n = y(x_n, \mathbf{w}) - t_n$, the density of one target is

$$p(t_n \mid x_n, \mathbf{w}, \beta) = \mathcal{N}\big(t_n \mid y(x_n, \mathbf{w}),\, 1/\beta\big) = \sqrt{\frac{\beta}{2\pi}}\, \exp\left(-\frac{\beta}{2} r_n^2\right) .$$

We also assume that one man's noise is independent of another's. Then the joint density of all the targets $\mathbf{t}$, given all the inputs $\mathbf{x}$, is a product. The sign $\prod$ means "multiply", as $\sum$ means "add":

$$p(\mathbf{t} \mid \mathbf{x}, \mathbf{w}, \beta) = \prod_{n=1}^{N} p(t_n \mid x_n, \mathbf{w}, \beta) .$$

This is a **likelihood**, as in Bayes' theorem. It says how well one possibility, a choice of $\mathbf{w}$ and $\beta$, predicts what we saw. The data stay fixed while we try different choices. Taking the choice with the highest likelihood is the method of **maximum likelihood**, and we call the result the *most likely* choice.

Notice the direction of the conditional. It is the density of the data, given a curve. The probability of a curve, given the data, is a different thing, as lesson 09's 63% was different from its 81%. That one is the subject of lesson 11.

The explorer shows ten men from the training set. Each has a Gaussian density, drawn sideways and centred on your line. The blue bar is the density at his actual target, and the likelihood is the product of the lengths of the ten bars. The right panel shows the logarithm of the likelihood, the **log-likelihood**, for your line at every $\sigma$. It is negative here, so closer to zero is better.

**Predict.** Answer each question before you try it.

1. Move $w_0$ and $w_1$ until the log-likelihood is above −12.5. What happens to $E$ as you do so?
2. A narrower Gaussian is taller. If you keep lowering $\sigma$, will the likelihood keep rising?
3. Set $\sigma$ to 2. Do you expect a different line to be best now?
"""

# %% site={"w₀": "0.5 to 2 by 0.25", "w₁": "0.1 to 1.3 by 0.15", "σ": "0.4 to 1.2 by 0.2, 1.6 to 2.4 by 0.4"}
explore.line_likelihood()

# %% [markdown]
r"""
The text under the figure gives both the log-likelihood and $E$, so that you can compare them.

<details><summary><b>Compare with your prediction</b></summary>

The best line is near $w_0 = 1.25$, $w_1 = 0.85$ at every $\sigma$, and each move of the line that raised the likelihood lowered $E$. The noise also has a best value, about 0.8. With a narrower Gaussian, some man's target is far out in the tail, and his tiny density makes the whole product tiny. A wider Gaussian gives less density to the targets that were observed.

</details>

## The log-likelihood and underflow

Ten men gave a likelihood of a few millionths. What happens in a larger study? We make one by repeating our 67 training rows, and compute the likelihood of their least-squares line, with $\sigma = 0.8$.
"""

# %%
w_ml = fit_polynomial(x, t, 1).w
densities = gaussian_density(t, polynomial(x, w_ml), 0.8**2)
for copies in [1, 3, 8, 10]:
    print(f"{67 * copies:3} men: likelihood {np.prod(np.tile(densities, copies)):.1e}")

# %% [markdown]
r"""
Look at the last line: a product of positive numbers cannot be zero. The smallest positive number that a float can hold is about $5 \times 10^{-324}$, and anything much smaller becomes zero with no warning. This is **underflow**. With 670 men, good lines and bad lines would all get a likelihood of 0.

Since $\ln ab = \ln a + \ln b$, the logarithm turns the product into a sum of numbers of ordinary size. It is also an increasing function, so the maximum stays in the same place. But you must take logarithms *before* you combine the points, because the logarithm of a product that has underflowed is $-\infty$.

### Exercise: `log_likelihood` (3 points)

Return $\ln p(\mathbf{t} \mid \mathbf{x}, \mathbf{w}, \beta)$, with every constant included. Start on paper, with the natural logarithm of one target's density. You can call `polynomial(x, w)`, which is imported above. One of the check's inputs has 600 points.
"""


# %%
def log_likelihood(x, t, w, beta):
    """x and t have shape (N,), w has shape (M+1,), and beta is the precision. Return one number."""
    return ...


# %%
check("log_likelihood", log_likelihood)

# %% [markdown]
r"""
Your function can now compute the log-likelihood of 1,600 lines on the 67 men, at two very different noise levels. The result is a contour map: each ring joins lines with equal log-likelihood. A cross marks the least-squares line.

**Predict.** Where do you expect the cross to be on each map?
"""

# %%
if yours := ready(log_likelihood=log_likelihood):
    intercepts, slopes = np.linspace(0.5, 2.5, 40), np.linspace(0.2, 1.2, 40)
    scores = {0.8: [], 2.0: []}
    for sigma, rows in scores.items():
        for w1 in slopes:
            lines = [np.array([w0, w1]) for w0 in intercepts]
            rows.append([yours.log_likelihood(x, t, w, 1 / sigma**2) for w in lines])
    figures.log_likelihood_contours(intercepts, slopes, scores, cross=w_ml)

# %% [markdown]
r"""
Compare the two maps: first the size of the rings, and then their centre.

<details><summary><b>Compare with your prediction</b></summary>

With more noise the rings are larger, so more lines are almost as likely as the best one. But the maximum stays at the least-squares line.

</details>

## Maximum likelihood for the coefficients

Algebra can find the maximum for every noise level at once. The density of one target is a factor times an exponential. The factor does not contain $\mathbf{w}$, and the logarithm of the exponential is $-\tfrac{\beta}{2} r_n^2$. Add that over the points, and recognise $\tfrac12 \sum_n r_n^2$ as the error $E(\mathbf{w})$ of lesson 02:

$$\ln p(\mathbf{t} \mid \mathbf{x}, \mathbf{w}, \beta) = -\beta\, E(\mathbf{w}) + \text{terms without } \mathbf{w} .$$

So for any $\beta$, the most likely coefficients $\mathbf{w}_\text{ML}$ are those with the smallest $E$. **Under Gaussian noise, maximum likelihood is least squares.** The square that we chose for convenience in lesson 02 is the square in the Gaussian's exponent.

This does *not* mean that least squares needs Gaussian noise. If the curve has the right form and the noise has mean zero, the least-squares coefficients are right on average, whatever the shape of the noise. Gaussian noise is one reason to choose least squares. The Gauss-Markov theorem of [lesson 17](17_intervals.ipynb) is another, and it assumes no Gaussian.

### Question: `least_squares_assumption` (1 point)

We showed that maximum likelihood gives least squares. The argument relied on one of these statements. Which?

- **a.** A histogram of all the targets has a Gaussian shape.
- **b.** The inputs are drawn from a Gaussian distribution.
- **c.** The size of the noise is known before we fit.
- **d.** The noise is equally large at every input.
"""

# %%
least_squares_assumption = ...

# %%
check("least_squares_assumption", least_squares_assumption)

# %% [markdown]
r"""
## Maximum likelihood for the noise

The same principle chooses the size of the noise. In your formula for the log-likelihood, $\beta$ appears in two terms. One comes from the factor in front of each Gaussian. It rises with $\beta$, because a narrow Gaussian is tall. The other, $-\beta E$, falls with $\beta$, because a narrow Gaussian gives little density to a large residual. The peak in the explorer's right panel is where these two effects balance.

### Exercise: `noise_precision` (2 points)

Differentiate your log-likelihood with respect to $\beta$, set the result to zero, and solve. Return that $\beta$ for the given `w`, which need not be the best curve.
"""


# %%
def noise_precision(x, t, w):
    """x and t have shape (N,), and w has shape (M+1,). Return the most likely beta."""
    return ...


# %%
check("noise_precision", noise_precision)

# %% [markdown]
r"""
To check the algebra, give the problem to a numerical optimiser, which only tries values. SciPy's `minimize` looks for a minimum, so we give it the *negative* log-likelihood. We let it search over $\ln \beta$, which keeps $\beta$ positive. The module `likelihood` has the course's versions of this lesson's functions.
"""

# %%
from scipy.optimize import minimize


def negative_log_likelihood(guess):
    w0, w1, ln_beta = guess
    return -likelihood.log_likelihood(x, t, np.array([w0, w1]), np.exp(ln_beta))


w0, w1, ln_beta = minimize(negative_log_likelihood, [0, 0, 0]).x
beta_ml = likelihood.noise_precision(x, t, w_ml)
print(f"by search:  w = ({w0:.2f}, {w1:.2f}), β = {np.exp(ln_beta):.2f}")
print(f"by formula: w = ({w_ml[0]:.2f}, {w_ml[1]:.2f}), β = {beta_ml:.2f}, σ = {beta_ml**-0.5:.2f}")

# %% [markdown]
r"""
The search and the formulas agree. For many other models there is no formula, and a search like this is how they are fitted.

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## The predictive distribution

Put $\mathbf{w}_\text{ML}$ and $\beta_\text{ML}$ back into the noise model, and you have a **predictive distribution** for a new man:

$$p(t \mid x, \mathbf{w}_\text{ML}, \beta_\text{ML}) = \mathcal{N}\big(t \mid y(x, \mathbf{w}_\text{ML}),\, 1/\beta_\text{ML}\big) .$$

### Exercise: `prediction_band` (2 points)

Return the edges of the band that reaches $k$ standard deviations below and above the curve. If $\mathbf{w}$ and $\beta$ were the true values, the band with $k = 1.96$ would hold 95% of new targets.
"""


# %%
def prediction_band(x, w, beta, k):
    """x has shape (N,). Return two arrays of shape (N,): the lower edge, then the upper."""
    return ...


# %%
check("prediction_band", prediction_band)

# %%
if yours := ready(noise_precision=noise_precision, prediction_band=prediction_band):
    grid = np.linspace(-1.5, 4, 50)
    lower, upper = yours.prediction_band(grid, w_ml, yours.noise_precision(x, t, w_ml), 1.96)
    figures.band_and_points(grid, lower, upper, (x, t), (x_test, t_test))

# %% [markdown]
r"""
Now we return to the man with 8 cm³ of cancer and a PSA of 60. The model works in logarithms, so we take `np.log` of his volume, and `np.exp` of the results.
"""

# %%
volume = np.log([8.0])
low, high = np.exp(likelihood.prediction_band(volume, w_ml, beta_ml, 1.96)).ravel()
print(f"predicted PSA {np.exp(polynomial(volume, w_ml)[0]):.0f}, band {low:.0f} to {high:.0f}")

lower, upper = likelihood.prediction_band(x_test, w_ml, beta_ml, 1.96)
print(f"{np.sum((lower < t_test) & (t_test < upper))} of the 30 test men lie inside their bands")

# %% [markdown]
r"""
Compare his 60 with the band. Any PSA from 4 to 99 would have been ordinary, so 60 is no surprise. The prediction of 20 alone could not have told you that.

The share of new targets that a band holds is its **coverage**. Here it is 30 out of 30, but that proves little. An exact 95% band does this with probability $0.95^{30}$, or one time in five. We will soon make a stricter test. First we look at our estimate of the noise.

## Estimators and bias

The $\beta_\text{ML}$ of the first sitting corresponds to a variance $\sigma^2_\text{ML}$, which is the mean squared residual of the fitted curve. So $\sigma_\text{ML}$ is the RMS error of lesson 02.

A rule like this, which turns data into an estimate, is an **estimator**. New data would give another estimate. The estimator's **bias** is its average estimate minus the true value. We can measure it as we measured standard errors in [lesson 05](05_prostate_cancer.ipynb): choose the truth ourselves, and simulate the study many times.

The cell simulates 20,000 studies of ten men each, from our line plus noise of variance exactly 1. It fits each study, and estimates the variance.

**Predict.** Will the estimates average more than 1, less than 1, or exactly 1? Will it matter if we fit a higher order than we need?
"""

# %%
rng = np.random.default_rng(0)


def simulate(N, M):
    """Fit 20,000 studies, one per column. Return the true curve, the fits and each σ²_ML."""
    inputs = np.linspace(-1, 4, N)
    truth = polynomial(inputs, w_ml)[:, np.newaxis]
    targets = truth + rng.standard_normal((N, 20_000))
    Phi = design_matrix(inputs, M)
    fits = Phi @ np.linalg.lstsq(Phi, targets)[0]
    return truth, fits, np.mean((fits - targets) ** 2, axis=0)


by_order = {M: simulate(10, M)[2] for M in [1, 3, 6]}
for M, estimates in by_order.items():
    print(f"M = {M}: the estimates average {estimates.mean():.2f}")

figures.estimated_variances(by_order, truth=1)

# %% [markdown]
r"""
Compare each average with 1, and with the number of coefficients in the fit.

<details><summary><b>Compare with your prediction</b></summary>

The averages are too small, by 2, 4 and 7 tenths, for fits with 2, 4 and 7 coefficients. Residuals are measured from the *fitted* curve, which has moved towards the noise. Each coefficient seems to remove as much noise as one of the ten points contains.

</details>

The smallest case explains the result. Fit a constant to two points whose noises are $\epsilon_1$ and $\epsilon_2$. The fit is the average of the two targets. So the average of the two noises goes into the fit, and the residuals show only their difference. The residuals are $\pm(\epsilon_1 - \epsilon_2)/2$, and their squares add up to $(\epsilon_1 - \epsilon_2)^2/2$. The difference has mean 0 and, by lesson 09, variance $\sigma^2 + \sigma^2$. So the sum of squares has expectation $\sigma^2$, although there are two points.

For the general case, recall the projection of lesson 03. The targets are a vector with $N$ entries: the true curve plus the noise $\boldsymbol\epsilon$. All the vectors $\Phi\mathbf{w}$ that the model can predict form a flat space of $M + 1$ dimensions, the **column space** of $\Phi$. The fit is the projection of the targets onto that space.

1. Choose new axes: $N$ perpendicular vectors $\mathbf{u}_k$ of length 1, of which $M + 1$ lie in the column space. For two points they are $(1, 1)/\sqrt2$, which is in the column space, and $(1, -1)/\sqrt2$.
2. The noise's coordinate along an axis is $\mathbf{u}_k^\top \boldsymbol\epsilon$, a weighted sum of independent variables. Its mean is 0, so its expected square is its variance, $\sigma^2 \sum_n u_{kn}^2$. That is $\sigma^2$, since $\mathbf{u}_k$ has length 1. So every axis gets an equal share of the noise.
3. Suppose that the true curve is one that the model can make, so that it lies in the column space. The projection then keeps all of it, and also the noise along those $M + 1$ axes. The residuals are the noise along the other $N - M - 1$ axes, with the sign changed.
4. By Pythagoras' theorem, $\sum_n r_n^2$ is the sum of the squares of those coordinates. Its expectation is $(N - M - 1)\,\sigma^2$.

Divide by $N$:

$$\mathbb{E}\big[\sigma^2_\text{ML}\big] = \frac{N - M - 1}{N}\, \sigma^2 .$$

So maximum likelihood underestimates the noise. If you divide the sum of squares by $N - M - 1$, and not by $N$, you get an **unbiased** estimator of the variance: one that is right on average. We call it $s^2$. The number $N - M - 1$ is the residuals' **degrees of freedom**. It is the $n - d - 1$ that lesson 05 used without proof. A plain mean is a fit with $M = 0$, which explains the $N - 1$ of the sample variance.

The bias shrinks as $N$ grows: for our line on 67 men it is 3%. At the other extreme, $M = 9$ on ten points reports that there is no noise at all.

### Exercise: `unbiased_noise` (1 point)

You fit a polynomial of order 4 to 20 points, and the mean squared residual is 0.30. What is the unbiased estimate of the noise variance?
"""

# %%
unbiased_noise = ...

# %%
check("unbiased_noise", unbiased_noise)

# %% [markdown]
r"""
## Coverage and the t prediction interval

Simulated studies also give a strict test of our band. We fit cubics, draw a new target at each input, and count how many fall inside the band. The noise really is Gaussian, and a cubic can match the true line exactly.

**Predict.** What coverage do you expect from the "95%" band with ten points?
"""

# %%
for N in [10, 30, 100]:
    truth, fits, estimates = simulate(N, 3)
    new_targets = truth + rng.standard_normal(fits.shape)
    inside = np.abs(new_targets - fits) < 1.96 * np.sqrt(estimates)
    print(f"N = {N:3}: coverage {inside.mean():.0%}")

# %% [markdown]
r"""
Every assumption of the model is true in these studies. So any difference from 95% comes from the way in which we made the band.

<details><summary><b>Compare with your prediction</b></summary>

With ten points, the band misses one target in four.

</details>

The band treats $\mathbf{w}_\text{ML}$ and $\beta_\text{ML}$ as the true values, and this causes three separate errors. Each one can be repaired.

1. **The variance is biased.** Use $s^2$ in place of $\sigma^2_\text{ML}$.
2. **The fitted curve has an error of its own.** The fitted values are $H\mathbf{t}$, where $H = \Phi(\Phi^\top\Phi)^{-1}\Phi^\top$. So each is a weighted sum of the targets. By lesson 09 its variance is $\sigma^2 g$, where $g$ is the sum of the squared weights in its row of $H$. The new target's noise is independent of that, so the difference between target and prediction has variance $\sigma^2(1 + g)$.
3. **$s$ is only an estimate of $\sigma$,** and in some studies it is much too small. To allow for that, replace 1.96 with a larger number $c$. It comes from **Student's t distribution** with $N - M - 1$ degrees of freedom, which [lesson 17](17_intervals.ipynb) explains.

The next cell makes the repairs one after another, for ten points.
"""

# %%
from scipy import stats

truth, fits, estimates = simulate(10, 3)
distances = np.abs(truth + rng.standard_normal(fits.shape) - fits)  # to the new targets

s = np.sqrt(estimates * 10 / 6)  # 10 points and 4 coefficients leave 6 degrees of freedom
Phi = design_matrix(np.linspace(-1, 4, 10), 3)
H = Phi @ np.linalg.solve(Phi.T @ Phi, Phi.T)
g = np.sum(H**2, axis=1, keepdims=True)
c = stats.t.ppf(0.975, 6)

half_widths = {
    "maximum likelihood": 1.96 * np.sqrt(estimates),
    "1. unbiased variance": 1.96 * s,
    "2. and the curve's error": 1.96 * s * np.sqrt(1 + g),
    f"3. and c = {c:.2f}": c * s * np.sqrt(1 + g),
}
for name, half_width in half_widths.items():
    print(f"{name:25} coverage {np.mean(distances < half_width):.0%}")

# %% [markdown]
r"""
With all three repairs, the coverage is 95%. The result, $y(x, \mathbf{w}_\text{ML}) \pm c\,s\sqrt{1 + g}$, is the classical **t prediction interval**. When the model is right and the noise is Gaussian, its coverage is exactly 95%, even with few points. (The name comes from Student's t, and not from our target $t$.) It is the interval that statistics programs report. Here is statsmodels, on our 67 men.
"""

# %%
import statsmodels.api as sm

result = sm.OLS(t, design_matrix(x, 1)).fit()
ours = likelihood.log_likelihood(x, t, w_ml, beta_ml)
print(f"highest log-likelihood: statsmodels {result.llf:.2f}, ours {ours:.2f}")
print(f"variance of the noise: unbiased {result.scale:.3f}, most likely {1 / beta_ml:.3f}")

interval = np.exp(result.get_prediction(design_matrix(volume, 1)).conf_int(obs=True)[0])
print(f"t prediction interval for his PSA: {interval[0]:.0f} to {interval[1]:.0f}")

# %% [markdown]
r"""
With 67 points and only two coefficients, the repairs are small: the interval is only a little wider than our 4 to 99.

## Can the likelihood choose the order?

We have used the likelihood to choose $\mathbf{w}$ and $\beta$. It is natural to try it for $M$ too.

### Question: `most_likely_order` (1 point)

Ten points come from a cubic plus noise. For each order from 0 to 8, you find $\mathbf{w}_\text{ML}$ and $\beta_\text{ML}$, and compute the likelihood of those same ten points. Which order has the highest likelihood?

- **a.** Order 3, because it is the one that made the data.
- **b.** Order 8, because it leaves the smallest residuals.
- **c.** Order 0, because its wide Gaussian covers every point.
- **d.** They all tie, because $\beta$ adjusts to suit each fit.
"""

# %%
most_likely_order = ...

# %%
check("most_likely_order", most_likely_order)

# %% [markdown]
r"""
<notebook>When your answer is right, the next cell shows</notebook><site>When you have answered, unfold the next cell's result. It shows</site> the log-likelihoods for Bishop's ten points from the sine.
"""

# %%
if ready(most_likely_order=most_likely_order):
    sine = datasets.bishop()
    for M in range(9):
        w = fit_polynomial(*sine, M).w
        beta = likelihood.noise_precision(*sine, w)
        score = likelihood.log_likelihood(*sine, w, beta)
        print(f"M = {M}: σ = {beta**-0.5:.3f}, log-likelihood {score:z6.2f}")

# %% [markdown]
r"""
That ends the main part of the lesson. If you stop here, go to "What you have learned", at the end.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Going further: loss functions, the mean and the median

Like the baker of [lesson 01](01_regression_problem.ipynb), you must sometimes act on a single guess $a$. The best guess is the one with the least expected loss. Suppose that the loss is $(a - t)^2$. Fix the input $x$, so that every expectation is conditional on it, and let $m = \mathbb{E}[t \mid x]$. Write $a - t = (a - m) + (m - t)$, and square it. Only $t$ is random, so $a - m$ comes outside the expectation as a constant:

$$\mathbb{E}\big[(a - t)^2\big] = (a - m)^2 + 2(a - m)\, \mathbb{E}[m - t] + \mathbb{E}\big[(m - t)^2\big] = (a - m)^2 + \operatorname{var}[t \mid x] .$$

The middle term is zero because $\mathbb{E}[m - t] = m - m = 0$. Your guess affects only $(a - m)^2$, which is least at $a = m$. So under squared loss **the best guess is the conditional mean**, whatever the shape of the distribution. The loss that remains is the variance, whose square root is lesson 01's noise floor.

Now let the loss be $|a - t|$, and argue as the baker did. Raise $a$ by a small step. The loss grows by that step whenever $t$ is below $a$, and shrinks by that step whenever $t$ is above. So you should move $a$ until the two cases are equally probable. That point, with half of the probability on each side, is the **median**.

Let us test both claims on a distribution that is far from Gaussian. The column `pgg45` is a percentage, and for over a third of the men it is 0.
"""

# %%
values, guesses = men.pgg45.to_numpy(), np.arange(0, 100, 0.1)
gaps = guesses[:, np.newaxis] - values
squared, absolute = np.mean(gaps**2, axis=1), np.mean(np.abs(gaps), axis=1)
print(f"squared loss is least at {guesses[squared.argmin()]:.1f}; mean {values.mean():.1f}")
print(f"absolute loss is least at {guesses[absolute.argmin()]:.1f}; median {np.median(values):.1f}")

# %% [markdown]
r"""
The large values raise the mean to 24, while the median is 15. Each is the best guess for its own loss. For a symmetric distribution, such as a Gaussian, the two are equal.

### Question: `back_from_logs` (1 point)

For men with 8 cm³ of cancer, our model says that log PSA is Gaussian with mean 3.0. If the model is right, what is $e^{3.0} \approx 20$ for their PSA itself?

- **a.** The mean, but the median is lower.
- **b.** The median, but the mean is higher.
- **c.** Both the mean and the median.
- **d.** Neither the mean nor the median.
"""

# %%
back_from_logs = ...

# %%
check("back_from_logs", back_from_logs)

# %% [markdown]
r"""
## Going further: Laplace noise and robust regression

In [lesson 02](02_error_function.ipynb), one bad reading moved the whole curve. The likelihood shows why. A Gaussian gives a residual beyond $5\sigma$ a probability of less than one in a million. So the fit will move a long way to avoid such a residual. If your data do contain such **outliers**, use a different noise model. **Laplace noise**, with a scale $b$ that sets its width, has the density

$$p(t_n \mid x_n, \mathbf{w}, b) = \frac{1}{2b} \exp\left(-\frac{|r_n|}{b}\right) .$$

It has **heavier tails** than a Gaussian, which means that large residuals are more probable. At the same variance, a residual beyond $5\sigma$ happens about once in 1,200.

### Exercise: `laplace_log_likelihood` (2 points)

Return the log-likelihood of independent points with Laplace noise, with every constant included. Follow the same steps as for the Gaussian.
"""


# %%
def laplace_log_likelihood(x, t, w, b):
    """x and t have shape (N,), w has shape (M+1,), and b is the scale. Return one number."""
    return ...


# %%
check("laplace_log_likelihood", laplace_log_likelihood)

# %% [markdown]
r"""
Under Laplace noise, the most likely curve is the one with the **least absolute error**: the smallest sum of the sizes of the residuals. In the same way, every noise model gives an error function, which is minus its log density.

The explorer fits both noise models to the ten men, each with its own most likely width. The right panel shows the two log densities. On each, a marker shows the residual of the man in the ring. Imagine that his reading was typed wrongly. Drag it down by 3, and watch the two lines.

**Predict.** How much further will each line move if you drag the reading down by 5?
"""

# %%
explore.gaussian_or_laplace()

# %% [markdown]
r"""
The text under the figure gives both slopes. Note them at shifts of 0, −3 and −5.

<details><summary><b>Compare with your prediction</b></summary>

The least-squares slope keeps falling, from 0.86 at the start to 0.36 at a shift of −5. The Laplace slope goes from 0.94 to 0.92, and then does not move at all.

The right panel shows why. The steepness of the curve at a marker says how much the log-likelihood gains if the line moves a little towards that point. So it measures how strongly the point pulls the line. The Gaussian's log density is a parabola, which gets steeper and steeper: the further away a point is, the more it pulls. The Laplace log density has two straight sides. So it matters which side of the line a point is on, but not how far away it is, just as for a median.

</details>

A fit that outliers cannot move far is called **robust**.

Is the robust fit always better? The next cell gives both methods 2,000 simulated studies of 20 men, with each of three kinds of noise. The first is Gaussian. The second is the same, but one reading in each study is 8 too high. The third is **uniform**: every value from −1.4 to 1.4 is equally probable, so neither noise model is true.

**Predict.** Which method will estimate the slope better in each case?
"""

# %%
inputs = np.linspace(-1, 4, 20)
clean = polynomial(inputs, w_ml) + 0.8 * rng.standard_normal((2000, 20))
spoilt = clean.copy()
spoilt[np.arange(2000), rng.integers(20, size=2000)] += 8  # one reading in each row
uniform = polynomial(inputs, w_ml) + rng.uniform(-1.4, 1.4, (2000, 20))

kinds = {"Gaussian noise": clean, "one bad reading": spoilt, "uniform noise": uniform}
for name, studies in kinds.items():
    squares = np.linalg.lstsq(design_matrix(inputs, 1), studies.T)[0][1]
    absolute = np.array([likelihood.least_absolute_line(inputs, s)[1] for s in studies])
    errors = np.abs(np.array([squares, absolute]) - w_ml[1])
    typical = np.sqrt(np.mean(errors**2, axis=1))
    print(f"{name}: least squares has the closer slope in {np.mean(errors[0] < errors[1]):.0%}")
    print(f"    RMS error of the slope: {typical[0]:.2f} by squares, {typical[1]:.2f} by absolute")

# %% [markdown]
r"""
For each kind of noise, the first line says how often least squares is closer to the true slope. The second gives the typical error of each method.

<details><summary><b>Compare with your prediction</b></summary>

With Gaussian noise, least squares is closer in three studies out of five, and the robust slope's error is about a quarter larger. With one bad reading, least absolute error is closer in three studies out of four, and its error is half as large. With uniform noise, least squares is the better method again, although that noise is not Gaussian. Least squares does badly when the noise has heavy tails or outliers, and not whenever it fails to be Gaussian.

</details>

Least absolute error has no closed form. And it protects only against bad *targets*: a wrongly typed input, far from the other inputs, can still control the line. [Lesson 18](18_diagnostics.ipynb) shows how to find such rows. scikit-learn has both fits:

```python
from sklearn.linear_model import LinearRegression, QuantileRegressor

squares = LinearRegression().fit(x[:, None], t)            # least squares
absolute = QuantileRegressor(alpha=0).fit(x[:, None], t)   # least absolute error
```

## What you have learned

A noise model gives a likelihood, and maximising the likelihood gives an error function. Independent Gaussian noise of one size gives least squares, although least squares also works well for many other kinds of noise. The most likely variance is too small on average, and dividing by the degrees of freedom corrects it. A band that treats the estimates as exact is too narrow, and the t prediction interval corrects that.

But maximum likelihood uses nothing except the data. With ten points and ten coefficients it overfits, and leaves no degrees of freedom for an interval. Lesson 08 helped such a fit with a penalty. Where does a penalty belong in a probability model, and what error bars should a penalised curve have? [Lesson 11](11_bayesian_fitting.ipynb) answers with Bayes' theorem.

## Key formulas

| name | formula |
|---|---|
| precision | $\beta = 1/\sigma^2$ |
| Gaussian log-likelihood | $-\beta\, E(\mathbf{w}) + \frac{N}{2} \ln \beta - \frac{N}{2} \ln 2\pi$ |
| maximum-likelihood variance | $\sigma^2_\text{ML} = 1/\beta_\text{ML} = \frac1N \sum_n r_n^2$ |
| unbiased variance | $s^2 = \sum_n r_n^2 / (N - M - 1)$ |
| t prediction interval | $y(x, \mathbf{w}_\text{ML}) \pm c\,s\sqrt{1 + g}$, where $\sigma^2 g$ is the variance of the fitted value at $x$ |
| least absolute error | minimise $\sum_n \lvert r_n \rvert$ |

**Read more.** Bishop, *Pattern Recognition and Machine Learning* (2006): section 1.2.4 for the bias, 1.2.5 for curve fitting by maximum likelihood, and 1.5.5 for loss functions. The [glossary](reference/glossary.ipynb) has this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(10)

# %%
progress(10)
