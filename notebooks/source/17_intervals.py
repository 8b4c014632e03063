# %% [markdown]
r"""
# 17 · Intervals that cover

In 1857 the statistician Ernst Engel published a study of how Belgian working families spent their money. The table that is named after him has the income and the food spending of 235 households. Fit a line, and any statistics program will tell you that each extra franc of income goes with 0.485 francs more on food, "with a 95% interval from 0.457 to 0.513".

Now leave out one household of the 235, and fit again. The slope is 0.547, far outside that interval.

What did the "95%" promise? Was the promise kept? And how do you make an interval that you can trust?

**In this lesson you will learn to:**

- build intervals for a coefficient, for a mean and for a new observation, and say what 95% means;
- test by simulation which assumptions an interval depends on;
- use robust standard errors, weighted least squares and the bootstrap;
- fit a model in logs, and read its coefficients as percentages;
- read every line of a statsmodels summary.

*Four sittings of about 45 minutes. You need lesson [05](05_prostate_cancer.ipynb), and for the last sitting the formulas and the F test of lesson [16](16_categories.ipynb). The probability that you need is taught here.*
"""

# %%
import numpy as np
from scipy import stats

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
from course_utils.lessons.l17_intervals import figures, formulas, worlds
from course_utils.maths.linear import with_ones

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %%
households = datasets.engel()
income, food = households["income"].to_numpy(), households["foodexp"].to_numpy()
n, richest = len(income), np.argmax(income)

theta = fit_linear(income, food).w
without = fit_linear(np.delete(income, richest), np.delete(food, richest)).w
print(f"slope {theta[1]:.3f}; without the richest household {without[1]:.3f}")
figures.budgets(income, food, theta, without)

# %% [markdown]
r"""
## Where the standard error comes from

An interval is a statement about studies that we did not run, so it needs a model of how data arise. We keep lesson 05's notation, and suppose that each target is a true line plus noise $\varepsilon_i$ ("epsilon"):

$$\mathbf{y} = X\boldsymbol\theta^\text{true} + \boldsymbol\varepsilon .$$

In this lesson $X$ always includes its ones column. The usual intervals rest on four assumptions:

1. **Linearity.** The model has the right shape: at every input, the noise averages zero.
2. **Independence.** One row's noise tells you nothing about another's.
3. **Equal variance.** The noise has the same sd, $\sigma$, in every row.
4. **Gaussian noise.** Its histogram has the Gaussian shape.

They are not equally important, and you will find out which ones matter. First, solve the normal equations, and give a name to the part that does not involve $\mathbf{y}$:

$$\boldsymbol\theta = A\mathbf{y} , \qquad A = (X^\top X)^{-1} X^\top .$$

$A$ has a row for each coefficient and a column for each household. Call the entries of the slope's row its **multipliers**, $a_1, \dots, a_n$. The slope is $\sum_i a_i y^{(i)}$: multiply each household's spending by a fixed number, and add.
"""

# %%
X = with_ones(income)
A = np.linalg.solve(X.T @ X, X.T)
a = A[1]

print(f"slope from the multipliers: {a @ food:.3f}")
for i in np.argsort(income)[[0, 117, 211, 234]]:
    print(f"income {income[i]:5.0f}   multiplier {a[i]:10.7f}")

# %% [markdown]
r"""
With one predictor, $a_i$ is proportional to the distance of $x^{(i)}$ from the mean income, 982 francs. A household near the mean hardly affects the slope, and one far from it affects the slope a lot.

Now put the model into $\boldsymbol\theta = A\mathbf{y}$. The product $AX = (X^\top X)^{-1} X^\top X$ is a matrix times its own inverse, which leaves any vector unchanged. So

$$\boldsymbol\theta = A X \boldsymbol\theta^\text{true} + A\boldsymbol\varepsilon = \boldsymbol\theta^\text{true} + A\boldsymbol\varepsilon .$$

The error of the slope is therefore $\sum_i a_i \varepsilon_i$. Imagine many studies with the same incomes and fresh noise. Each $\varepsilon_i$ averages zero, so the error averages zero. An estimate that is right on average is called **unbiased**.

The variance of the error is the average of its square. Try two households:

$$(a_1\varepsilon_1 + a_2\varepsilon_2)^2 = a_1^2\varepsilon_1^2 + a_2^2\varepsilon_2^2 + 2 a_1 a_2 \varepsilon_1\varepsilon_2 .$$

Over many studies $\varepsilon_i^2$ averages $\sigma_i^2$, the variance of that row's noise. The last term averages zero, by independence: whatever $\varepsilon_1$ is, $\varepsilon_2$ still averages zero. The same happens with any number of rows. **The variances of independent terms add**:

$$\boxed{\;\text{variance of the slope} = \sum_{i=1}^{n} a_i^2 \sigma_i^2\;}$$

The whole lesson grows from this formula. If the variances are equal, $\sigma^2$ comes out of the sum. We do not know $\sigma$, so we use lesson 05's estimate $s$, and take the root. For any coefficient $j$,

$$\text{standard error of } \theta_j = s \sqrt{\sum_i A_{ji}^2} , \qquad s = \sqrt{\frac{\text{RSS}}{n - d - 1}} .$$

We will call this the *usual* standard error. It is lesson 05's formula: the sum is entry $j$ on the diagonal of $AA^\top = (X^\top X)^{-1} X^\top X (X^\top X)^{-1} = (X^\top X)^{-1}$.
"""

# %%
residuals = X @ theta - food
s = np.sqrt(np.sum(residuals**2) / (n - 2))
print(f"s = {s:.0f} francs, standard error of the slope = {s * np.sqrt(np.sum(a**2)):.3f}")

