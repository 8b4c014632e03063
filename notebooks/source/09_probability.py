# %% [markdown]
r"""
# 09 · Probability of several variables

In the prostate data there are 21 men whose cancer had invaded the neighbouring seminal vesicles, and 17 of them had a PSA level above 20. That is 81%. Now another patient from the same hospital tests above 20. Is there an 81% chance that his cancer has invaded too?

Write down your answer. Finding the right one takes one step, which you will learn on a table of six numbers: keep only the cases that agree with what you know, and rescale them. Later you will take the same step with two continuous variables, and find a new meaning for the regression line.

**In this lesson you will learn to:**

- compute joint, marginal and conditional probabilities, and use Bayes' theorem;
- work with densities, expectations and variances;
- compute a covariance matrix, and the variance of a weighted sum;
- find the distribution of one Gaussian variable when you know another.

*About three hours: three sittings of about 45 minutes, and a fourth for "Going further", which lessons 10 and 11 do not need. You need lesson [05](05_prostate_cancer.ipynb), and no probability. One paragraph of the third sitting uses the eigenvectors of lesson [06](06_cost_surface.ipynb).*
"""

# %%
import numpy as np
import pandas as pd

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
from course_utils.lessons.l09_probability import figures
from course_utils.maths import inference, probability, scaling
from course_utils.maths.linear import with_ones
from course_utils.maths.probability import gaussian_density

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## Joint, marginal and conditional probability

Write each of the 97 men's records on a card, shuffle the cards, and draw one. Anything that you can read from the card is a **random variable**. We start with two: $S$, whether there is invasion, and $B$, the PSA band. We call PSA low under 10 ng/ml, high over 20, and middle in between. `pd.cut` sorts the men into these bands, and `pd.crosstab` counts each combination.
"""

# %%
men = datasets.prostate()
invasion = men.svi.map({0: "no", 1: "yes"}).rename("invasion")
band = pd.cut(np.exp(men.lpsa), [0, 10, 20, np.inf], labels=["low", "middle", "high"]).rename("PSA")
counts = pd.crosstab(invasion, band)
print(counts)

# %% [markdown]
r"""
The **probability** of an outcome is the share of draws that give it, if you draw very many times. Here that is its share of the cards. A list of the probabilities of all the outcomes is a **distribution**, and it adds up to 1. We write $p$ for a probability. This table gives us three kinds.

A **joint** probability is about both variables at once: $p(\text{yes}, \text{high}) = 17/97$. Read the comma as "and".

A **marginal** probability is about one variable, whatever the value of the other: $p(\text{high}) = 10/97 + 17/97 = 27/97$. It is the total that you would write in the table's margin. A formula with the letters $S$ and $B$ holds for any of their values, and $\sum_S$ adds over "no" and "yes". So in general,

$$p(B) = \sum_S p(S, B) \qquad \text{(the sum rule).}$$

A **conditional** probability is a probability after you have been told something. A friend looks at the card and says "high". Only the 27 cards in that column are still possible, and 17 of them show invasion, so $p(\text{yes} \mid \text{high}) = 17/27$. Read the bar as "given". Divide the top and the bottom by 97, and this is a joint probability divided by a marginal one: $p(S \mid B) = p(S, B) / p(B)$. Multiply both sides by $p(B)$:

$$p(S, B) = p(S \mid B)\, p(B) \qquad \text{(the product rule).}$$

So the answer to our question is $17/27$, or 63%. The 81% was $17/21$, which is $p(\text{high} \mid \text{yes})$: the same 17 men, as a share of a different group.

The figure shows the table as probabilities, with $21/97$ rounded to 0.22. An outline marks the part that you have been told about.

**Predict.** Guess the result of each step before you try it.

1. Switch **told** from "high PSA" to "invasion". In the fraction under the figure, will the top change, or the bottom?
2. These men were all about to have surgery. Imagine the same test in a clinic where invasion is rare, and lower **p(invasion)** to 0.02. Which will change, the 81% or the 63%? Switch **told** back to see both.
3. Slide **link** to 0, which gives both rows the same proportions. What will the blood test tell you then?
"""

# %% site={"p(invasion)": "0.02, 0.06, 0.1 to 0.9 by 0.2", "link": "0 to 1 by 0.25"}
explore.joint_table()

# %% [markdown]
r"""
In the right panel, a short horizontal line is a probability before you are told anything, and an orange bar is the same probability afterwards. Compare them at each of the three steps.

