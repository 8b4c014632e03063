# %% [markdown]
r"""
# 18 · Diagnostics

Two students ask why the murder rate differs across the United States. They use the same source, the same year and the same two predictors: poverty, and the share of people who finished high school. One reports that poverty matters, and finds no sign that schooling does. The other reports the opposite.

Neither has made a slip. Their tables differ by one row in 51. Which row is it, and how could you find such a row in a table too large to read? Checks of this kind, which ask what a fit depends on, are called **diagnostics**.

**In this lesson you will learn to:**

- find the rows that decide a fit, with leverage, studentised residuals and Cook's distance;
- read a Q-Q plot;
- measure collinearity, and say what it harms;
- say what you assume when you drop or fill missing values;
- correct p-values for the number of tests that you made.

*Three sittings of 40 to 55 minutes. You need lessons [05](05_prostate_cancer.ipynb), [16](16_categories.ipynb) and [17](17_intervals.ipynb).*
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
from course_utils.lessons.l18_diagnostics import figures, formulas
from course_utils.maths.linear import with_ones
from course_utils.maths.predictors import leftover

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## The first student's fit

The table has a row for each of the 50 states and one for the capital, the District of Columbia (DC), in 2009. `murder` counts murders per 100,000 people. `poverty` and `hs_grad` are the percentages of people who live in poverty and who finished high school.
"""

# %%
import statsmodels.formula.api as smf

crime = datasets.state_crime().set_index("state")
X = with_ones(crime[["poverty", "hs_grad"]].to_numpy())
y = crime["murder"].to_numpy()

fit_51 = smf.ols("murder ~ poverty + hs_grad", crime).fit()
print(fit_51.summary().tables[1])

# %% [markdown]
r"""
One more point of poverty goes with 0.53 more murders per 100,000, with $p = 0.016$. For schooling, $p = 0.49$. Nothing in this table says whether all the rows support those numbers, or only one.

In this lesson $X$ includes its ones column, and the residual is $e_i = y^{(i)} - h(\mathbf{x}^{(i)})$, the target minus the prediction. A positive residual is then a point above the fit. This is the sign that statsmodels uses, as do the usual diagnostic plots. The other lessons use the prediction minus the target, $r_i = -e_i$, which is why this one has a new letter.

## Leverage

What kind of row can move a fit? Below, a line is fitted to eleven fixed points and one diamond.

**Predict.** Which of these places for the diamond will change the slope most? And which will give it the largest residual? Decide, then drag it to each.

1. In the middle and far above the others, at $(3, 9)$.
2. Far to the right and in line with the others, at $(11, 7)$.
3. Far to the right and low, at $(11, 2)$.
"""

# %%
explore.drag_influence(measures=False)

# %% [markdown]
r"""
Compare the two numbers, slope and residual, at the three places.

<details><summary><b>Compare with your prediction</b></summary>

At the first, the diamond has a residual of 5, and lifts the line without turning it. At the second it changes almost nothing. At the third it turns a rising line into a falling one, and *its residual is only about −1*. It has pulled the line to itself. So a search for large residuals can miss the row that matters most.

</details>

Every row pulls the fit towards itself, as lesson 17 found for its robust errors. To measure that pull, write the predictions in terms of the targets. The normal equations give $\boldsymbol\theta = (X^\top X)^{-1}X^\top\mathbf{y}$, so the vector of all $n$ predictions is

$$\hat{\mathbf{y}} = X\boldsymbol\theta = H\mathbf{y} , \qquad H = X(X^\top X)^{-1}X^\top .$$

$H$ has shape $n \times n$. It is called the **hat matrix**, because it puts the hat on $\mathbf{y}$. Its row $i$ says that

$$\hat y_i = H_{i1}\,y^{(1)} + \dots + H_{ii}\,y^{(i)} + \dots + H_{in}\,y^{(n)} .$$

Raise target $i$ by 1, and its own prediction rises by $H_{ii}$. This number is the **leverage** of row $i$. It lies between $1/n$ and 1, and at 1 the fit passes through the point wherever its target is. The leverages add up to the number of coefficients, so their average is $(d+1)/n$. A common rule is to look at the rows with more than twice that.

### Exercise: `row_leverages` (2 points)

Return the leverage of every row.
"""


# %%
def row_leverages(X):
    """X has shape (n, d+1), with its ones column. Return shape (n,)."""
    return ...


# %%
check("row_leverages", row_leverages)