# %% [markdown]
r"""
## Confidence intervals and coverage

A sum of independent Gaussian terms is itself Gaussian, so under the four assumptions the slope's error is Gaussian. And a Gaussian number lies within 1.96 sds of its mean 95% of the time. So *slope ± 1.96 standard errors* should contain the true slope in 95% of studies. Such a range is a **confidence interval**. When it contains the truth we say that it *covers* it, and the share of studies in which it does so is its **coverage**.

Coverage can be measured, in a simulated world where we know the truth. Below, the true slope is 0.485, and all four assumptions hold. Each vertical line is the interval from one study of 30 households. Press **New studies** a few times.

**Predict.** With only 4 households in a study the intervals will be longer. Will their coverage be higher than now, the same, or lower? Move the slider and see. Leave the box unticked for now.
"""

# %% site={"households": "3 to 8, 10, 15, 20", "New studies": 5}
explore.hundred_intervals()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The coverage is lower, although the intervals are longer. With 4 households it is 81%, and with 3 it is 70%.

</details>

Keep the slider at 4, and press **New studies** a few more times. Compare the intervals that have a cross with the others.

**Predict.** Apart from their position, how do the two kinds differ? The next cell measures it, in 20,000 studies of four households.
"""

# %%
four = np.linspace(400, 2000, 4)
Y = worlds.studies(four, 20_000, seed=1)  # one row of four targets for each study
small_slopes, small_errors = worlds.slopes_and_errors(four, Y)
covers = np.abs(small_slopes - worlds.SLOPE) <= 1.96 * small_errors

for name, rows in [("cover", covers), ("miss", ~covers)]:
    length = 2 * 1.96 * small_errors[rows].mean()
    print(f"{rows.mean():.0%} of the intervals {name}; their mean length is {length:.2f}")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The intervals that miss are unusually short. In those studies the few points happened to lie near a line, so $s$ came out much smaller than $\sigma$.

</details>

## Degrees of freedom and Student's t

The slope varies from study to study, and so does $s$. The number 1.96 allows for the luck in the slope, but not for the luck in $s$.

How much information does $s$ have? The residuals $\mathbf{r} = X\boldsymbol\theta - \mathbf{y}$ obey the $d + 1$ normal equations, $X^\top\mathbf{r} = \mathbf{0}$. If you know $n - d - 1$ of them, those equations give you the rest. So only $n - d - 1$ are free to vary, and that number is the fit's **degrees of freedom**. A line through two points has none: both residuals are zero, however large the noise. A line through four points has two. On average RSS is $\sigma^2$ times the degrees of freedom, which is why $s$ divides by them.

What we need is the spread of the whole ratio, with luck in both its numerator and its denominator:

$$t = \frac{\text{slope} - \text{true slope}}{\text{standard error}} .$$

Under the four assumptions, the shape of its histogram depends only on the degrees of freedom. It is called **Student's t distribution**. William Gosset, who worked for a brewery and wrote as "Student", published it in 1908 for the mean of a small sample, and Ronald Fisher later applied it to regression. Here are our 20,000 studies of four households. In the picture, the area between two values of $t$ is the share of studies that fall between them.
"""

# %%
ratios = (small_slopes - worlds.SLOPE) / small_errors
figures.t_and_gaussian(ratios, stats.t(df=2).pdf, stats.norm.pdf)

# %% [markdown]
r"""
Large values are much more common than a Gaussian allows: the distribution has **heavy tails**. To cover 95% we must go further out, to the **critical value** $c$ that leaves 2.5% of studies in each tail. SciPy's `stats.t.ppf(0.975, df)` gives the value that has 97.5% below it.
"""

# %%
for df in [1, 2, 5, 6, 7, 8, 30, 233, 10_000]:
    print(f"{df:6} degrees of freedom: c = {stats.t.ppf(0.975, df):5.2f}")

# %% [markdown]
r"""
The 95% confidence interval for a coefficient is therefore

$$\theta_j \pm c \times \text{standard error of } \theta_j .$$

Go back and tick **use Student's t**. The coverage is now 95% at every size, even with three households. Above about 30 degrees of freedom $c$ is close to 2, which is where the rule of "two standard errors" comes from.

### Exercise: `interval_by_hand` (1 point)

A model with two predictors and an intercept is fitted to 8 rows. One coefficient is 1.2, with a standard error of 0.5. Give its 95% confidence interval as `low, high`, to two decimal places.
"""

# %%
interval_by_hand = ...

# %%
check("interval_by_hand", interval_by_hand)

# %% [markdown]
r"""
### Exercise: `coefficient_limits` (2 points)

Fit the model, and return the confidence interval of every coefficient. The critical value `c` is given. `X` already has its ones column, so use $A$ and not `fit_linear`, which would add another.
"""


# %%
def coefficient_limits(X, y, c):
    """X has shape (n, d+1) and y (n,). Return (lower ends, upper ends), each of shape (d+1,)."""
    return ...


# %%
check("coefficient_limits", coefficient_limits)

# %% [markdown]
r"""
### Exercise: `share_covered` (1 point)

Each of the `values` has its own interval, from `low` to `high`. Return the share of values that lie in their interval. A value exactly on an end counts as covered.
"""


# %%
def share_covered(low, high, values):
    """All three have shape (m,). Return one number between 0 and 1."""
    return ...


# %%
check("share_covered", share_covered)

# %%
c = stats.t.ppf(0.975, n - 2)

if yours := ready(coefficient_limits=coefficient_limits, share_covered=share_covered):
    lower, upper = yours.coefficient_limits(X, food, c)
    print(f"Engel's slope: from {lower[1]:.3f} to {upper[1]:.3f}")

    c_four = stats.t.ppf(0.975, 2)
    limits = np.array([yours.coefficient_limits(with_ones(four), y, c_four) for y in Y[:2000]])
    share = yours.share_covered(limits[:, 0, 1], limits[:, 1, 1], np.full(2000, worlds.SLOPE))
    print(f"your intervals cover the true slope in {share:.0%} of 2,000 studies of four households")