<details><summary><b>Compare with your prediction</b></summary>

The top of the fraction is the same joint probability in both directions. Only the bottom changes, which is the group that you are told about.

In the clinic, men with invasion still test high 81% of the time. But a high result now means invasion only 11% of the time. There are so many men without invasion that the few of them who test high, 13%, outnumber all the men who have it.

With **link** at 0, the blood test tells you nothing about invasion.

</details>

Two variables are **independent** if learning one does not change the probabilities of the other: $p(S \mid B) = p(S)$. Then the product rule becomes $p(S, B) = p(S)\,p(B)$. The real table is far from that. With independence, we would expect $97 \times \frac{21}{97} \times \frac{27}{97} \approx 6$ men with both invasion and a high PSA. There are 17.

### Exercise: `conditional_table` (2 points)

Turn a joint table into $p(\text{column} \mid \text{row})$, for all the rows at once. If you use NumPy, check the shape of the array that you divide by. Lesson 00 showed how to turn a vector into a column.
"""


# %%
def conditional_table(joint):
    """joint has shape (R, C), and holds probabilities or counts.

    Return shape (R, C), with p(column j | row i) at [i, j].
    """
    return ...


# %%
check("conditional_table", conditional_table)

# %% [markdown]
r"""
## Bayes' theorem

Often you know $p(B \mid S)$ and need $p(S \mid B)$. The product rule can be written in both directions: $p(S \mid B)\,p(B) = p(S, B) = p(B \mid S)\,p(S)$. Divide by $p(B)$, and you have **Bayes' theorem**:

$$p(S \mid B) = \frac{p(B \mid S)\, p(S)}{p(B)}, \qquad p(B) = \sum_S p(B \mid S)\, p(S) .$$

The second formula is the sum rule, with the product rule used on each term. The **prior** $p(S)$ is what you believed before the test. The **likelihood** $p(B \mid S)$ says how well each possibility predicts the result that you saw. The **posterior** $p(S \mid B)$ is what you believe afterwards. The denominator only makes the answers add up to 1.

In the clinic, the prior for invasion is 0.02. A high PSA comes from 17 of every 21 men with invasion and 10 of every 76 without, so

$$p(\text{yes} \mid \text{high}) = \frac{\frac{17}{21} \times 0.02}{\frac{17}{21} \times 0.02 + \frac{10}{76} \times 0.98} = 0.11 .$$

Notice that this patient either has invasion or does not. The 0.11 measures our uncertainty about him. The sum rule and the product rule apply to uncertainty just as they apply to cards.

### Exercise: `bayes_rule` (2 points)

There are $K$ possibilities, and one thing has been seen. Return the posterior probability of each possibility.
"""


# %%
def bayes_rule(prior, likelihood):
    """prior[k] = p(k) and likelihood[k] = p(seen | k), both of shape (K,). Return shape (K,)."""
    return ...


# %%
check("bayes_rule", bayes_rule)

# %% [markdown]
r"""
Your two functions can now interpret the same blood test for every prior, from a clinic where no patient has invasion to one where they all do.

**Predict.** For which priors will a high result change the doctor's belief least?
"""

# %%
if yours := ready(conditional_table=conditional_table, bayes_rule=bayes_rule):
    priors = np.linspace(0, 1, 101)
    table = yours.conditional_table(counts.to_numpy())
    after_high = [yours.bayes_rule(np.array([1 - p, p]), table[:, 2])[1] for p in priors]
    after_low = [yours.bayes_rule(np.array([1 - p, p]), table[:, 0])[1] for p in priors]
    figures.posterior_against_prior(priors, after_high, after_low)

# %% [markdown]
r"""
The diagonal line shows a belief that has not changed, so the distance from it shows the effect of the test.

<details><summary><b>Compare with your prediction</b></summary>

