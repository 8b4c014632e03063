# %% [markdown]
r"""
# 07 · Gradient descent

You are on a hillside in thick fog, and you want to reach the bottom of the valley. You have no map, but you can feel the slope under your boots. So you take a step downhill, feel again, and take another. Will you get there, and how long will it take?

That plan is **gradient descent**. It needs no equations to be solved, so it still works when a model is too large for the closed form or has none, and its relatives train nearly every neural network. Linear regression is the place to learn it, because here we know the right answer and can explain every step.

**In this lesson you will learn to:**

- derive the gradient of the cost, and check it numerically
- write gradient descent, with a rule for when to stop
- use the eigenvalues of the Hessian to choose a step size and to predict the number of steps
- choose between gradient descent and the closed form

*Two sittings, of about 50 and 25 minutes, and 15 minutes more for "Going further". You need the cost surface and its eigenvalues from [lesson 06](06_cost_surface.ipynb).*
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
from course_utils.lessons.l07_gradient_descent import figures
from course_utils.maths import descent
from course_utils.maths.linear import with_ones
from course_utils.maths.scaling import standardize

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## The step size (learning rate)

Go back to the points $(1, 1)$, $(2, 2)$, $(3, 3)$ and the lines through the origin, whose cost was $J = \frac73 (\theta_1 - 1)^2$. Where the derivative is positive, downhill is to the left, and where it is negative, downhill is to the right. One rule covers both:

$$\theta_1 \leftarrow \theta_1 - \alpha \frac{dJ}{d\theta_1} .$$

The arrow means "is replaced by". The positive number $\alpha$ is the **step size**, also called the **learning rate**, and it is yours to choose.

The figure takes ten steps from $\theta_1 = 0$.

**Predict.** Every step goes in the downhill direction, so can $J$ ever go up? Decide, and then raise $\alpha$ slowly, to the end of the slider. Which value arrives soonest?
"""

# %%
explore.downhill()

# %% [markdown]
r"""
The two panels show the same ten steps. On the left they are points on the parabola, and on the right they are in order of time.

<details><summary><b>Compare with your prediction</b></summary>

With a small $\alpha$ the steps shorten by themselves, because the ground flattens near the bottom. At about 0.21, one step is enough. Beyond that each step overshoots, and from 0.43 it overshoots so far that it lands higher than it began. The ground is steeper there, so the next step is longer still.

</details>

A run that moves ever further from the bottom **diverges**. Algebra tells us what every $\alpha$ will do. The derivative is $\lambda(\theta_1 - 1)$, where $\lambda = 14/3$ is the curvature of the parabola. Write $a = \theta_1 - 1$ for the signed distance from the bottom, and subtract 1 from both sides of the rule:

$$a \leftarrow a - \alpha \lambda a = (1 - \alpha\lambda)\, a .$$

Each step multiplies the distance by the same factor.

| step size | factor $1 - \alpha\lambda$ | what happens |
|---|---|---|
| below $1/\lambda$ | between 0 and 1 | it approaches from one side |
| $1/\lambda = 0.214$ | 0 | it arrives in one step |
| between $1/\lambda$ and $2/\lambda$ | between −1 and 0 | it swings from side to side, and settles |
| above $2/\lambda = 0.429$ | below −1 | each swing is wider than the last |

## The gradient of the cost

With several coefficients we need the partial derivative for each. Lesson 03 found them for a polynomial, and the same steps work for any predictors. A prediction is $h = \theta_0 x_0 + \dots + \theta_d x_d$, so its derivative with respect to $\theta_j$ is just $x_j$. Write $r^{(i)} = h(\mathbf{x}^{(i)}) - y^{(i)}$ for a residual, and use the chain rule:

$$\frac{\partial J}{\partial \theta_j} = \frac{1}{2n} \sum_{i=1}^{n} 2\, r^{(i)} \frac{\partial r^{(i)}}{\partial \theta_j} = \frac{1}{n} \sum_{i=1}^{n} r^{(i)} x_j^{(i)} .$$

In words: average the residuals, weighting each by how much $\theta_j$ had to do with it. The sum is the dot product of column $j$ of $X$ with the residuals, and $X^\top$ times a vector takes that dot product for every column. So the whole gradient, the vector of these derivatives, written $\nabla J$ and read "grad $J$", is

$$\nabla J = \frac{1}{n} X^\top (X\boldsymbol\theta - \mathbf{y}) .$$

Replacing loops by array operations like this is called **vectorising**. The arithmetic is the same, but it runs in compiled code and leaves no index to get wrong.

Why follow this direction in particular? Lesson 06 found that when you start in a direction $\mathbf{v}$, the ground rises at the rate $\mathbf{v}^\top X^\top \mathbf{r} / n$, which is $\mathbf{v}^\top \nabla J$. Among directions of length 1, this dot product is most negative when the two vectors are opposite, so $-\nabla J$ is the steepest way down. Along a contour the ground is level and the dot product is zero, so the gradient crosses the contours at right angles.

### Exercise: `cost_gradient` (2 points)

Write $\nabla J$. Loops are accepted, but try to do without. As in lesson 06, `X` always starts with its column of ones.
"""