# %% [markdown]
r"""
### Question: `meaning_of_95` (1 point)

A farm trial on 60 plots finds that a kilogram of fertiliser adds 4 kg of grain, with a 95% confidence interval from 3 to 5. All four assumptions hold. Which statement is right?

- **a.** On about 95% of the plots, a kilogram of fertiliser adds between 3 and 5 kg.
- **b.** If the trial were repeated many times, 95% of the new slopes would be between 3 and 5.
- **c.** Of many such trials, 95% would give an interval that contains the true slope.
- **d.** The true slope is between 3 and 5, so a value such as 5.1 is impossible.
"""

# %%
meaning_of_95 = ...

# %%
check("meaning_of_95", meaning_of_95)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Prediction intervals: the mean, or one new household?

"How much do households with an income of 1,200 francs spend on food?" can be two questions.

- What is the **mean** spending of all such households? That is the height of the true line.
- What will **one new household** spend? That is the height of the true line, plus its own noise.

The best guess is the same for both, $h(\mathbf{x})$, but the intervals differ. Draw an interval at every income, and you get a *band*. The explorer shows both 95% bands for a simulated study of ten households.

**Predict.** What will each band do as the study grows to 300 households? Decide, and then try it. Also move **income**, to find where the bands are narrowest.
"""

# %% site={"households": "5, 20, 30, 50, 100, 200, 300", "income": "all"}
explore.two_bands()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

More data close the inner band onto the true line. The outer band stays wide, because more data cannot make households alike. Both bands are narrowest at the mean income.

</details>

The boxed formula of the first sitting, $\sum_i a_i^2\sigma_i^2$, gives both bands. The prediction for a row $\mathbf{x}$ is $h(\mathbf{x}) = \mathbf{x}^\top\boldsymbol\theta = (\mathbf{x}^\top A)\,\mathbf{y}$. Like the slope, it is the targets times fixed multipliers, which are now the $n$ entries of $\mathbf{x}^\top A$. So its variance is $\sigma^2 g(\mathbf{x})$, where $g$ is the sum of their squares:

$$g(\mathbf{x}) = \sum_{i=1}^{n} (\mathbf{x}^\top A)_i^2 , \qquad \text{which for one predictor is} \quad \frac1n + \frac{(x - \bar x)^2}{\sum_i (x^{(i)} - \bar x)^2} .$$

The $1/n$ is the uncertainty in the line's height at the mean income $\bar x$. The second term is the uncertainty in its slope, which matters more the further you go from $\bar x$. Both shrink as rows are added.

A new household differs from our prediction for two reasons: the error of the line, with variance $\sigma^2 g$, and its own noise, with variance $\sigma^2$. These are independent, so the variances add.

| question | name | interval | with very many rows |
|---|---|---|---|
| the mean at $\mathbf{x}$ | **confidence interval for the mean** | $h(\mathbf{x}) \pm c\, s \sqrt{g(\mathbf{x})}$ | shrinks to a point |
| one new target at $\mathbf{x}$ | **prediction interval** | $h(\mathbf{x}) \pm c\, s \sqrt{1 + g(\mathbf{x})}$ | stays at $\pm 1.96\,\sigma$ |

The 95% is for one input at a time, and not for the whole band at once. And both bands assume that the truth is a line. They widen beyond the data, but they do not allow for a curve that bends there, as the sea ice did in lesson 04.

### Exercise: `prediction_limits` (2 points)

Fit the model to `X` and `y`, and return the prediction interval for each row of `X_new`. There may be several predictors.
"""


# %%
def prediction_limits(X, y, X_new, c):
    """X is (n, d+1) and X_new (m, d+1). Return (lower ends, upper ends), each of shape (m,)."""
    return ...


# %%
check("prediction_limits", prediction_limits)

# %% [markdown]
r"""
### Question: `which_band` (1 point)

An agency fits rent to floor area for 4,000 flats. An owner asks whether 900 a month is an unusual rent for her flat of 50 m². What should the agency compare 900 with?

- **a.** The prediction interval at 50 m², although it is the wider one.
- **b.** The confidence interval for the mean at 50 m², since it is more exact.
- **c.** Either of those, since with 4,000 flats the two are almost equal.
- **d.** The confidence interval for the slope, multiplied by 50 m².
"""

# %%
which_band = ...

# %%
check("which_band", which_band)

# %% [markdown]
r"""
## Unequal variance (heteroscedasticity)

On real data we cannot see whether an interval covers the true slope. But we can test a prediction band, by counting the households inside it. (These are the rows that we fitted, which makes the test a little easier. With 235 rows and two coefficients the effect is small.)
"""

# %%
low, high = formulas.prediction_limits(X, food, X, c)
print(f"the 95% band covers {formulas.share_covered(low, high, food):.0%} of the households")

# %% [markdown]
r"""
That looks like a success. But a band should work for the poor and for the rich alike. Sort the households by income, and cut them into five groups of 47.

**Predict.** Will each fifth be covered about 95% of the time? Look at the first figure again, and decide before you <notebook>run the cell</notebook><site>read on</site>.
"""

# %%
fifths = np.argsort(income).reshape(5, 47)  # row numbers, from the poorest fifth to the richest

print("mean income   covered   RMS residual")
for rows in fifths:
    share = formulas.share_covered(low[rows], high[rows], food[rows])
    print(f"{income[rows].mean():11.0f}{share:10.0%}{np.sqrt(np.mean(residuals[rows] ** 2)):15.0f}")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The band covers every household in the first four fifths, and only 85% of the last. Its $s$ is twice too large for the poorest and about half of what the richest need. The 97% was an average of two opposite errors.

</details>

The band is built on a single $s$, 114 francs. Compare that with the last column, which is the typical size of the residuals in each fifth. Then look at the band itself, and at the residual plot. Our residual is the prediction minus the target, so a household far below the line is high in that plot.
"""

# %%
figures.band_and_residuals(income, food, low, high, residuals)

# %% [markdown]
r"""
It is easy to imagine why the residuals change with income. A poor family must spend most of its money on food, and a rich one has a choice. Noise whose variance differs from row to row is called **heteroscedastic**, and you find it in a residual plot. Assumption 3 is false for these data.

## Which assumptions matter?