# %%
if yours := ready(row_leverages=row_leverages):
    print(f"the leverages add up to {yours.row_leverages(X).sum():.2f}")
    figures.leverage_map(X, yours.row_leverages(X), crime.index)

# %% [markdown]
r"""
The average is $3/51 = 0.06$. California has the most, 0.16, although its poverty is close to the mean. Its *combination* is unusual: few states with that much poverty have so few graduates. Leverage measures how far a row is from the means, compared with how far the other rows spread in that direction. Here they spread widely along a falling band, and little across it.

The murder rates played no part in this figure. Leverage says which rows *could* move the fit. To see which rows do, we need the residuals too.

## Studentised residuals

An **outlier** is a row whose target is far from what the other rows predict. Raw residuals are an unfair way to find one, for two reasons.

**First, a row with high leverage tends to have a small residual.** Suppose that the model is right, and that each target has independent noise $\varepsilon_j$ with sd $\sigma$. Least squares would fit the noise-free targets exactly, so the residuals come from the noise alone:

$$e_i = \varepsilon_i - \sum_j H_{ij}\,\varepsilon_j = (1 - H_{ii})\,\varepsilon_i - \sum_{j \ne i} H_{ij}\,\varepsilon_j .$$

As in lesson 17, the variances of independent terms add, and a factor comes out squared. So

$$\text{variance of } e_i = \sigma^2 \Big( (1 - H_{ii})^2 + \sum_{j \ne i} H_{ij}^2 \Big) = \sigma^2 \Big( 1 - 2H_{ii} + \sum_j H_{ij}^2 \Big) .$$

Now $H$ is symmetric, and $HH = H$, because a fit to the predictions returns the same predictions. Entry $(i, i)$ of that equation says that $\sum_j H_{ij}^2 = H_{ii}$. The variance is therefore $\sigma^2(1 - H_{ii})$. Divide each residual by its own sd, with lesson 05's $s$ for $\sigma$, and you have the **standardised residual**

$$z_i = \frac{e_i}{s\sqrt{1 - H_{ii}}} .$$

**Second, an outlier makes $s$ large,** and so makes its own $z_i$ look smaller. The remedy is to estimate the noise from a fit without row $i$. Call that estimate $s_{(i)}$. The result is the **studentised residual**

$$t_i = \frac{e_i}{s_{(i)}\sqrt{1 - H_{ii}}} .$$

If the noise is Gaussian, $t_i$ follows Student's t with $n - d - 2$ degrees of freedom, so unless the table is very small, about one row in twenty lies beyond ±2. (Some books call $z_i$ *internally* studentised and $t_i$ *externally* studentised.)

### Exercise: `studentised_residuals` (2 points)

Return every $t_i$. You can call your `row_leverages`. For $s_{(i)}$, either refit without each row, or use the fact that leaving out row $i$ and refitting lowers RSS by exactly $e_i^2 / (1 - H_{ii})$.
"""


# %%
def studentised_residuals(X, y):
    """X has shape (n, d+1), with its ones column, and y has shape (n,). Return shape (n,)."""
    return ...


# %%
check("studentised_residuals", studentised_residuals)

# %% [markdown]
r"""
## Cook's distance

A row is **influential** if the fit changes much when you leave it out. We can measure that directly. Write $\hat y_{j(i)}$ for the prediction for row $j$ from the fit without row $i$. **Cook's distance** adds up the squared changes in all $n$ predictions:

$$D_i = \frac{\sum_{j=1}^{n} \big( \hat y_{j(i)} - \hat y_j \big)^2}{(d+1)\,s^2} .$$

Here $s$ is from the full fit. The divisor is about what the sum would be if you compared your fit with the truth. So $D_i = 1$ means that one row moves the fit as far as all the noise together usually does. Look closely at any row near 1 or above, and at any that is far above the rest.

### Exercise: `cooks_distances` (3 points)

Follow the definition: leave out each row in turn, and refit.
"""


# %%
def cooks_distances(X, y):
    """X has shape (n, d+1), with its ones column, and y has shape (n,). Return shape (n,)."""
    return ...


# %%
check("cooks_distances", cooks_distances)