# %%
def cost_gradient(X, y, theta):
    """X has shape (n, d+1), y has shape (n,), theta has shape (d+1,). Return shape (d+1,)."""
    return ...


# %%
check("cost_gradient", cost_gradient)

# %% [markdown]
r"""
Outside this course no checker will be waiting, and a slightly wrong gradient often still goes roughly downhill, which makes the bug hard to notice. So test every gradient that you derive against the definition of a derivative. Move one coefficient each way by a small $\varepsilon$, and divide the change in $J$ by $2\varepsilon$. This is a **numerical gradient check**.
"""

# %%
X = with_ones(np.array([1.0, 2.0, 3.0]))
y = np.array([1.0, 2.0, 3.0])
theta, epsilon = np.array([0.7, 1.9]), 1e-5

for j, change in enumerate(epsilon * np.eye(2)):
    rise = descent.cost(X, y, theta + change) - descent.cost(X, y, theta - change)
    print(f"∂J/∂θ{j}, numerically: {rise / (2 * epsilon):.6f}")

if yours := ready(cost_gradient=cost_gradient):
    print("your gradient:", yours.cost_gradient(X, y, theta).round(6))

# %% [markdown]
r"""
The numerical gradient costs two evaluations of $J$ for every coefficient, so keep it for testing.

## The update rule

With all the coefficients, one step of descent is

$$\boldsymbol\theta \leftarrow \boldsymbol\theta - \alpha \nabla J(\boldsymbol\theta) .$$

This is a **simultaneous update**: every component of the gradient is measured at the old $\boldsymbol\theta$, and only then does anything move. If you change $\theta_0$ first and then work out the derivative for $\theta_1$, you measure it at a different place. That is a different algorithm, close to lesson 06's coordinate descent. It often reaches the bottom too, so the mistake can go unseen, but its path depends on the order of the columns and the predictions below do not apply to it.

### Exercise: `first_step` (1 point)

On paper: for the three points, start at $\boldsymbol\theta = [0, 0]$ and take one step with $\alpha = 0.1$. Give the new $[\theta_0, \theta_1]$ as a list, to two decimal places or more.
"""

# %%
first_step = ...

# %%
check("first_step", first_step)

# %% [markdown]
r"""
### Exercise: `gradient_step` (3 points)

Take one step on $J$. Return the next $\boldsymbol\theta$ as a new array, and leave the one that you were given unchanged, since the caller may want to keep it. It may hold integers, as `np.array([0, 0])` does.
"""


# %%
def gradient_step(X, y, theta, alpha):
    """Shapes as in cost_gradient; alpha is a number. Return the next theta, of shape (d+1,)."""
    return ...


# %%
check("gradient_step", gradient_step)

# %% [markdown]
r"""
Now give it real work: the sea-ice line of 1979 to 2012, with time in decades since 1979. <notebook>Your function</notebook><site>The run</site> starts from $\boldsymbol\theta = [0, 0]$ and knows nothing of the normal equations.

**Predict.** Which do you expect your function to get right first, the height of the line or its tilt?
"""