The test changes least when the prior is near 0 or near 1. A prior of exactly 0 stays 0 whatever it is multiplied by, so no evidence can change the belief of a doctor who is certain. Between the ends, a high PSA raises 0.02 to 0.11, and 0.5 to 0.86. To interpret a test result, you must know what kind of patient took the test.

</details>

*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Probability densities

Three bands lose detail, so let the target $t$ be `lpsa` itself. Imagine cards for all such patients, of whom our 97 are a sample. If you cut $t$ into narrower and narrower bands, the probability of each band shrinks towards zero. But the probability *per unit of width* approaches a fixed value, the **density** $p(t)$. A band of small width $dt$ has probability $p(t)\,dt$, which is the area of a thin strip under the curve. So the probability of any interval is the area under the curve in that interval, and the whole area is 1.

The integral sign $\int$ means "add up all the strips". You will not have to calculate an integral. With a second variable $x$, the joint density $p(x, t)$ is probability per unit of area in the plane. The product rule and Bayes' theorem hold for densities with no change, and the sum rule becomes $p(t) = \int p(x, t)\,dx$.

## Expectation and variance

Two numbers summarise a distribution. The first is its **expectation**, or mean: the average of very many draws. If a game pays 10 with probability 0.2, and otherwise 0, your average win is $10 \times 0.2 + 0 \times 0.8 = 2$. Each value is weighted by its probability. For a density, each value is weighted by the area of its strip. The second number is the **variance** of lesson 01, which is the expected squared distance from the mean:

$$\mu = \mathbb{E}[t] = \int t\, p(t)\, dt, \qquad \sigma^2 = \operatorname{var}[t] = \mathbb{E}\big[(t - \mu)^2\big] .$$

The standard deviation $\sigma$ is the square root of the variance. The sign $\mathbb{E}$ has nothing to do with the error $E$. Like any average, an expectation can be taken term by term, and constants come outside: $\mathbb{E}[ax + bt] = a\,\mathbb{E}[x] + b\,\mathbb{E}[t]$. This is the **linearity of expectation**, and most of the algebra below uses it.

## The Gaussian distribution

The noise of lesson 01 had the **Gaussian**, or normal, density. Its mean and its variance determine it completely:

$$\mathcal{N}(t \mid \mu, \sigma^2) = \frac{1}{\sqrt{2\pi\sigma^2}} \exp\left(-\frac{(t - \mu)^2}{2\sigma^2}\right) .$$

Read the left side as "the density at $t$, given this mean and variance". The exponent is a parabola with its highest point at $\mu$, and the factor in front makes the area 1. Of that area, 95% lies within $1.96\sigma$ of the mean. Does a Gaussian describe our men? To compare them, the figure scales their histogram to an area of 1.
"""

# %%
t = men.lpsa.to_numpy()
mu, variance = t.mean(), t.var(ddof=1)
inside = np.sum(np.abs(t - mu) < 1.96 * np.sqrt(variance))
print(f"mean {mu:.2f}, variance {variance:.2f}; {inside} of 97 men lie within 1.96σ")

grid = np.linspace(-1.5, 6.5, 801)
figures.histogram_and_gaussian(t, grid, gaussian_density(grid, mu, variance))

# %% [markdown]
r"""
Compare the count with 95% of 97, which is 92. The count is 90, and the shapes are similar, so the Gaussian is a reasonable description. Its peak has a height of 0.35.

### Question: `density_in_new_units` (1 point)

You change units by dividing every value of $t$ by 10, and fit the Gaussian again. How high is its peak now?

- **a.** 0.035, as it shrinks along with the values.
- **b.** 0.35, as these are still the same 97 men.
- **c.** 1, as no probability can be any higher.
- **d.** 3.5, as the curve has become narrower.
"""

# %%
density_in_new_units = ...

# %%
check("density_in_new_units", density_in_new_units)

# %% [markdown]
r"""
## Covariance and the covariance matrix

Now add a second variable, $x$, the log cancer volume `lcavol`. A value minus its mean is called a **deviation**. Men above the mean in $x$ tend to be above the mean in $t$, and men below in one tend to be below in the other. In both cases, the product of the two deviations is positive. The expectation of that product is the **covariance**,

$$c = \operatorname{cov}[x, t] = \mathbb{E}\big[(x - \mu_x)(t - \mu_t)\big] .$$