# %% [markdown]
r"""
There is a shortcut that needs no refit. Let $\delta$ be the distance of target $i$ above the fit *without* row $i$. Imagine lowering that target by $\delta$, so that the point lies on that fit. It then has no error there, so that fit is the best one for all $n$ rows. Lowering the target by $\delta$ therefore has the same effect as deleting the row.

Through the hat matrix, this lowers each prediction $j$ by $H_{ji}\,\delta$. Now follow the row's own residual, which was $e_i$. Its target fell by $\delta$, its prediction fell by $H_{ii}\,\delta$, and the residual is now zero. So $e_i - \delta + H_{ii}\,\delta = 0$, and

$$\delta = \frac{e_i}{1 - H_{ii}} .$$

The squared changes add up to $\delta^2 \sum_j H_{ji}^2 = \delta^2 H_{ii}$. Divide by $(d+1)s^2$, and collect the terms that make $z_i^2$:

$$D_i = \frac{e_i^2\,H_{ii}}{(1 - H_{ii})^2\,(d+1)\,s^2} = \frac{z_i^2}{d+1} \cdot \frac{H_{ii}}{1 - H_{ii}} .$$

Influence is a product, so it needs both a residual and leverage. The explorer now has a second panel, which plots the two against each other.

**Predict.** If you take the diamond to $(11, 7)$ and lower it slowly, how far can it go before it crosses the curve $D = 1$? And at $x = 3$? Decide, and then try both.
"""

# %%
explore.drag_influence()

# %% [markdown]
r"""
Watch the diamond in the right panel as you move it.

<details><summary><b>Compare with your prediction</b></summary>

At $x = 11$ a drop of about 1 is enough. At $x = 3$ no height will do. The leverage there is only $1/12$, and $z_i$ soon stops growing, because the diamond raises $s$ along with its own residual. ($z_i^2$ can never pass $n - d - 1$, which is 10 here.)

</details>

Cook's distance measures influence, and is not a test for outliers. To find those, look at $t_i$.

### Exercise: `cook_by_hand` (1 point)

A straight line is fitted to 20 points, and $s = 3$. One point has a leverage of 0.8 and a residual of $e = 1.8$. What is its Cook's distance?
"""

# %%
cook_by_hand = ...

# %%
check("cook_by_hand", cook_by_hand)

# %% [markdown]
r"""
## The row that decides

**Predict.** Return to the murder rates. California has the highest leverage. Do you expect it to have the highest Cook's distance?
"""

# %%
figures.influence_plot(formulas.row_leverages(X), formulas.cooks_distances(X, y), crime.index)

states = crime.drop(crime.index[np.argmax(formulas.cooks_distances(X, y))])
fit_50 = smf.ols("murder ~ poverty + hs_grad", states).fit()
print("Without the row that has the largest Cook's distance:")
print(fit_50.summary().tables[1])

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Here is the second student's table. California lies close to the fit, and has almost no influence. The row that decides is DC, with a Cook's distance of 1.55. Its murder rate is 24.2, where the model predicts 7.3.

Without DC, the coefficient of poverty falls from 0.53 to 0.11, and its p-value rises from 0.016 to 0.38. Schooling goes the other way, from $p = 0.49$ to $p = 0.0004$. In most rows high poverty goes with few graduates, so either predictor can do much of the other's work. DC has high poverty and an average share of graduates. The fit gets nearer to it by giving poverty more of that work, and schooling less.

</details>

Lesson 17's robust errors would have warned the first student: with HC3, poverty has $p = 0.24$ on all 51 rows. But they leave the coefficients as they are, and do not name the row.

### Question: `what_to_do_with_dc` (1 point)

You check the source, and the figures in that row are correct. What should your report do?

- **a.** Give the fit without DC only, since a Cook's distance above 1 marks a bad row.
- **b.** Give the fit with DC only, since a correct value must never be left out.
- **c.** Give both fits, and say which places each one describes.
- **d.** Delete DC, then go on deleting until no studentised residual is beyond ±2.
"""

# %%
what_to_do_with_dc = ...

# %%
check("what_to_do_with_dc", what_to_do_with_dc)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Influence in statsmodels

A fitted model's `get_influence()` computes all these measures, and `summary_frame()` puts them in a table with one row for each row of the data.
"""

# %%
measures = fit_51.get_influence().summary_frame()
wanted = ["hat_diag", "standard_resid", "student_resid", "cooks_d", "dfb_poverty", "dfb_hs_grad"]
measures[wanted].nlargest(4, "cooks_d").round(2)

# %%
if yours := ready(studentised_residuals=studentised_residuals, cooks_distances=cooks_distances):
    print("same t:", np.allclose(yours.studentised_residuals(X, y), measures["student_resid"]))
    print("same D:", np.allclose(yours.cooks_distances(X, y), measures["cooks_d"]))