# %%
ice = datasets.sea_ice()
past = ice[ice["year"] <= 2012]
year, extent = past["year"].to_numpy(float), past["extent"].to_numpy()
decades = with_ones((year - 1979) / 10)

if yours := ready(gradient_step=gradient_step):
    thetas = [np.zeros(2)]
    for _ in range(125):
        thetas.append(yours.gradient_step(decades, extent, thetas[-1], 0.2))
    lines = {step: decades @ thetas[step] for step in [1, 5, 25, 125]}
    figures.lines_on_the_way(year, extent, lines)

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The height comes first. One step lifts the line into the data, tilted the wrong way, and it takes a hundred more to turn it round.

</details>

## Convergence: one step size, two curvatures

A run **converges** if it comes ever closer to the bottom. This one does, but the height and the tilt take very different numbers of steps. The map of this problem shows why. Its eigenvalues are 4.47 and 0.215. The right panel shows how far $J$ still has to fall, and we will say that a run has arrived when that is below 0.0001.

**Predict.** What is the largest $\alpha$ that will work? Decide, and then experiment.

1. Raise $\alpha$ one step at a time, with the arrow keys. What is the smallest number of steps in which a run arrives, and when does it diverge?
2. Go back to 0.1 and drag the start around. From where does the path head straight for the star?
3. Tick **standardise the input**, and look for the best $\alpha$ again.
"""

# %% site={"α": "0.02 to 0.5 by 0.02, 0.6 to 1.2 by 0.1, 1.4 to 2.2 by 0.2", "drag": {"name": "start at", "to": [[1, -4], [11, 3], [9.28, 2.29], [11, -4.5], [2.36, 1.7]]}}
explore.descent_path()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

The path has two parts: a quick fall to the valley floor, and many short steps along it, in which the line slowly turns. The steepest way down does not point at the bottom, unless you happen to start on one of the bowl's axes. From the original start, the best that you can do is 53 steps, at $\alpha = 0.42$, crossing from one side of the valley to the other. At 0.46 it diverges.

</details>

To explain the path, let $\mathbf{e} = \boldsymbol\theta - \boldsymbol\theta^\star$ be the displacement from the bottom. The normal equations say that $X^\top \mathbf{y} = X^\top X \boldsymbol\theta^\star$, so

$$\nabla J = \frac{1}{n} \big( X^\top X \boldsymbol\theta - X^\top X \boldsymbol\theta^\star \big) = H\mathbf{e}, \qquad \text{and a step is} \qquad \mathbf{e} \leftarrow \mathbf{e} - \alpha H \mathbf{e} .$$

Split $\mathbf{e}$ along the axes of the bowl, as $a_1 \mathbf{v}_1 + a_2 \mathbf{v}_2 + \dots$. Since $H\mathbf{v}_k = \lambda_k \mathbf{v}_k$, each part changes on its own:

$$a_k \leftarrow (1 - \alpha\lambda_k)\, a_k .$$

This is the one-coefficient problem again, once for each axis, except that all of them share one $\alpha$. Every factor must lie between −1 and 1. So if the bowl has a single lowest point, which makes every $\lambda_k$ positive, descent reaches the bottom from any start exactly when

$$0 < \alpha < \frac{2}{\lambda_{\max}} .$$

For the ice that is $2/4.47 = 0.447$. Below this limit every $a_k$ shrinks, so $J$ falls at every step, which gives you a test that needs no eigenvalues: if $J$ ever rises, either $\alpha$ is too large or the gradient is wrong.

**The steepest axis limits the step, and the flattest sets the time.** Take the safe choice $\alpha = 1/\lambda_{\max}$. The flattest axis then has the factor $1 - \lambda_{\min}/\lambda_{\max} = 1 - 1/\kappa$, where $\kappa$ is the condition number. For a large $\kappa$ that is close to $e^{-1/\kappa}$, so $m$ steps multiply the distance by about $e^{-m/\kappa}$. To gain one correct digit you must divide the distance by 10, which takes $m = \kappa \ln 10 \approx 2.3\kappa$ steps.

Standardising brings $\kappa$ from 21 to almost 1. Then one $\alpha$ suits both axes, and with $\alpha = 1$ you arrive in a step or two.

### Exercise: `step_limit` (1 point)

A model with three coefficients has a Hessian with eigenvalues 0.4, 2 and 8. Above what step size does gradient descent diverge?
"""