Does a false assumption harm the interval for the slope? Return to the simulated world, now with Engel's 235 incomes, and change the noise. It always averages zero.

- **coin toss**: exactly +114 or −114 francs, and nothing in between.
- **skewed**: usually a little below zero, and sometimes far above. A distribution with one long tail is called *skewed*.
- **grows with income**: Gaussian, with an sd of 9% of the household's income, roughly as in the real data.

**Predict.** Rank the three by how much you expect them to harm the coverage. Then try them.
"""

# %%
explore.other_noise()

# %% [markdown]
r"""
There are two things to watch in each case: the average of the slopes, and the coverage. When you have tried all three, <notebook>run the next cell</notebook><site>go on to the next cell</site>, which puts those numbers side by side.
"""

# %%
print("noise               mean slope   coverage")
for noise in worlds.NOISES:
    fitted, errors = worlds.slopes_and_errors(income, worlds.studies(income, 4000, noise))
    share = formulas.share_covered(fitted - c * errors, fitted + c * errors, worlds.SLOPE)
    print(f"{noise:20}{fitted.mean():10.3f}{share:11.0%}")

# %% [markdown]
r"""
Start with the average. It is the true 0.485 every time, to within the chance of the simulation, since our proof that the slope is unbiased used only assumption 1.

<details><summary><b>Compare with your prediction</b></summary>

The coin toss and the skewed noise look nothing like a Gaussian, and the coverage stays near 95%. The theorem below explains why.

The noise that grows with income is perfectly Gaussian, and the "95%" interval covers in only about 54% of studies. Look at the boxed formula, $\sum_i a_i^2\sigma_i^2$. The rich households have the largest multipliers, and also the largest noise. The usual standard error gives them the average noise, so it is much too small. More rows of the same kind would not cure this.

</details>

The slope's error is $\sum_i a_i\varepsilon_i$. A sum of many independent terms is close to Gaussian, whatever their own shape, unless a few of the terms are much larger than the rest. This is the **central limit theorem**. With only a handful of rows it gives little protection.

### Question: `skewed_deliveries` (1 point)

A firm fits delivery time to distance, for 5,000 independent deliveries. The line has the right shape and the variance is equal, but the noise is strongly skewed: a few deliveries are very late. Which sentence in its report should you doubt?

- **a.** "Our method gives a slope that is right on average."
- **b.** "The slope's 95% confidence interval has close to 95% coverage."
- **c.** "The 95% interval for the mean time at 10 km has close to 95% coverage."
- **d.** "Only 2.5% of deliveries are later than their 95% prediction interval."
"""

# %%
skewed_deliveries = ...

# %%
check("skewed_deliveries", skewed_deliveries)

# %% [markdown]
r"""
Here are the residual plots of four straight-line fits, each to 300 independent rows.
"""

# %%
figures.four_residual_plots()

# %% [markdown]
r"""
### Question: `risky_residuals` (1 point)

For which fit is the usual 95% interval for the slope too *short*?

- **a.** Plot a, where the noise is largest in the middle.
- **b.** Plot b, where the noise is large at every input.
- **c.** Plot c, where the noise is largest at the ends.
- **d.** Plot d, where the noise is skewed.
"""

# %%
risky_residuals = ...

# %%
check("risky_residuals", risky_residuals)

# %% [markdown]
r"""
## The Gauss-Markov theorem: least squares needs no Gaussian

Least squares is not the only way to get a slope. Here is a simpler one. Split the households into a poorer and a richer half, mark the mean point of each half, and join the two points. This is also a sum $\sum_i b_i y^{(i)}$, with other multipliers $b_i$, and it is also unbiased. We compare the two methods on skewed noise, where least squares might seem to be the wrong tool.
"""

# %%
rich = income > np.median(income)
b = np.where(rich, 1 / np.sum(rich), -1 / np.sum(~rich))  # richer half's mean minus poorer half's
b = b / (b @ income)  # rise divided by run

skewed = worlds.studies(income, 4000, "skewed")
for name, multipliers in [("least squares", a), ("two halves", b)]:
    estimates = skewed @ multipliers
    print(f"{name:14} mean {estimates.mean():.3f}, sd {estimates.std(ddof=1):.3f}")

# %% [markdown]
r"""
Both are right on average, and least squares varies less. No other choice of multipliers would beat it, and the proof takes three steps. Write the rival's multipliers as ours plus a difference, $\mathbf{b} = \mathbf{a} + \mathbf{v}$.

1. On average the two slopes differ by $\mathbf{v}^\top X\boldsymbol\theta^\text{true}$. If both are unbiased whatever the truth is, then $\mathbf{v}^\top X = \mathbf{0}$. So $\mathbf{v}$ is perpendicular to every column of $X$.
2. $\mathbf{a}$ is a column of $A^\top = X(X^\top X)^{-1}$, so it is a mixture of the columns of $X$. Therefore $\mathbf{a}^\top\mathbf{v} = 0$.
3. With equal variances, the rival's variance is $\sigma^2 \|\mathbf{a} + \mathbf{v}\|^2 = \sigma^2 (\|\mathbf{a}\|^2 + 2\,\mathbf{a}^\top\mathbf{v} + \|\mathbf{v}\|^2) = \sigma^2\|\mathbf{a}\|^2 + \sigma^2\|\mathbf{v}\|^2$. That is our variance, plus a term that cannot be negative.

This is the **Gauss-Markov theorem**. Under assumptions 1 to 3, least squares has the smallest variance of all unbiased methods that are linear in $\mathbf{y}$. Books call it the *best linear unbiased estimator*, or BLUE. The proof never mentions the shape of the noise.

The theorem has limits. A method that is not linear in $\mathbf{y}$, such as one that gives less weight to outliers, can do better when the noise has heavy tails. A method with a little bias can have a smaller error, as in [lesson 08](08_regularisation.ipynb). And step 3 needs equal variances, which Engel's households do not have.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Robust standard errors