# %% [markdown]
r"""
The first four columns are $H_{ii}$, $z_i$, $t_i$ and $D_i$. For DC, $z_i$ is 5.80 and $t_i$ is 10.52: that one row had raised $s$ from 1.72 to 3.11. The `dfb_` columns, known as **DFBETAS**, say how far including the row moves each coefficient, in standard errors that are computed with $s_{(i)}$. Use them when one coefficient is all that you care about.

These measures leave out one row at a time. Two unusual rows close together can hide each other, since either holds the fit in place while the other is out. This is called **masking**. So plot the data too, and check again after any change.

### Exercise: `cook_without_dc` (1 point)

Use statsmodels<site>, in the notebook,</site> to find the largest Cook's distance in the fit to the 50 states. Give the number, to two decimal places or more.
"""

# %%
cook_without_dc = ...

# %%
check("cook_without_dc", cook_without_dc)

# %% [markdown]
r"""
## Q-Q plots

The "one in twenty beyond ±2" assumed Gaussian noise. How can you check that? A histogram of 50 values is too rough, and it hardly shows the **tails**, the rare values at each end.

A **quantile** is the value below which a given share of a distribution lies. For a Gaussian with mean 0 and sd 1, the 50% quantile is 0 and the 97.5% quantile is 1.96. Sort your $n$ residuals. The $k$-th smallest has a share of about $(k - \tfrac12)/n$ below it, so compare it with the Gaussian quantile for that share. Plot each residual against its quantile, and you have a **Q-Q plot** (quantile-quantile plot). Gaussian values lie near a straight line.

How near? Press **New sample** ten times with Gaussian noise, to see what chance alone does. Then set $n$ to 200.

**Predict.** For each other kind of noise, will each end lie above the diagonal or below it? Decide before you choose it. Look at several samples of each kind.
"""

# %% site={"n": "20, 100, 200, 300", "New sample": 11}
explore.qq_shapes()

# %% [markdown]
r"""
Read each end separately, and ask whether it is farther from zero than the diagonal, or nearer. A **heavy tail** has more extreme values than a Gaussian. Noise with one tail longer than the other is called **skewed**.

<details><summary><b>Compare with your prediction</b></summary>

The end with a heavy tail bends away from zero: up at the right, or down at the left. A short tail bends towards zero.

</details>

Even Gaussian samples wander at the ends, so it helps to draw what chance allows. The next cell makes 1,000 sets of purely Gaussian targets for our own $X$, and sorts the studentised residuals of each. The band holds the middle 95% at each position. There are 50 positions, so two Gaussian samples in three have a dot outside it somewhere, and one in five has five or more. Look for a dot that is far outside, or for ten or more outside.
"""


# %%
def residuals_and_band(formula, table):
    model = smf.ols(formula, table)
    X, y = model.exog, model.endog  # statsmodels' names for the design matrix and the targets
    noise = np.random.default_rng(0).normal(size=(1000, len(y)))
    by_chance = np.sort([formulas.studentised_residuals(X, targets) for targets in noise])
    return formulas.studentised_residuals(X, y), np.quantile(by_chance, [0.025, 0.975], axis=0)


figures.qq_panels(
    {
        "all 51 rows": residuals_and_band("murder ~ poverty + hs_grad", crime),
        "50 states": residuals_and_band("murder ~ poverty + hs_grad", states),
        "50 states, log of murder": residuals_and_band(
            "np.log(murder) ~ poverty + hs_grad", states
        ),
    }
)

# %% [markdown]
r"""
Mind the three vertical scales. On the left, DC is far above the band, and the other dots are too close to zero, because DC has made their $s_{(i)}$ too large. Without DC, 15 dots are still outside, and the high end bends upwards. That is common for a rate, which cannot fall below zero but can rise a long way. With the log of the rate, as in lesson 17, the dots follow the band. That fit agrees with the second student: $p = 0.46$ for poverty and 0.0001 for schooling.

How much does a bent Q-Q plot matter? Least squares does not need Gaussian noise. With many rows, and none of high leverage, the intervals for coefficients hardly need it either. A prediction interval does need it, however many rows there are, because it describes the noise of one new row.

The next figure is from another study.
"""

# %%
figures.qq_to_read()