# %%
step_limit = ...

# %%
check("step_limit", step_limit)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## When to stop: convergence tests

Descent gets ever closer without arriving, so something has to end it. The tempting rule is to stop when $J$ stops changing. Here is a colleague's run on the sea ice, with the raw year as the input. She has taken care to use $\alpha = 1/\lambda_{\max}$. (`descent.trail` repeats the step that you wrote, and keeps each $\boldsymbol\theta$ and its cost.)
"""

# %%
raw = with_ones(year)
alpha = 1 / np.linalg.eigvalsh(descent.hessian(raw)).max()
thetas, costs = descent.trail(raw, extent, np.zeros(2), alpha, steps=1000)

for step in [0, 1, 10, 100, 1000]:
    print(f"step {step:>4}: J = {costs[step]:9.6f}, slope = {thetas[step, 1]:+.4f} a year")

# %% [markdown]
r"""
### Question: `stalled_cost` (1 point)

The cost is steady to six decimal places, so she reports that Arctic ice is slowly growing. What has happened?

- **a.** It is caught in a local minimum, and needs a different start.
- **b.** Its step is too small, and ten times this $\alpha$ would finish the job.
- **c.** It has converged, and the best line in raw years does slope up.
- **d.** It is on an almost level valley floor, far from the bottom.
"""

# %%
stalled_cost = ...

# %%
check("stalled_cost", stalled_cost)

# %% [markdown]
r"""
A better rule looks at the gradient, whose size does not depend on the $\alpha$ that you picked: stop when its length $\|\nabla J\|$ is below some small **tolerance**. This comes with a guarantee. We know that $\nabla J = H\mathbf{e}$, and $H$ multiplies each part of $\mathbf{e}$ by at least $\lambda_{\min}$. So $\|\nabla J\| \ge \lambda_{\min} \|\mathbf{e}\|$, or

$$\|\boldsymbol\theta - \boldsymbol\theta^\star\| \le \frac{\|\nabla J\|}{\lambda_{\min}} .$$

The guarantee is weak when $\lambda_{\min}$ is small. So standardise first, then test the gradient, and always set a limit on the number of steps as well.

### Exercise: `descend` (2 points)

Start with every coefficient at zero. **Before** each step, stop if the length of the gradient, `np.linalg.norm(gradient)`, is below `tol`, or if you have already taken `max_steps` steps. Return $\boldsymbol\theta$ and the number of steps taken. Use your own functions from above.
"""


# %%
def descend(X, y, alpha, tol, max_steps):
    """Return theta, of shape (d+1,), and the number of steps taken."""
    return ...


# %%
check("descend", descend)

# %% [markdown]
r"""
The bound shows why standardising comes first. Your colleague's gradient had length 0.004, which sounds small, while her intercept was wrong by 181.

Here is a problem that we cannot draw: the nine coefficients of the prostate model from [lesson 05](05_prostate_cancer.ipynb). We run it on the predictors as measured, and again standardised, each with its own safe step size.
"""

# %%
men = datasets.prostate()
train, names = men[men["train"]], datasets.PROSTATE_PREDICTORS
measured, lpsa = train[names].to_numpy(), train["lpsa"].to_numpy()
standardised, _ = standardize(measured, measured)

for name, predictors in {"as measured": measured, "standardised": standardised}.items():
    X = with_ones(predictors)
    alpha = 1 / np.linalg.eigvalsh(descent.hessian(X)).max()
    theta, steps = descent.descend(X, lpsa, alpha, tol=1e-4, max_steps=20_000)
    gap = np.abs(theta - fit_linear(predictors, lpsa).w).max()
    print(f"{name}: κ = {descent.bowl_condition(X):,.0f}, {steps:,} steps")
    print(f"    worst coefficient is {gap:.4f} from the closed form")

# %% [markdown]
r"""
As measured, it uses up all 20,000 steps and is still badly wrong. Standardised, it matches the closed form to within 0.001 in 130 steps. The next cell stops <notebook>your</notebook><site>a correct</site> `descend` early, after more and more steps, to show the coefficients on their way. Watch `lcp`, whose negative sign was a puzzle in lesson 05.
"""

# %%
if yours := ready(descend=descend):
    X, limits = with_ones(standardised), range(1, 131)
    thetas = np.array([yours.descend(X, lpsa, 0.25, 1e-4, limit)[0] for limit in limits])
    figures.coefficients_on_the_way(limits, dict(zip(names, thetas.T[1:], strict=True)))

# %% [markdown]
r"""
From $\boldsymbol\theta = \mathbf{0}$ the first step is $\alpha X^\top \mathbf{y} / n$, which makes each coefficient proportional to its own predictor's correlation with the target. So `lcp` starts out positive, as it was when you fitted it alone. Its sign changes later, during the slow progress along the flatter axes, where correlated predictors are traded against each other.