If you standardise both variables first, you get the correlation of lesson 05, $\rho = c / (\sigma_x \sigma_t)$ ("rho").

Independent variables have $c = 0$. To see why, take the cards with any one value of $x$. On those cards $x - \mu_x$ is a constant. And $t - \mu_t$ still averages zero, because knowing $x$ tells you nothing about $t$. So the product averages zero in every such group of cards, and therefore over all the cards.

For $D$ variables in a vector $\mathbf{z}$, the **covariance matrix** $\boldsymbol\Sigma$ has $\operatorname{cov}[z_i, z_j]$ in row $i$, column $j$. (This bold sigma is the name of a matrix, not the sign for a sum.) Its diagonal holds the variances. From $N$ cases with column means $\bar z_i$, we estimate it by

$$\Sigma_{ij} = \frac{1}{N - 1} \sum_{n=1}^{N} (z_{ni} - \bar z_i)(z_{nj} - \bar z_j) .$$

We divide by $N - 1$, as for lesson 05's sample standard deviation. The next lesson shows why.

### Exercise: `covariance_matrix` (2 points)

Write this estimate. Try it with one matrix product, and without `np.cov`.
"""


# %%
def covariance_matrix(X):
    """X has shape (N, D): one row per case, one column per variable. Return shape (D, D)."""
    return ...


# %%
check("covariance_matrix", covariance_matrix)

# %%
pair = men[["lcavol", "lpsa"]]
x, mean, cov = pair.lcavol.to_numpy(), pair.mean().to_numpy(), pair.cov().to_numpy()
print("means:", mean.round(2))
print("covariance matrix:", cov.round(2), sep="\n")

# %% [markdown]
r"""
## The variance of a weighted sum

A linear model's prediction is a weighted sum, $\mathbf{a}^\top \mathbf{z} = \sum_i a_i z_i$. The covariance matrix gives the variance of every such sum. The deviation of the sum from its mean is $\sum_i a_i (z_i - \mu_i)$. Squaring it multiplies every term by every term, which makes a double sum. Take the expectation term by term:

$$\operatorname{var}[\mathbf{a}^\top \mathbf{z}] = \sum_i \sum_j a_i a_j\, \mathbb{E}\big[(z_i - \mu_i)(z_j - \mu_j)\big] = \mathbf{a}^\top \boldsymbol\Sigma\, \mathbf{a} .$$

For independent variables only the diagonal is left, $\sum_i a_i^2 \sigma_i^2$. So in a plain sum of independent variables, *the variances add*. In an average of $N$ independent readings, every $a_i$ is $1/N$, and the variance is $N \times \sigma^2/N^2 = \sigma^2/N$. That is why four times the data halves a standard error. It holds only for independent readings: [lesson 19](19_causes_and_groups.ipynb) shows what happens when rows come in groups.

### Exercise: `variance_of_a_difference` (1 point)

Suppose that a reading has a standard deviation of 3 across patients before a treatment, and of 2 afterwards. The two readings have a correlation of 0.5. What is the variance of the change, before minus after?
"""

# %%
variance_of_a_difference = ...

# %%
check("variance_of_a_difference", variance_of_a_difference)

# %% [markdown]
r"""
*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## The multivariate Gaussian

Give the Gaussian a mean vector and a covariance matrix, and it becomes the **multivariate Gaussian**:

$$\mathcal{N}(\mathbf{z} \mid \boldsymbol\mu, \boldsymbol\Sigma) = \frac{1}{\sqrt{(2\pi)^D \det \boldsymbol\Sigma}} \exp\left(-\tfrac12 \Delta^2\right), \qquad \Delta^2 = (\mathbf{z} - \boldsymbol\mu)^\top \boldsymbol\Sigma^{-1} (\mathbf{z} - \boldsymbol\mu) .$$

Here det is the determinant. With $D = 1$, $\boldsymbol\Sigma$ is just $\sigma^2$, and this is the earlier formula, with $\Delta^2 = (z - \mu)^2/\sigma^2$. So think of $\Delta$ as the distance from the mean, counted in standard deviations. It is called the **Mahalanobis distance**.