# %% [markdown]
r"""
### Question: `read_the_qq` (1 point)

What does this Q-Q plot show?

- **a.** Both tails of the residuals are heavier than a Gaussian's.
- **b.** The residuals have a long tail on the low side.
- **c.** The target is a curved function of a predictor.
- **d.** The residuals have a long tail on the high side.
"""

# %%
read_the_qq = ...

# %%
check("read_the_qq", read_the_qq)

# %% [markdown]
r"""
## Collinearity and the variance inflation factor

DC could exchange the roles of poverty and schooling because the two are closely related, with a correlation of −0.74. When a predictor can be nearly predicted from the others, we speak of **collinearity** (or *multicollinearity*).

Here is an extreme case: the US economy in the 16 years from 1947 to 1962. The target `TOTEMP` is employment, in thousands. The predictors are prices (`GNPDEFL`), the value of all production (`GNP`, in millions of dollars), unemployment, the armed forces, the population and the year.
"""

# %%
economy = datasets.longley()
print(f"correlation of GNP with employment: {economy['GNP'].corr(economy['TOTEMP']):.2f}")

gnp_alone = smf.ols("TOTEMP ~ GNP", economy).fit()
all_six = smf.ols("TOTEMP ~ GNPDEFL + GNP + UNEMP + ARMED + POP + YEAR", economy).fit()
for label, fit in [("alone", gnp_alone), ("with the other five", all_six)]:
    low, high = fit.conf_int().loc["GNP"]
    print(f"GNP {label:20}{fit.params['GNP']:7.3f}, 95% interval {low:6.3f} to {high:.3f}")

# %% [markdown]
r"""
Production and employment rise together almost perfectly. Yet in the full model `GNP` gets a negative coefficient, with an interval so wide that it includes both 0 and the first fit's 0.035. (Both intervals are rough, since the noise of one year may carry over into the next.)

As in lesson 05, the two coefficients answer different questions, so they need not agree. But why is the second interval over twenty times as wide? To find out, simulate. The truth below is $y = x_1 + x_2 + \text{noise}$, and each cross on the right is the fit from one study.

**Predict.** As you raise the correlation of the two predictors to 0.99, what shape will the cloud of crosses take? Will its centre move?
"""

# %%
explore.drawing_together()

# %% [markdown]
r"""
Look at the shape of the cloud, and at the two sds under the figure.

<details><summary><b>Compare with your prediction</b></summary>

The cloud stays centred on the truth, as nearly as 200 studies can show, and stretches along the line $\theta_1 + \theta_2 = 2$. When $x_1$ and $x_2$ are nearly equal, the prediction is nearly $(\theta_1 + \theta_2)\,x_1$. So the data fix the sum well, and say little about how to share it. At 0.99 the sd of $\theta_1$ is seven times what it was, and 30 of the 200 studies give it the wrong sign.

</details>

Lesson 05 has the formula. The variance of $\theta_j$, the square of its standard error, is $s^2$ divided by the sum of the squared leftovers of predictor $j$. If that predictor were uncorrelated with the others, its leftover would be all of $x_j - \bar x_j$. The ratio of the two variances is the **variance inflation factor**:

$$\text{VIF}_j = \frac{\sum_i \big(x_j^{(i)} - \bar x_j\big)^2}{\text{sum of the squared leftovers of predictor } j} = \frac{1}{1 - R_j^2} .$$

Here $R_j^2$ is lesson 04's $R^2$, for predicting $x_j$ from the other predictors. The standard error grows by $\sqrt{\text{VIF}}$. In the explorer, $1/(1 - 0.99^2) = 50$, and $\sqrt{50}$ is about 7.

### Exercise: `inflation_factors` (2 points)

Return the VIF of every predictor. You can call lesson 05's `leftover(x, others)`, which the first cell imported.
"""


# %%
def inflation_factors(X):
    """X has shape (n, d), with no ones column. Return shape (d,)."""
    return ...


# %%
check("inflation_factors", inflation_factors)

# %%
from statsmodels.stats.outliers_influence import variance_inflation_factor

predictors = economy.drop(columns="TOTEMP")
design = with_ones(predictors.to_numpy())  # statsmodels wants the ones column, so count from 1
for j, name in enumerate(predictors, start=1):
    print(f"{name:8} VIF {variance_inflation_factor(design, j):5.0f}")

if yours := ready(inflation_factors=inflation_factors):
    print("yours:", *(f"{factor:.0f}" for factor in yours.inflation_factors(predictors.to_numpy())))