Unequal variance leaves the slope unbiased and spoils its standard error. So the first repair keeps the slope, and goes back to $\sum_i a_i^2\sigma_i^2$. That needs a variance for every row, and each row has only one residual, $r_i$. Use $r_i^2$. It is a very poor estimate of $\sigma_i^2$, but we need only the sum, in which the errors partly cancel.

There is one difficulty. Each row pulls the line towards itself, which makes its own residual too small. The predictions are $X\boldsymbol\theta = XA\mathbf{y}$, so the diagonal entry $H_{ii}$ of the matrix $H = XA$ says how much row $i$'s prediction rises when its own target rises by 1. It is called the row's **leverage**, and [lesson 18](18_diagnostics.ipynb) studies it. Dividing $r_i$ by $1 - H_{ii}$ removes the pull exactly: it gives the residual that the row would have if it were left out of the fit. Check that on the richest household.
"""

# %%
leverage = np.diag(X @ A)
print(f"leverage: median {np.median(leverage):.3f}, richest household {leverage[richest]:.3f}")
print(f"its residual                    {residuals[richest]:.0f}")
print(f"divided by 1 - leverage         {residuals[richest] / (1 - leverage[richest]):.0f}")
print(f"its residual from the other fit {X[richest] @ without - food[richest]:.0f}")

# %% [markdown]
r"""
Put these enlarged residuals in place of the $\sigma_i$:

$$\text{robust standard error of } \theta_j = \sqrt{\sum_{i=1}^{n} A_{ji}^2 \Big( \frac{r_i}{1 - H_{ii}} \Big)^2} .$$

This **robust standard error** is called **HC3**, for "heteroscedasticity-consistent", version 3. (HC0 uses the plain residuals, and is too small in small studies.) Books also say *sandwich* errors, after the look of the formula in matrix form. "Robust" here means robust to unequal variance only: the fit itself is unchanged, and outliers pull on it as before.

### Exercise: `robust_errors` (2 points)

Return the HC3 standard error of every coefficient.
"""


# %%
def robust_errors(X, y):
    """X has shape (n, d+1), with its ones column, and y (n,). Return shape (d+1,)."""
    return ...


# %%
check("robust_errors", robust_errors)

# %%
growing = worlds.studies(income, 4000, "grows with income")
slopes, usual = worlds.slopes_and_errors(income, growing)

if yours := ready(robust_errors=robust_errors):
    your_errors = np.array([yours.robust_errors(X, y)[1] for y in growing[:100]])
    figures.usual_and_robust(slopes[:100], c * usual[:100], c * your_errors)

# %%
robust = np.array([formulas.robust_errors(X, y)[1] for y in growing])
for name, errors in [("usual", usual), ("robust", robust)]:
    share = formulas.share_covered(slopes - c * errors, slopes + c * errors, worlds.SLOPE)
    print(f"{name:7} intervals cover in {share:.0%} of 4,000 studies")

error = formulas.robust_errors(X, food)[1]
print(
    f"Engel: robust error {error:.3f}, interval {theta[1] - c * error:.2f} to {theta[1] + c * error:.2f}"
)

# %% [markdown]
r"""
The coverage rises from 54% to 93%. It is still a little short of 95%, because much of the sum rests on a few rich households, whose few residuals are a rough guide to their noise.

On the real data the standard error goes from 0.014 to 0.066, **more than four times as large**. The interval now runs from 0.35 to 0.62, and it easily contains the 0.547 that surprised us. The first interval claimed a precision that this fit never had.

Robust errors cost little when the variance is equal and the study is not tiny, so many people use them always. They repair the intervals for coefficients. They do not repair a prediction band, which needs to know the noise at each income.

## Weighted least squares

The second repair changes the fit. If rich households are noisy, they should count for less. Suppose that we know each row's sd, $\sigma_i$. Divide the whole row by it, on both sides:

$$\frac{y^{(i)}}{\sigma_i} = \theta_0^\text{true} \frac{1}{\sigma_i} + \theta_1^\text{true} \frac{x^{(i)}}{\sigma_i} + \frac{\varepsilon_i}{\sigma_i} .$$

The coefficients are the same as before, and the new noise, $\varepsilon_i / \sigma_i$, has an sd of 1 in every row. So the Gauss-Markov theorem applies to the divided table, and so do the usual intervals. Least squares on that table minimises

$$\sum_{i=1}^{n} \frac{1}{\sigma_i^2} \big( h(\mathbf{x}^{(i)}) - y^{(i)} \big)^2 .$$

This is **weighted least squares** (WLS), with the **weights** $1/\sigma_i^2$. The plain method is then called **ordinary least squares** (OLS). Multiplying all the weights by one number does not move the minimum, so we need only their proportions. If the sd is proportional to income, the weights are $1/\text{income}^2$.

### Exercise: `weighted_fit` (2 points)

Return the weighted least-squares coefficients. You are given each row's noise sd, and not its weight.
"""


# %%
def weighted_fit(X, y, noise_sd):
    """X has shape (n, d+1), with its ones column; y and noise_sd (n,). Return shape (d+1,)."""
    return ...


# %%
check("weighted_fit", weighted_fit)

# %%
weighted = np.array([formulas.weighted_fit(X, y, income)[1] for y in growing])
print(f"simulated, ordinary: mean {slopes.mean():.3f}, sd {slopes.std(ddof=1):.3f}")
print(f"simulated, weighted: mean {weighted.mean():.3f}, sd {weighted.std(ddof=1):.3f}")

engel_weighted = formulas.weighted_fit(X, food, income)[1]
others = np.arange(n) != richest
weighted_without = formulas.weighted_fit(X[others], food[others], income[others])[1]
print(f"Engel, all households:      ordinary {theta[1]:.3f}, weighted {engel_weighted:.3f}")
print(f"Engel, without the richest: ordinary {without[1]:.3f}, weighted {weighted_without:.3f}")

# %% [markdown]
r"""
In the simulated world both slopes are unbiased, and the weighted one has half the sd. To get that from ordinary least squares you would need four times as many households.