$\Delta^2$ is a quadratic function like the cost of lesson 06, with $\boldsymbol\Sigma^{-1}$ in the place of the Hessian. So its contours are ellipses. The inverse of a matrix has the same eigenvectors, and one over each eigenvalue. So the axes of the ellipses lie along the eigenvectors of $\boldsymbol\Sigma$. This time the *larger* eigenvalue belongs to the *longer* axis, because it is the variance in that direction.

The explorer shows the Gaussian for $\mathbf{z} = (x, t)$, with the ellipses that hold 50% and 95% of its probability. The dots are our men, moved up or down so that they have the correlation that you set. (Their real correlation is 0.73.) If you are told $x$, only one vertical line of the plane is still possible, just as "high" left one column of the table. We call the density along that line a **slice**. The right panel shows the slice, drawn sideways and rescaled to an area of 1. It is the **conditional distribution** $p(t \mid x)$.

**Predict.** Answer each question before you try it.

1. As you move $x$ away from the centre, will the conditional distribution get wider, get narrower, or keep its width?
2. What will $\rho = 0$ do to it? And $\rho = -0.9$?
3. The orange line joins the means of all the slices. Is it the long axis of the ellipse? Tick the box to see, at a few values of $\rho$.
"""

# %% site={"ρ": "-0.9 to 0.9 by 0.3, 0.5, 0.8", "x": "-0.5 to 3 by 0.5", "long axis": "all"}
explore.gaussian_slice()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Every slice is a Gaussian of the same width. A slice near the edge holds fewer men, but the rescaling removes that difference. Only $\rho$ changes the width. At $\rho = 0$ the slice equals the marginal $p(t)$, and a strong correlation of either sign makes it narrower.

The means lie on a straight line, which is *flatter* than the long axis. Each mean is halfway between the top and the bottom of the ellipse at that $x$. So the line passes through the ellipse's leftmost and rightmost points.

</details>

## The conditional distribution of a Gaussian

Four steps of algebra explain what the explorer shows. Write $u = x - \mu_x$ and $v = t - \mu_t$ for the deviations.

**1. Invert the matrix.** For a 2 × 2 matrix, swap the diagonal entries, change the sign of the other two, and divide by the determinant:

$$\boldsymbol\Sigma = \begin{pmatrix} \sigma_x^2 & c \\ c & \sigma_t^2 \end{pmatrix}, \qquad \boldsymbol\Sigma^{-1} = \frac{1}{\sigma_x^2 \sigma_t^2 - c^2} \begin{pmatrix} \sigma_t^2 & -c \\ -c & \sigma_x^2 \end{pmatrix} .$$

Multiply it by $(u, v)$ as a row on the left, and as a column on the right:

$$\Delta^2 = \frac{\sigma_x^2 v^2 - 2c\,uv + \sigma_t^2 u^2}{\sigma_x^2 \sigma_t^2 - c^2} .$$

**2. Complete the square.** Within a slice only $v$ varies, so we collect all the terms with $v$ into a single square. Two abbreviations help:

$$w_1 = \frac{c}{\sigma_x^2}, \qquad s^2 = \sigma_t^2 - \frac{c^2}{\sigma_x^2} .$$

Multiplying out gives $\sigma_x^2 (v - w_1 u)^2 = \sigma_x^2 v^2 - 2c\,uv + (c^2/\sigma_x^2)\,u^2$. Add $s^2 u^2$ to that, and you have the numerator of $\Delta^2$. The denominator, $\det \boldsymbol\Sigma$, is $\sigma_x^2 s^2$. So

$$\Delta^2 = \frac{\sigma_x^2 (v - w_1 u)^2 + s^2 u^2}{\sigma_x^2 s^2} = \frac{(v - w_1 u)^2}{s^2} + \frac{u^2}{\sigma_x^2} .$$

**3. Split the density.** The exponential of a sum is a product. The square root in front also splits, as $\sqrt{(2\pi)^2 \sigma_x^2 s^2} = \sqrt{2\pi s^2}\,\sqrt{2\pi\sigma_x^2}$. The result is a product of two Gaussians of one variable:

$$p(x, t) = \mathcal{N}(v \mid w_1 u,\, s^2) \; \mathcal{N}(u \mid 0,\, \sigma_x^2) .$$

**4. Use the sum and product rules.** The sum rule says to add over $t$. Only the first factor contains $t$, and its area is 1, so the second factor is the marginal $p(x)$. The product rule says that $p(x, t) = p(t \mid x)\,p(x)$, so the first factor is $p(t \mid x)$. Its mean is a linear function of $x$, and its variance does not depend on $x$.

### Exercise: `conditional_gaussian` (2 points)

Find the mean and the variance of $t$ given $x$ from that result. It is written in $u$ and $v$, so you must convert back to $x$ and $t$.
"""