# %% [markdown]
r"""
`GNP` has a VIF of 1,789, so its standard error is 42 times what it would be with unrelated predictors. Its coefficient compares years that differ in production but agree in prices, population, date and the rest. The table has almost no such years.

A VIF above 5 or 10 is often called high, but the width of the interval is what matters. `YEAR` has a VIF of 759, and its interval still excludes zero. If an interval is too wide for your purpose, you can collect rows in which the predictors differ, or ask about the related predictors together, with lesson 16's F test. For prediction, the penalty of [lesson 08](08_regularisation.ipynb) can help.

### Question: `what_collinearity_spoils` (2 points)

You predict people's height from the lengths of their left and right legs. The linear model is right, and both VIFs are 200. Which statements are true? Give every letter that applies<notebook>, as in `"bc"`</notebook>.

- **a.** Predictions for people like those in the table can still be precise.
- **b.** The two coefficients are too close to zero, on average over studies.
- **c.** Their 95% intervals cover the truth much less often than 95% of the time.
- **d.** The prediction for someone with very unequal legs is uncertain.
- **e.** If you drop the right leg, the left leg's coefficient estimates the same thing more precisely.
"""

# %%
what_collinearity_spoils = ...

# %%
check("what_collinearity_spoils", what_collinearity_spoils)

# %% [markdown]
r"""
*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Missing values

A fit also depends on the rows that are *not* in it. A US health survey weighed 1,629 smokers in 1971, and tried to weigh them again in 1982. We predict the later weight, `wt82`, from the earlier one. A missing value is stored as NaN, "not a number".
"""

# %%
smokers = datasets.nhefs()
weights = smf.ols("wt82 ~ wt71", smokers).fit()
print(f"rows in the table: {len(smokers)}, rows in the fit: {weights.nobs:.0f}")

gap = smokers["wt82"].isna()
for label, rows in [("weighed in 1982", smokers[~gap]), ("not weighed", smokers[gap])]:
    age, died = rows["age"].mean(), rows["death"].mean()
    print(f"{label:16} mean age in 1971 {age:.0f}, dead by 1992 {died:.0%}")

# %% [markdown]
r"""
statsmodels dropped 63 rows and gave no warning, so always compare `nobs` with the size of your table. And those 63 people are no random sample. They were older, and more than twice as likely to be dead by 1992. Perhaps some were too ill to be weighed, and illness changes weight.

There are two quick remedies. You can drop every row that has a gap, which is called **complete-case analysis**. Or you can fill each gap with a guess, which is called **imputation**. The simplest guess is the mean of the column.

### Exercise: `drop_or_fill` (2 points)

`X` has NaN in some cells, and `y` is complete. Return two vectors of coefficients, each with its intercept first. The first is from the complete rows only. The second is from all rows, with each gap filled by the mean of the values that its column does have. Leave `X` unchanged. You can use `fit_linear(X, y).w`, which has the intercept first.
"""


# %%
def drop_or_fill(X, y):
    """X has shape (n, d), with no ones column. Return (θ after dropping, θ after filling)."""
    return ...


# %%
check("drop_or_fill", drop_or_fill)

# %% [markdown]
r"""
To judge the two we need to know the truth. So simulate $y = x_1 + x_2 + \text{noise}$ again, with a correlation of 0.7 and so many rows that chance hardly matters. Then erase 40% of the values of $x_2$, in three ways: by chance, where $x_2$ is highest, or where $y$ is highest.

**Predict.** That makes six fits. Which of them will find the true slopes, 1 and 1? Write down your guess before you <notebook>run the cell</notebook><site>read on</site>.
"""

# %%
rng = np.random.default_rng(0)
x1, other, noise = rng.normal(size=(3, 500_000))
x2 = 0.7 * x1 + np.sqrt(1 - 0.7**2) * other
target = x1 + x2 + noise

erased = {
    "by chance": rng.random(len(target)) < 0.4,
    "where x2 is high": x2 > np.quantile(x2, 0.6),
    "where y is high": target > np.quantile(target, 0.6),
}
print("x2 is missing       drop the rows   fill with the mean")
for cause, gaps in erased.items():
    table = np.column_stack([x1, np.where(gaps, np.nan, x2)])
    dropped, filled = formulas.drop_or_fill(table, target)
    print(f"{cause:20}{dropped[1]:6.2f}{dropped[2]:6.2f}{filled[1]:12.2f}{filled[2]:6.2f}")