On the real data the weighted slope is 0.574, well above the ordinary 0.485. If the truth is a line, both methods estimate the same number, so why do they differ? More than half of the gap comes from the richest household, which has a large effect on the ordinary fit and little on the weighted one. That household may simply have large noise. Or the truth may be a curve, steep for the poor and flatter for the rich. The weighted fit would then follow the poor, and the ordinary fit would follow the rich. So assumption 1 is in doubt too. We will return to it after one more tool.

## The bootstrap

Each standard error so far needed a formula, and each simulation needed a world that we made up. The **bootstrap** needs neither. We would like to draw new studies from all the households of Belgium. Our best picture of those is the table that we have, so draw from the table.

1. Draw $n$ rows at random from the $n$ rows, **with replacement**: a row can be drawn again. This is a **resample**. It has some rows twice or more, and lacks about 37% of them.
2. Fit the model to the resample.
3. Repeat many times. The sd of the slopes is the bootstrap standard error.

Step through the first twenty resamples with the arrow keys. Some lines are much steeper than others. What do the steep ones have in common? Then move the slider to the end.
"""

# %%
explore.resamples()

# %% [markdown]
r"""
### Exercise: `bootstrap_fits` (2 points)

The random draws are made for you. Each of the $B$ rows of `picks` holds the row numbers of one resample, such as `[2, 0, 2, 3]`. Return the least-squares coefficients of every resample.
"""


# %%
def bootstrap_fits(X, y, picks):
    """X has shape (n, d+1), with its ones column, y (n,) and picks (B, n). Return (B, d+1)."""
    return ...


# %%
check("bootstrap_fits", bootstrap_fits)

# %%
picks = np.random.default_rng(0).integers(0, n, (2000, n))
resampled = formulas.bootstrap_fits(X, food, picks)[:, 1]

bottom, top = np.percentile(resampled, [2.5, 97.5])
print(f"bootstrap standard error {resampled.std(ddof=1):.2f}, interval {bottom:.2f} to {top:.2f}")
figures.slopes_by_copies(resampled, copies=np.sum(picks == richest, axis=1))

# %% [markdown]
r"""
The middle 95% of the slopes, from 0.40 to 0.59, is the **percentile interval**. The standard error is about 0.05, far nearer to the robust 0.066 than to the usual 0.014. Nobody told the bootstrap about unequal variance. Each household simply brought its own noise with it. In the simulated world where the noise grows, this interval covers in a little over 90% of studies, much as HC3 does.

The picture shows what no single number does: the slope depends heavily on how often *one household* is drawn. That is also why the bootstrap and HC3 do not agree more closely. Both are approximations that improve with more rows, and we have just one row with an income above 3,000. That is no reason to delete it. It is our only evidence about such households.

The bootstrap works for many quantities that have no simple formula, such as the ratio of two coefficients. But it can only reuse the rows that you have, so it is unreliable in very small studies.

### Question: `bootstrap_flaw` (1 point)

An analyst has 100 weeks of sales from each of 12 shops, and fits sales to the shop's floor area. She draws 10,000 resamples of the 1,200 rows, and reports a very short interval for the slope. What is the main flaw?

- **a.** 10,000 resamples are too many: the more she draws, the shorter the interval gets.
- **b.** Rows from one shop are alike, and she resampled them as if independent.
- **c.** She drew with replacement, so repeated rows make the fit look too good.
- **d.** There is none, since the bootstrap makes no assumptions.
"""

# %%
bootstrap_flaw = ...

# %%
check("bootstrap_flaw", bootstrap_flaw)

# %% [markdown]
r"""
*End of the third sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Log transformations

We have two complaints about the line: the noise grows with income, and the truth may bend. Both suggest that we should think in percentages. Perhaps a household spends 10% more or less than is typical, whether it is rich or poor. Logs turn such factors into sums, so fit

$$\ln \text{food} = \theta_0 + \theta_1 \ln \text{income} + \varepsilon , \qquad \text{that is,} \quad \text{food} = e^{\theta_0} \times \text{income}^{\theta_1} \times e^{\varepsilon} .$$

In francs this is a curve, with noise in proportion to its height. In logs it is still a line, so all your functions work. And a household's log lies between two numbers exactly when its spending lies between their exponentials. So `np.exp` turns a prediction interval back into francs, with the same coverage.
"""

# %%
X_log, y_log = with_ones(np.log(income)), np.log(food)
theta_log = fit_linear(np.log(income), y_log).w
curved_low, curved_high = np.exp(formulas.prediction_limits(X_log, y_log, X_log, c))

shares = [
    formulas.share_covered(curved_low[rows], curved_high[rows], food[rows]) for rows in fifths
]
print(f"slope in logs {theta_log[1]:.3f}")
print("covered, from the poorest fifth to the richest:", *(f"{share:.0%}" for share in shares))
figures.in_logs(income, food, theta_log, curved_low, curved_high)

# %% [markdown]
r"""
Now the band is narrow for the poor and wide for the rich, and it covers between 94% and 100% in every fifth. One household is 2% of a fifth, so we cannot expect much better. The richest household is still outside, but it has lost much of its pull: leave it out, and the slope moves only from 0.856 to 0.869.

In francs the curve bends gently. It rises by 0.60 per franc at an income of 500, and by 0.48 at 2,500. That explains part of the gap between the weighted and the ordinary slope, though less than half of it.

### Reading the coefficients of a log model

Adding $b$ to a natural log multiplies the quantity by $e^b$. For small $b$ that is close to $1 + b$, a change of $100b$ per cent. All the readings follow from this.

| model | when $x$ … | the predicted $y$ … | roughly, for small changes |
|---|---|---|---|
| $y$ on $x$ | rises by 1 | rises by $\theta_1$ | |
| $\ln y$ on $x$ | rises by 1 | is multiplied by $e^{\theta_1}$ | $100\,\theta_1$% more $y$ per unit of $x$ |
| $y$ on $\ln x$ | is multiplied by $k$ | rises by $\theta_1 \ln k$ | $\theta_1/100$ more $y$ per 1% of $x$ |
| $\ln y$ on $\ln x$ | is multiplied by $k$ | is multiplied by $k^{\theta_1}$ | $\theta_1$% more $y$ per 1% of $x$ |