# %%
def conditional_gaussian(mean, cov, x):
    """mean has shape (2,) and cov (2, 2), with x first and t second. x is one number.

    Return two numbers: the mean and the variance of t given x.
    """
    return ...


# %%
check("conditional_gaussian", conditional_gaussian)

# %%
if yours := ready(covariance_matrix=covariance_matrix, conditional_gaussian=conditional_gaussian):
    Sigma = yours.covariance_matrix(pair.to_numpy())
    cuts = np.linspace(-1.5, 4, 12)
    centres, variances = np.transpose([yours.conditional_gaussian(mean, Sigma, c) for c in cuts])
    figures.conditional_intervals(x, t, cuts, centres, variances)

# %% [markdown]
r"""
## The conditional mean and the least-squares line

The mean of the slice at $x$ is the **conditional mean**, $\mathbb{E}[t \mid x]$. We found its line without minimising anything.

**Predict.** How close do you expect that line to be to the least-squares line?
"""

# %%
slope = cov[0, 1] / cov[0, 0]
print(f"from the Gaussian: t = {mean[1] - slope * mean[0]:.4f} + {slope:.4f} x")
w = fit_polynomial(x, t, 1).w
print(f"by least squares:  t = {w[0]:.4f} + {w[1]:.4f} x")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The two lines are the same, and not only for these men.

</details>

To understand the result, write the normal equations of lesson 03 in the deviations $u_n$ and $v_n$, whose sums are zero. They become $N w_0 = 0$ and $w_1 \sum_n u_n^2 = \sum_n u_n v_n$. So the least-squares line passes through the two means, and its slope is the sample covariance divided by the sample variance of $x$. That is the $w_1$ of step 2, for any data. For a Gaussian, the conditional means really do lie on that line. For other distributions they may follow a curve.

## Regression to the mean

Put $c = \rho\,\sigma_x \sigma_t$ into the two abbreviations:

$$w_1 = \rho\,\frac{\sigma_t}{\sigma_x}, \qquad s^2 = (1 - \rho^2)\,\sigma_t^2 .$$

Knowing $x$ removes the share $\rho^2$ of the variance of $t$, here 54%. For a straight line, that is the $R^2$ of lesson 04. And when both variables are standardised, the slope is just $\rho$. Take the men whose log volume is two standard deviations above the mean. On average, their log PSA is only $2 \times 0.73 \approx 1.5$ standard deviations above the mean. This effect is called **regression to the mean**, and our subject is named after it.

### Question: `zero_covariance` (1 point)

In a very large data set, two variables both vary, and their covariance is zero. You know nothing else about them. What must be true?

- **a.** Learning $x$ tells you nothing at all about $t$.
- **b.** The least-squares line for $t$ against $x$ is flat.
- **c.** The mean of $t$ is the same in every slice of $x$.
- **d.** Neither of the two can be a cause of the other one.
"""

# %%
zero_covariance = ...

# %%
check("zero_covariance", zero_covariance)

# %% [markdown]
r"""
That ends the main part of the lesson. If you stop here, go to "What you have learned", at the end.

*End of the third sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## Going further

### The covariance matrix of several weighted sums

A matrix $A$ turns $\mathbf{z}$ into a vector of weighted sums, $A\mathbf{z}$, one for each row of $A$. These sums are made from the same variables, so they can be correlated.

### Exercise: `covariance_of_sums` (2 points)