# %% [markdown]
r"""
Take the two methods one at a time, and compare each pair of slopes with 1 and 1.

<details><summary><b>Compare with your prediction</b></summary>

**Filling with the mean fails in all three cases,** even when the gaps are pure chance. In a filled row, $x_2$ no longer tells the model anything, so its relative $x_1$ takes over the work and gets too large a slope. This is bias, and more rows do not cure it.

**Dropping works in two cases.** A regression describes $y$ at given values of the predictors. If the predictors alone decide which rows are lost, then the rows that remain still show the right $y$ at each $\mathbf{x}$. Provided that the model's form is right, you lose only precision. But if $y$ decides, the rows that remain are no longer typical. Here the points above the true fit are the first to go, above all where the predictors are high, and so the slopes are too flat.

</details>

Books name three causes of gaps, and the names are easy to misread:

| name | the chance of a gap depends on | in the simulation |
|---|---|---|
| **missing completely at random** (MCAR) | no value, recorded or missing | by chance |
| **missing at random** (MAR) | only values that were recorded | where $y$ is high |
| **missing not at random** (MNAR) | the missing value itself, even given the rest | where $x_2$ is high |

Dropping is always safe under MCAR. The other two names do not settle it: our MAR case was biased, and our MNAR case was not. What they tell you is whether the recorded values are enough for a good imputation. Under MAR they are. **Multiple imputation** predicts each gap from all the other columns, the target included, and adds random noise to the guess. It does this several times, fits each filled table, and widens the standard errors by the disagreement between the fits. A single filled table treats guesses as measurements, and tends to give intervals that are too narrow.

The table alone cannot tell MAR from MNAR, because the evidence is in the values that you lack. For the smokers, the gap is in the target, and may depend on it. Report how many rows were lost and how they differ, and try some pessimistic values for them to see whether your conclusion survives.

### Question: `safe_to_drop` (2 points)

You regress blood pressure on age and weight, and the linear model is right. You drop every row with a gap. In which cases are the slopes still right on average? Give every letter that applies.

- **a.** A box of forms, picked by chance, got wet and the ages cannot be read.
- **b.** The meter records nothing when the blood pressure is above 160.
- **c.** The scales record nothing when the weight is above 120 kg.
- **d.** People with high blood pressure were sent to a doctor before they could be weighed.
"""

# %%
safe_to_drop = ...

# %%
check("safe_to_drop", safe_to_drop)

# %% [markdown]
r"""
## Multiple testing

The last thing to check is your own search. A predictor with no relation to the target still gets $p < 0.05$ in one study out of twenty. That is a **false positive**, or false alarm. It is rare in one test, but few people make only one.

### Exercise: `false_alarm_chance` (1 point)

You test 14 useless predictors, and the tests are independent. What is the probability that at least one gets $p < 0.05$? Give a number between 0 and 1, to two decimal places.
"""

# %%
false_alarm_chance = ...

# %%
check("false_alarm_chance", false_alarm_chance)

# %% [markdown]
r"""
Let us search for a third predictor of murder in the 50 states. We try 40 candidates, one at a time. Every one of them is a column of random numbers.
"""

# %%
import statsmodels.api as sm

candidates = np.random.default_rng(2).normal(size=(40, 50))
known, murder = fit_50.model.exog, fit_50.model.endog
p = np.array([sm.OLS(murder, np.column_stack([known, z])).fit().pvalues[-1] for z in candidates])

for j in np.argsort(p)[:5]:
    print(f"candidate {j:2}: p = {p[j]:.3f}")

# %% [markdown]
r"""
Three of them pass the usual test, where two would be the average. Give the best one a name such as "rainfall", leave the other 39 out of the report, and it looks like a discovery.

The chance of at least one false positive among $m$ tests is called the **family-wise error rate**. It is at most the sum of the $m$ separate chances, however the tests are related. So if each test must reach $0.05/m$, the rate is at most 0.05. This is the **Bonferroni correction**. Equivalently, multiply each p-value by $m$, and compare that **adjusted p-value** with 0.05.

**Holm's method** gives the same guarantee and is less strict. Once the smallest p-value has passed, only $m - 1$ tests are still in question, and so on:

1. Sort the p-values, smallest first.
2. Multiply them by $m, m - 1, \dots, 1$.
3. Raise any result that is below an earlier one to that earlier value.
4. Lower any result that is above 1 to 1.

For example, 0.01, 0.03 and 0.04 become 0.03, 0.06 and 0.04 at step 2, and 0.03, 0.06 and 0.06 at step 3.

### Exercise: `holm_adjusted` (2 points)

Return Holm's adjusted p-values, *in the order in which the tests were given*.
"""