The slope between two logs is called an **elasticity**. Here 1% more income goes with 0.856% more spending on food. That is less than 1%, so richer households spend more on food, but a smaller *share* of their income. This is known as *Engel's law*.

Take care with three things. Logs need positive values. $R^2$ in logs cannot be compared with $R^2$ in francs, because the targets differ. And $e^{h(\mathbf{x})}$ is a typical spending, below the mean: 50 and 200 have a mean of 125, but the mean of their logs is $\ln 100$. With Gaussian noise in the logs, multiply by $e^{s^2/2}$ to estimate the mean. Here that adds only 1%.

### Exercise: `percent_changes` (2 points)

Suppose that a larger survey has an indicator, `farm`, which is 1 for households that grow some of their own food, and that it finds

$$\ln \text{food} = 0.55 + 0.856 \ln \text{income} - 0.4\,\text{farm} .$$

By what percentage does the predicted spending change (1) with 50% more income, and (2) with a farm, at the same income? Give both exactly, to one decimal place, as in `12.3, -4.5`.
"""

# %%
percent_changes = ...

# %%
check("percent_changes", percent_changes)

# %% [markdown]
r"""
## Reading a statsmodels summary

In daily work a library does all this, and prints it as a **summary**. Here is the first line that we fitted, in francs, with the usual errors.
"""

# %%
import pandas as pd
import statsmodels.formula.api as smf

results = smf.ols("foodexp ~ income", households).fit()
summary = results.summary()
for row in [3, 4]:
    summary.tables[0][row][1].data = "-"  # hide the date and time, which change at every run
print(summary)

# %% [markdown]
r"""
### The middle table: coefficients and p-values

Start in the middle. There is one row for each coefficient.

| column | meaning | for `income` |
|---|---|---|
| `coef` | $\theta_j$ | 0.4852 |
| `std err` | its standard error | 0.014 |
| `t` | `coef` divided by `std err`: lesson 05's Z score | 33.8 |
| `P>\|t\|` | lesson 16's p-value: if the true coefficient were zero, the share of studies whose `t` would be at least this far from zero | below 0.0005, and never exactly 0 |
| `[0.025 0.975]` | the 95% confidence interval | 0.457 to 0.513 |

The p-value is below 0.05 exactly when the 95% interval excludes zero. The coefficient is then statistically significant. Everything after `coef` depends on the standard error, so if that is wrong, so are the rest.

### The top table: the fit as a whole

| line | meaning |
|---|---|
| `Dep. Variable` | the target, or *dependent variable* |
| `Model`, `Method` | ordinary least squares; a weighted fit says `WLS` |
| `Date`, `Time` | when the summary was made |
| `No. Observations` | $n$. Check it: a formula drops rows with missing values, and does not tell you. |
| `Df Residuals` | the degrees of freedom, $n - d - 1$ |
| `Df Model` | $d$, the number of columns besides the ones |
| `Covariance Type` | which standard errors are shown; `nonrobust` means the usual ones |
| `R-squared` | lesson 04's $R^2$ |
| `Adj. R-squared` | **adjusted $R^2$**, $1 - (1 - R^2)\frac{n-1}{n-d-1}$. Unlike $R^2$, it can fall when you add a useless column. |
| `F-statistic` | lesson 16's F test, for dropping all the predictors at once. With one predictor it is $t^2$. |
| `Prob (F-statistic)` | the p-value of that test; `9.92e-92` means $9.92 \times 10^{-92}$ |
| `Log-Likelihood` | how well the fit explains the targets if the noise is Gaussian: $L = -\frac n2 \big(\ln(2\pi\,\text{RSS}/n) + 1\big)$. Higher is better. [Lesson 10](10_maximum_likelihood.ipynb) has the idea. |
| `AIC`, `BIC` | $-2L$, plus a charge for each coefficient: 2 in AIC, and $\ln n$ in BIC. Lower is better. Compare them only between models of the same target on the same rows. |

### The bottom table: checks on the residuals

In statsmodels a residual is the target minus the prediction, the negative of ours. Here that affects only the sign of `Skew`.

| line | meaning | if all is well | here |
|---|---|---|---|
| `Skew` | the mean cube of the residuals, after dividing them by their RMS. Negative means a longer lower tail. | near 0 | −0.67 |
| `Kurtosis` | their mean fourth power, in the same way. Large means heavy tails. | near 3 | 12.6 |
| `Omnibus`, `Prob(Omnibus)` | a test of Gaussian noise, made from skew and kurtosis, and its p-value | p is not tiny | tiny |
| `Jarque-Bera (JB)`, `Prob(JB)` | another test made from the same two numbers, and its p-value | p is not tiny | tiny |
| `Durbin-Watson` | the sum of squared differences between neighbouring residuals, divided by RSS. It runs from 0 to 4; below 2, neighbours tend to be alike. | near 2 | 1.41 |
| `Cond. No.` | the **condition number** of $X$: large if columns are nearly mixtures of each other, or just differ greatly in size | small | 2,380 |

Note [2] warns of *multicollinearity*, which means predictors that nearly repeat each other. With one predictor that is a false alarm: incomes are about a thousand times the ones column. Measure income in thousands of francs, and the note disappears.

Durbin-Watson depends on the order of the rows, so it matters most when they are in order of time. Our source does not explain its order. But 1.41 is low, and would fit a table in which similar households were listed together. That casts some doubt on independence, which none of our repairs addresses.

Now notice what is missing. **No line of the summary tests for unequal variance**, the fault that ruined the coverage in our simulation. The kurtosis is a symptom, since mixing small and large noise gives heavy tails, but it points you to assumption 4. Note [1] says, in difficult words, that the standard errors are right only if assumptions 2 and 3 hold. Always plot the residuals.