Return the covariance matrix of $A\mathbf{z}$. Start on paper with two rows, $\mathbf{a}$ and $\mathbf{b}$, and find $\operatorname{cov}[\mathbf{a}^\top\mathbf{z}, \mathbf{b}^\top\mathbf{z}]$ by the steps that gave us $\operatorname{var}[\mathbf{a}^\top\mathbf{z}]$.
"""


# %%
def covariance_of_sums(A, cov):
    """A has shape (K, D), and z has the covariance matrix cov, shape (D, D). Return (K, K)."""
    return ...


# %%
check("covariance_of_sums", covariance_of_sums)

# %% [markdown]
r"""
### The standard errors of least squares

Lesson 05 found its standard errors by simulating many studies, and gave a formula without proof. We can now prove it. In that lesson's letters, the fitted coefficients are weighted sums of the targets: $\boldsymbol\theta = A\mathbf{y}$, with $A = (X^\top X)^{-1} X^\top$. From one study to the next, only the noise in $\mathbf{y}$ changes.

Suppose that the men's noises are independent, each with variance $\sigma^2$. Then the variance of $\theta_j = \sum_i A_{ji}\, y^{(i)}$ is $\sigma^2 \sum_i A_{ji}^2$. That sum of squares is entry $(j, j)$ of the matrix

$$A A^\top = (X^\top X)^{-1} X^\top X\,(X^\top X)^{-1} = (X^\top X)^{-1} .$$

So the standard error of $\theta_j$ is $\sigma \sqrt{[(X^\top X)^{-1}]_{jj}}$, with $\sigma$ estimated from the residuals. We did not assume that the noise is Gaussian. Your function is more general, since it accepts any covariance matrix for the noise, such as the unequal variances of [lesson 17](17_intervals.ipynb). With independent, equal noise it should give lesson 05's 0.15 for `lcp`, with no simulation.
"""

# %%
if yours := ready(covariance_of_sums=covariance_of_sums):
    train, names = men[men.train], datasets.PROSTATE_PREDICTORS
    raw, y = train[names].to_numpy(), train.lpsa.to_numpy()
    X = with_ones(scaling.standardize(raw, raw)[0])
    A = np.linalg.solve(X.T @ X, X.T)
    noise_cov = inference.noise_sd(X, y, A @ y) ** 2 * np.eye(67)
    errors = np.sqrt(np.diag(yours.covariance_of_sums(A, noise_cov)))
    print(", ".join(f"{name} {error:.2f}" for name, error in zip(names, errors[1:], strict=True)))

# %% [markdown]
r"""
### Sampling from a Gaussian: the Cholesky factor

How can a computer draw from a multivariate Gaussian? Start with a vector $\boldsymbol\epsilon$ of independent Gaussians, each with mean 0 and variance 1. Choose a matrix $L$, and compute $\boldsymbol\mu + L\boldsymbol\epsilon$. This has mean $\boldsymbol\mu$ and covariance matrix $L L^\top$. It is also Gaussian, because weighted sums of independent Gaussians are Gaussian (a fact that we use without proof). So we only need an $L$ with $L L^\top = \boldsymbol\Sigma$.

You have already found one. Draw the volume first, $u = \sigma_x \epsilon_1$. Then draw PSA from its conditional distribution, $v = w_1 u + s\,\epsilon_2$. As a matrix, that is

$$L = \begin{pmatrix} \sigma_x & 0 \\ w_1 \sigma_x & s \end{pmatrix} .$$

This triangular matrix is the **Cholesky factor** of $\boldsymbol\Sigma$, and NumPy finds it in any number of dimensions. Lesson 11 draws its random curves in this way. Let us check that a million simulated men have the covariance matrix of our 97.
"""

# %%
epsilon = np.random.default_rng(0).standard_normal((2, 1_000_000))
simulated_men = mean[:, np.newaxis] + np.linalg.cholesky(cov) @ epsilon
print("real:", cov.round(2), "simulated:", np.cov(simulated_men).round(2), sep="\n")

# %% [markdown]
r"""
### Bayes' theorem for an unknown number

Our first unknown was "yes" or "no". Now let it be a man's true log PSA, and let the prior be the Gaussian that we fitted to our 97 men. Imagine a rough home test, which reports the true value plus Gaussian noise of variance 0.5. It reads 5, which is very high.

You need no new method. Treat 801 values on a grid as the possibilities, compute how well each predicts a reading of 5, and use `bayes_rule`.