# %%
def holm_adjusted(p):
    """p has shape (m,), in any order. Return shape (m,), in the same order."""
    return ...


# %%
check("holm_adjusted", holm_adjusted)

# %%
from statsmodels.stats.multitest import multipletests

passed, adjusted, *_ = multipletests(p, alpha=0.05, method="holm")
print(f"smallest adjusted p-value {adjusted.min():.2f}; candidates that pass: {passed.sum()}")

if yours := ready(holm_adjusted=holm_adjusted):
    print("same as yours:", np.allclose(yours.holm_adjusted(p), adjusted))

# %% [markdown]
r"""
No random column survives. The price is that a real but weak predictor is harder to find as well. With thousands of tests, people often control the **false discovery rate** instead: the expected share of their discoveries that are false. That is `method="fdr_bh"`.

Looking for outliers is multiple testing too, with one test for each row. statsmodels' `outlier_test` turns each studentised residual into a p-value, `unadj_p`, and applies Bonferroni's correction, `bonf(p)`.
"""

# %%
print(fit_51.outlier_test().nsmallest(1, "unadj_p").round(4), end="\n\n")
print(fit_50.outlier_test().nsmallest(4, "unadj_p").round(4))

# %% [markdown]
r"""
DC is an outlier by any standard: both its p-values round to zero. Among the 50 states, four have $p < 0.05$ when each is tested alone. After the correction only Louisiana does, at 0.034, and that test assumes the Gaussian noise that the Q-Q plot put in doubt.

### Question: `flawed_search` (1 point)

An analyst tries 20 predictors, each with and without a log, and reports the three with the smallest p-values. The best has $p = 0.004$. The report says: "With Bonferroni's correction for our three predictors, $p = 0.012$, so the relation is real." What is wrong?

- **a.** Nothing: tests that are not in the report do not need a correction.
- **b.** The correction is not valid, because the tests are not independent.
- **c.** The correction is not needed: there is only a 0.4% chance that this predictor is useless.
- **d.** The correction should count all the tests that were tried.
"""

# %%
flawed_search = ...

# %%
check("flawed_search", flawed_search)

# %% [markdown]
r"""
## What a fit depends on

The two students differed by one city. A table of coefficients does not show such things, so ask five questions of any fit that matters.

| question | check |
|---|---|
| Does one row decide it? | leverage, studentised residuals and Cook's distance; refit without the row |
| Is the noise as the model assumes? | residuals against predictions, as in lesson 17; a Q-Q plot |
| Can the data tell the predictors apart? | the VIF, and the width of the intervals |
| Which rows are missing, and why? | `nobs`; compare the lost rows with the others |
| How many things did I try? | count them all, and adjust the p-values |

Suppose that a fit passes all five. Would more schooling then *lower* the murder rate? No diagnostic can say. [Lesson 19](19_causes_and_groups.ipynb) asks when a coefficient measures a cause.

## Key formulas

| name | formula |
|---|---|
| hat matrix; the leverage is $H_{ii}$ | $H = X(X^\top X)^{-1}X^\top$ |
| residual from the fit without row $i$ | $e_i / (1 - H_{ii})$ |
| standardised residual | $z_i = e_i \big/ \big(s\sqrt{1 - H_{ii}}\big)$ |
| studentised residual | $t_i = e_i \big/ \big(s_{(i)}\sqrt{1 - H_{ii}}\big)$ |
| Cook's distance | $D_i = \dfrac{z_i^2}{d+1} \cdot \dfrac{H_{ii}}{1 - H_{ii}}$ |
| variance inflation factor | $\text{VIF}_j = 1 / (1 - R_j^2)$ |
| Bonferroni's adjusted p-value | $\min(1, m\,p)$ |

**Read more.** James, Witten, Hastie and Tibshirani, *An Introduction to Statistical Learning*, treats outliers, leverage and collinearity in its chapter on linear regression. The economic series are from Longley (1967), *Journal of the American Statistical Association* 62, 819-841. The crime table is statsmodels' copy of US official figures, and the smokers are from the NHANES I Epidemiologic Follow-up Study. New terms are in the [glossary](reference/glossary.ipynb).
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(18)

# %%
progress(18)