## Gradient descent or the closed form?

Count the multiplications, for $n$ rows and $d$ predictors. Forming $X^\top X$ takes about $nd^2$ and solving with it about $d^3$. One full step takes $2nd$: a product with $X$ and one with $X^\top$.

| | closed form | gradient descent |
|---|---|---|
| work | about $nd^2 + d^3$, once | $2nd$ a step, for several times $\kappa$ steps |
| extra memory | a $d \times d$ matrix | a few vectors |
| to choose | nothing | scaling, step size, when to stop |
| other models and costs | only squares and a linear model | anything with a gradient |

### Question: `when_to_descend` (1 point)

In which case is there the best reason to prefer descent to the closed form?

- **a.** There are 500,000 predictors, one for each word in a language.
- **b.** There are 20 predictors, and several are almost the same.
- **c.** There are 5 predictors, and a million rows that fit in memory.
- **d.** There are 50 predictors, and the closed form's $J$ is too high to use.
"""

# %%
when_to_descend = ...

# %%
check("when_to_descend", when_to_descend)

# %% [markdown]
r"""
With many more rows than predictors, the closed form costs about as much as $nd^2 / (2nd) = d/2$ steps. For the prostate data that is 4 steps, and descent took 130. For every table in this course, use the closed form.

## Going further: stochastic gradient descent

This part is optional. You can skip to "What you have learned".

Every step so far has read the whole table, which is **batch** gradient descent. With a hundred million rows, that is a lot of reading for one step. But the gradient is an average over the rows, and an average can be estimated from a sample. **Stochastic gradient descent** (SGD) takes each step on one row picked at random:

$$\boldsymbol\theta \leftarrow \boldsymbol\theta - \alpha\, r^{(i)} \mathbf{x}^{(i)} .$$

A single step may go uphill, yet on average it equals the full step. A small sample of rows, a **mini-batch**, is the usual compromise.

**Predict.** Suppose that such a run lands exactly on the best line. Will it stay there? Try batches of 1, 8 and all 34 years, and then go back to 1 and tick **shrink α as it goes**.
"""

# %% site={"batch": "2, 4, 8, 16, 24, 34", "shrink α as it goes": "all"}
explore.noisy_descent()

# %% [markdown]
r"""
Far from the bottom, all the rows agree about the way to go, and one is almost as good as 34. That is why every run starts well.

<details><summary><b>Compare with your prediction</b></summary>

At the bottom the rows' gradients cancel only in total. Each row still has a residual and pulls the line towards itself, so the run never settles. A larger batch or a smaller $\alpha$ keeps it closer to the bottom.

</details>

Shrinking $\alpha$ as you go, here to $\alpha / (1 + m/20)$ after $m$ steps, gives long steps early and a steady finish. The limit $2/\lambda_{\max}$ and the rule that $J$ must always fall are for full batches only.

### Exercise: `stochastic_pass` (2 points)

In practice the rows are shuffled and then used once each, and one such pass is an **epoch**. Assume that they are already shuffled. Take one step on each row, from first to last, with a fixed $\alpha$. Leave the caller's `theta` unchanged.
"""


# %%
def stochastic_pass(X, y, theta, alpha):
    """Arguments as in gradient_step. Return theta after n steps, one on each row."""
    return ...


# %%
check("stochastic_pass", stochastic_pass)

# %% [markdown]
r"""
Here are 100,000 simulated rows with 20 predictors. Batch descent would have to read them all to take its first step.