**Predict.** Will the posterior be centred on 5? Will its variance be more or less than the test's 0.5?
"""

# %%
step = grid[1] - grid[0]
prior, likelihood = gaussian_density(grid, mu, variance), gaussian_density(5, grid, 0.5)
posterior = probability.bayes_rule(prior * step, likelihood)  # density × width = probability
centre = posterior @ grid
print(f"posterior: mean {centre:.2f}, variance {posterior @ (grid - centre) ** 2:.2f}")

figures.prior_to_posterior(grid, prior, likelihood, posterior / step)

# %% [markdown]
r"""
At each point, the posterior is the prior times the likelihood, rescaled to an area of 1. So it is high only where both of them are fairly high.

<details><summary><b>Compare with your prediction</b></summary>

Its mean is 4.31, below the reading. True levels as high as 5 are rare, so a somewhat lower level with positive noise is more probable. Its variance, 0.36, is below both the prior's 1.33 and the test's 0.5. And it looks like another Gaussian.

</details>

A grid works only for a few unknowns: for the ten coefficients of a polynomial it would need $801^{10}$ points. Lesson 11 shows that this posterior *is* a Gaussian, and finds its mean and variance in two lines of algebra.

## What you have learned

To ignore a variable, you add the joint distribution over it. To use a variable that you know, you keep its slice and rescale. To get $p(S \mid B)$ from $p(B \mid S)$, you use Bayes' theorem. And regression has a new meaning: it describes $p(t \mid x)$. The mean of that distribution is the fitted line, and its variance is the uncertainty that remains.

The libraries have all of this, each with its own conventions:

```python
import scipy.stats
import sklearn.covariance

pd.crosstab(invasion, band, normalize="index")        # p(column | row)
scipy.stats.norm(mu, np.sqrt(variance)).pdf(t)        # takes σ, where our formula has σ²
scipy.stats.multivariate_normal(mean, cov).pdf(pair)  # takes Σ
np.cov(pair, rowvar=False)                            # divides by N − 1
sklearn.covariance.empirical_covariance(pair)         # divides by N
```

To get our line, we assumed that the input is Gaussian too. Often it is not: calendar years are an example. And the conditional mean of a joint Gaussian is always a straight line, never a sine. [Lesson 10](10_maximum_likelihood.ipynb) keeps the Gaussian for $p(t \mid x)$, and assumes nothing about the inputs.

## Key formulas

| name | formula |
|---|---|
| sum rule | $p(B) = \sum_S p(S, B)$ |
| product rule | $p(S, B) = p(S \mid B)\,p(B)$ |
| independence | $p(S, B) = p(S)\,p(B)$ |
| Bayes' theorem | $p(S \mid B) = p(B \mid S)\,p(S) / p(B)$ |
| variance | $\sigma^2 = \mathbb{E}[(t - \mu)^2]$, with $\mu = \mathbb{E}[t]$ |
| covariance and correlation | $c = \mathbb{E}[(x - \mu_x)(t - \mu_t)]$ and $\rho = c / (\sigma_x \sigma_t)$ |
| variance of a weighted sum | $\operatorname{var}[\mathbf{a}^\top\mathbf{z}] = \mathbf{a}^\top \boldsymbol\Sigma\, \mathbf{a}$ |
| Gaussian density | $\mathcal{N}(t \mid \mu, \sigma^2) = \exp\big(-(t - \mu)^2 / (2\sigma^2)\big) / \sqrt{2\pi\sigma^2}$ |
| conditional mean of a Gaussian | $\mu_t + \rho\,(\sigma_t / \sigma_x)(x - \mu_x)$ |
| conditional variance of a Gaussian | $(1 - \rho^2)\,\sigma_t^2$ |

**Read more.** Bishop, *Pattern Recognition and Machine Learning* (2006), sections 1.2 to 1.2.4, and 2.3.1 for conditional Gaussians in any number of dimensions. The 97 men are from Stamey and others (1989), *Journal of Urology* 141(5). They were all surgical patients, so none of these figures is a guide to anyone's own test. The [glossary](reference/glossary.ipynb) has this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(9)

# %%
progress(9)