### The same numbers from statsmodels

Four of your functions are each one call in the library. Its `weights` are $1/\sigma_i^2$. In the table of predictions, `mean_ci` is the interval for the mean, and `obs_ci` is the prediction interval for one new observation.
"""

# %%
robust_results = smf.ols("foodexp ~ income", households).fit(cov_type="HC3")
weighted_results = smf.wls("foodexp ~ income", households, weights=1 / income**2).fit()
forecast = results.get_prediction(pd.DataFrame({"income": [1200]})).summary_frame()
forecast.round(0)

# %%
if yours := ready(
    coefficient_limits=coefficient_limits,
    prediction_limits=prediction_limits,
    robust_errors=robust_errors,
    weighted_fit=weighted_fit,
):
    pairs = {
        "coefficient_limits": (yours.coefficient_limits(X, food, c), results.conf_int().T),
        "prediction_limits": (
            yours.prediction_limits(X, food, np.array([[1, 1200]]), c),
            forecast[["obs_ci_lower", "obs_ci_upper"]].T,
        ),
        "robust_errors": (yours.robust_errors(X, food), robust_results.bse),
        "weighted_fit": (yours.weighted_fit(X, food, income), weighted_results.params),
    }
    for name, (mine, library) in pairs.items():
        print(f"your {name} agrees with statsmodels: {np.allclose(mine, library)}")

# %% [markdown]
r"""
### Exercise: `library_interval` (1 point)

The noise is much more even in logs, though still a little larger for the rich. So use statsmodels to fit ln food to ln income with HC3 errors, and print its summary, in <notebook>a new cell</notebook><site>the notebook</site>. A formula may contain `np.log(...)`. Give the 95% interval for the elasticity as `low, high`, to three decimal places.

With robust errors the summary says `z` in place of `t`, because it uses the Gaussian 1.96. In a small study, add `use_t=True` to `fit`.
"""

# %%
library_interval = ...

# %%
check("library_interval", library_interval)

# %% [markdown]
r"""
### Exercise: `library_forecast` (1 point)

One more household has an income of 2,000 francs. Use the model in logs, fitted with the usual errors, to give a 95% interval for what it spends on food. Give `low, high` in whole francs.
"""

# %%
library_forecast = ...

# %%
check("library_forecast", library_forecast)

# %% [markdown]
r"""
### Question: `summary_reading` (1 point)

A survey of 40,000 pupils fits an exam score, out of 100, to hours of sleep. $R^2$ is 0.001. The residual plot shows nothing wrong, and the summary has this row:

| | `coef` | `std err` | `t` | `P>\|t\|` | `[0.025` | `0.975]` |
|---|---|---|---|---|---|---|
| `sleep` | 0.2900 | 0.046 | 6.304 | 0.000 | 0.200 | 0.380 |

Which conclusion is sound?

- **a.** The chance that the true slope is zero is below 0.0005.
- **b.** The slope is clearly above zero, and it is also clearly small.
- **c.** With an $R^2$ so low, the data show no relation between sleep and score.
- **d.** With a p-value so low, sleep is an important predictor of score.
"""

# %%
summary_reading = ...

# %%
check("summary_reading", summary_reading)

# %% [markdown]
r"""
## What the 95% promised

It promised that the method covers the truth in 95% of studies, *if its assumptions hold*. For Engel's line they did not, and in a world like his the usual interval covers little more than half the time. The program gave no clear warning, and one residual plot did.

| assumption | if it is false | what to do |
|---|---|---|
| linearity | the coefficients and both bands describe the wrong shape | take logs, or add columns ([lesson 20](20_splines.ipynb)) |
| independence | the standard errors are wrong, often far too small, robust ones included | clustered errors ([lesson 19](19_causes_and_groups.ipynb)) |
| equal variance | the coefficients are unbiased, but the usual intervals are wrong | for coefficients, robust errors or the bootstrap; for predictions too, weights or logs |
| Gaussian noise | with many rows, only the prediction interval suffers | try logs, and count the misses on each side |

One household in 235 moved our slope by four of its usual standard errors. We found it by eye, because there was only one predictor. How would you find such a row among eight predictors, where no picture shows it? That is [lesson 18](18_diagnostics.ipynb).

## Key formulas

Here $A = (X^\top X)^{-1}X^\top$, and $c$ is Student's critical value for $n - d - 1$ degrees of freedom.

| name | formula |
|---|---|
| variance of a coefficient, for independent rows | $\sum_i A_{ji}^2\,\sigma_i^2$ |
| usual standard error | $s\sqrt{\sum_i A_{ji}^2}$, with $s^2 = \text{RSS}/(n - d - 1)$ |
| confidence interval for a coefficient | $\theta_j \pm c \times \text{standard error}$ |
| confidence interval for the mean | $h(\mathbf{x}) \pm c\,s\sqrt{g}$, with $g = \mathbf{x}^\top(X^\top X)^{-1}\mathbf{x} = \sum_i (\mathbf{x}^\top A)_i^2$ |
| prediction interval | $h(\mathbf{x}) \pm c\,s\sqrt{1 + g}$ |
| robust (HC3) standard error | $\sqrt{\sum_i A_{ji}^2\, r_i^2/(1 - H_{ii})^2}$, with $H = XA$ |
| weighted least squares | minimise $\sum_i r_i^2/\sigma_i^2$ |
| bootstrap standard error | the sd of $\theta_j$ over resamples of the rows |
| elasticity | in $\ln y = \theta_0 + \theta_1 \ln x$, multiplying $x$ by $k$ multiplies $y$ by $k^{\theta_1}$ |

**Read more.** Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, chapter 3, has confidence intervals and the Gauss-Markov theorem. The table is from Koenker and Bassett (1982), *Econometrica* 50, 43-61. Gosset's paper is Student (1908), "The probable error of a mean", *Biometrika* 6. The [glossary](reference/glossary.ipynb) has this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(17)

# %%
progress(17)