**Predict.** How far can a stochastic pass get on only the first 2,000?
"""

# %%
rng = np.random.default_rng(0)
big_X = with_ones(rng.normal(size=(100_000, 20)))
big_y = big_X @ rng.normal(size=21) + rng.normal(size=100_000)
start = np.zeros(21)
first_rows = big_X[:2000], big_y[:2000]

results = {
    "at the start": start,
    "after 2,000 rows": descent.stochastic_pass(*first_rows, start, 0.004),
    "closed form": np.linalg.solve(big_X.T @ big_X, big_X.T @ big_y),
}
if yours := ready(stochastic_pass=stochastic_pass):
    results["with your pass"] = yours.stochastic_pass(*first_rows, start, 0.004)
for name, theta in results.items():
    print(f"{name:17} J = {descent.cost(big_X, big_y, theta):.2f}")

# %% [markdown]
r"""
The closed form read every row, and its $J$ is the least possible. Each $J$ above is measured on all 100,000 rows.

<details><summary><b>Compare with your prediction</b></summary>

A stochastic pass gets within a few per cent of the least cost after reading a fiftieth of the table. The rows of a large table repeat much the same information, and a rough answer does not need all of them.

</details>

The method does not need to keep a row once it has used it, so it can learn from a stream of data that never ends.

## What you have learned

Gradient descent does reach the bottom, provided that $\alpha < 2/\lambda_{\max}$. Even with a good $\alpha$, it takes a number of steps proportional to $\kappa$. Use it when $d$ is huge, or when there is no formula to solve. You know to check the gradient numerically, to move all the coefficients together, to standardise first, and to distrust a cost that has merely stopped moving.

**This lesson ends the core of the course.** You can fit a linear model in two quite different ways, say what its coefficients mean, and test it on data that it has not seen. That is the foundation, but it is not yet enough for analysing a real table. You have not used a column of categories, put an interval round a prediction, checked which rows a fit depends on, or chosen a model by cross-validation.

And one thing should still bother you. We have become very good at reaching the bottom of the training cost, and twice the lower cost has belonged to the worse model: the order-9 polynomial in lesson 03, and the sea-ice quadratic in lesson 04. How far can a fit be trusted? Two of the routes in [lesson 00](00_start_here.ipynb) go on from here.

- **Practice.** Go to [lesson 16](16_categories.ipynb). Lessons 16 to 19 cover categories, intervals, diagnostics and causes, and teach you to read the output of statsmodels.
- **Theory.** Go to [lesson 08](08_regularisation.ipynb), which changes the cost so that its lowest point is a better model. Lessons 09 to 14 go on to probability, Bayesian fitting and cross-validation.

Lesson 08 goes back to $t$, $\mathbf{w}$ and $E$, and gives one letter a new job. In lessons 06 and 07 $\lambda$ has been an eigenvalue. From lesson 08 on it is the strength of a penalty on large coefficients. Both uses are standard, and they are different quantities.

## Key formulas

| name | formula |
|---|---|
| gradient of the cost | $\nabla J = X^\top (X\boldsymbol\theta - \mathbf{y}) / n$ |
| numerical gradient (central difference) | $\big(J(\theta_j + \varepsilon) - J(\theta_j - \varepsilon)\big) / (2\varepsilon)$ |
| gradient descent | $\boldsymbol\theta \leftarrow \boldsymbol\theta - \alpha \nabla J$ |
| one step, along eigenvector $k$ | $a_k \leftarrow (1 - \alpha\lambda_k)\, a_k$ |
| condition for convergence | $0 < \alpha < 2 / \lambda_{\max}$ |
| steps for each correct digit, at $\alpha = 1/\lambda_{\max}$ | about $2.3\kappa$ |
| stochastic gradient descent | $\boldsymbol\theta \leftarrow \boldsymbol\theta - \alpha\, r^{(i)} \mathbf{x}^{(i)}$ |

**Read more.** Eric Eaton's lecture *Linear Regression*, after Andrew Ng, whose notation this lesson uses. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(7)

# %%
progress(7)
