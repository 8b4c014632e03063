# %% [markdown]
r"""
# 01 · The regression problem

Here is a method of prediction that never makes a mistake on the data you give it, needs no mathematics, and fits in two lines: remember everything. Why does nobody stop there?

To answer that we must say exactly what a prediction is for. You will make data whose true pattern you know, set up a fair test, and give that test to the perfect memory.

**In this lesson you will learn to:**

- describe data as a pattern plus noise, and say what limits every method of prediction
- split a table into a training set and a test set
- write a nearest-neighbour predictor, and measure its error on new points
- choose the best single prediction when some mistakes cost more than others

*Two sittings of about 40 minutes. You need [lesson 00](00_start_here.ipynb).*
"""

# %%
import numpy as np

from course_utils import check, datasets, explore, hint, practice, progress, ready, solution
from course_utils.lessons.l01_regression_problem import figures

# %% [markdown]
r"""
## Inputs, targets and predictions

Someone set a dial to ten positions and wrote down a reading at each. The position is the **input**, $x$, and the reading is the **target**, $t$. It could be the dose of a drug and a blood pressure, or a year and an area of ice. Tomorrow the dial will be at 0.72, where it has never been. What will the reading be?

**Predict.** Look at the picture and choose a number before you go on.
"""

# %%
x, t = datasets.sine(N=10, noise=0.3, seed=1)

figures.readings_and_question(x, t, x_new=0.72)

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

If you said something near $-0.9$, you predicted well.

</details>

Think about how you chose your number. No reading was taken at 0.72, so the data alone allow any answer at all. You assumed that nearby inputs have similar targets, and imagined a smooth curve. You may also have let your curve miss the points a little, assuming that the readings are not exact. Every method in this course is a way of making those two assumptions precise.

The $N$ pairs $(x_1, t_1), \dots, (x_N, t_N)$ that we learn from are the **training set**. A guess at the target for some input is a **prediction**, written $y$. The task is called **regression** when the target is a quantity, as here, and *classification* when it is a category. Doing well on inputs that were not in the training set is **generalisation**, and it is the whole purpose of fitting.

## Simulated data: a pattern plus noise

With real data nobody can tell you which curve was right. So we begin with data that we make ourselves, where we can hide the truth, let a method look for it, and then check its work. If a method fails here, we can see why. The ten points came from this formula:

$$t_n = \sin(2\pi x_n) + \sigma z_n .$$

The first term is the pattern: one full wave between $x = 0$ and $x = 1$. The second is **noise**. Each $z_n$ is a fresh random number, drawn independently of the others from the **Gaussian** or *normal* distribution, the familiar bell curve, centred on 0.

The size of the noise is measured by its **standard deviation**. Take each number's distance from the mean, square it, and average: that is the **variance**, and its square root is the standard deviation. For example, 2 and 8 are each 3 from their mean, so their variance is 9 and their standard deviation is 3. The $z_n$ have standard deviation 1, so multiplying them by $\sigma$ (sigma) gives noise of standard deviation $\sigma$. Ours is 0.3.

The figure follows this formula, with the curve hidden until you tick **show the curve**.

**Predict.** Guess each answer before you try it.

1. At $N = 10$, how much noise does it take before you could no longer tell that there is a wave?
2. Leave the noise there and raise $N$. Does the wave come back? Does the cloud get thinner?
3. Go back to $N = 10$ and noise 0.3, tick **random inputs**, and press **New sample** a few times. How wide a stretch can be left with no point in it?
"""

# %% site={"N": "2, 5, 20, 50, 100, 200", "noise": "0, 0.1 to 0.7 by 0.2, 1", "random inputs": "all", "show the curve": "all", "New sample": 5}
explore.samples()

# %% [markdown]
r"""
The two sliders control different things. The noise sets how far each point is from the curve, and $N$ sets how many points you have for finding the curve.

<details><summary><b>Compare with your prediction</b></summary>

With ten points, the wave becomes hard to make out once the noise reaches about 0.7. With two hundred points it is plain again, although the cloud is as thick as ever. More data do not reduce the noise; they let you see through it.

Random inputs form clusters. Ten of them typically leave a gap a quarter of the range wide, about which the data say nothing.

</details>

Evenly spaced inputs are what you get when you run the experiment. **Uniform** random inputs, equally likely to fall anywhere from 0 to 1, are closer to what you get when you can only watch. Each new sample suggests a slightly different curve. In real life you see only one.

### Exercise: `noisy_targets` (1 point)

Write the formula for $t$. The random numbers are handed to you in `z`, and `noise` is $\sigma$.
"""


# %%
def noisy_targets(x, z, noise):
    """x and z have shape (N,), and noise is a number. Return t, of shape (N,)."""
    return ...


# %%
check("noisy_targets", noisy_targets)

# %% [markdown]
r"""
With simulated data we can do what no experimenter has the patience for: leave the dial at $x = 0.25$, where the curve is exactly 1, and take 2,000 readings. The number given to `default_rng` is a **seed**. The same seed gives the same "random" numbers, so your results will match ours.
"""

# %%
z = np.random.default_rng(1).standard_normal(2000)
print(f"within 1 standard deviation of 0: {np.mean(np.abs(z) < 1):.0%}")
print(f"within 2 standard deviations:     {np.mean(np.abs(z) < 2):.0%}")

if yours := ready(noisy_targets=noisy_targets):
    readings = yours.noisy_targets(np.full(2000, 0.25), z, 0.3)
    figures.repeated_readings(readings, truth=1)

# %% [markdown]
r"""
## The noise floor

About two readings in three land within one $\sigma$ of the curve, and 19 in 20 within two. So even someone who *knows* the curve cannot say what the next reading will be.

We need a number for how far off a set of predictions is. Square the misses, average, and take the root: misses of $1$ and $-7$ give $\sqrt{(1 + 49)/2} = 5$. This is the **root-mean-square error**, or **RMS error**. Read it as the size of a typical miss. Lesson 02 explains why we square.

Even the true curve misses each reading, by exactly that reading's noise, so its RMS error is $\sigma$. No method can do better on new readings in the long run, because $x$ says nothing about the next reading's noise. This limit is the **noise floor**, also called the *irreducible error*.

Where does real noise come from? Some is the instrument, which rounds and drifts. Some is real chance, like the moment at which an atom decays. But often most of it is *causes that you did not measure*. Predict children's weights from their ages, and two nine-year-olds may differ by ten kilograms, for reasons that are not random at all. They are simply missing from your table.

### Question: `what_data_can_cure` (2 points)

You predict weight from age. Which of these could lower the noise floor itself? Give every letter that applies<notebook>, as in `"bc"`</notebook>.

- **a.** Weighing a hundred times as many children.
- **b.** Recording each child's height as a second input.
- **c.** Fitting a far more flexible curve to the same table.
- **d.** Replacing an unreliable scale with an accurate one.
"""

# %%
what_data_can_cure = ...

# %%
check("what_data_can_cure", what_data_can_cure)

# %% [markdown]
r"""
## Training set and test set

A teacher who sets the homework questions again in the exam finds out who has a good memory. To find out who has understood, she keeps some questions back.

We do the same. Before fitting anything, put some of the data aside as a **test set**. The method learns from the training set alone. Then it predicts the targets of the test set, and its RMS error there estimates how it will do tomorrow. Unlike comparing with the sine, this works on real data too.

Which rows should be held out? Tables often arrive sorted, so the last few rows are not like the rest. Unless the task is to forecast, as in lesson 04, shuffle first. Each input has to stay with its target, so we shuffle the *row numbers*: for five rows we might get `[3, 0, 4, 1, 2]`. Indexing with an array of row numbers then picks out those rows: `x[[3, 0]]` holds `x[3]` and `x[0]`.

### Exercise: `hold_out` (2 points)

`rows` lists all the row numbers, already shuffled. The first `N` that it lists are for training, and the rest are for testing. Keep the rows in that order, and return four arrays.
"""


# %%
def hold_out(x, t, rows, N):
    """x, t and rows have the same length. Return x_train, t_train, x_test, t_test."""
    return ...


# %%
check("hold_out", hold_out)

# %% [markdown]
r"""
The next cell uses <notebook>your function</notebook><site>a correct `hold_out`</site> on a sorted table of 40 rows, without the shuffle and with it. Without it, all the test points lie in a part of the curve that has no training points.
"""

# %%
x_all, t_all = datasets.sine(N=40, seed=3)
listings = {"in table order": np.arange(40), "shuffled": np.random.default_rng(0).permutation(40)}

if yours := ready(hold_out=hold_out):
    splits = {title: yours.hold_out(x_all, t_all, rows, 28) for title, rows in listings.items()}
    figures.training_and_test_sets(splits)

# %% [markdown]
r"""
### Question: `spent_test_set` (1 point)

You try 200 methods. Each is fitted to the training set and scored on the same 20 test points. You keep the one with the smallest RMS error, and report that score. How will it probably do on new data?

- **a.** Worse than reported, because it won partly by luck on those points.
- **b.** As reported, because none of the methods was fitted to those points.
- **c.** Better than reported, because it has beaten 199 rivals.
- **d.** There is no telling, because 20 points say nothing about new data.
"""

# %%
spent_test_set = ...

# %%
check("spent_test_set", spent_test_set)

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## The perfect memory: nearest-neighbour prediction

Now for the method that we began with. Store the training set. When asked about an input, find the closest stored input and repeat its target. This is called the **nearest-neighbour** rule; we will call it the memoriser.

With the training points $(0.1, 5)$, $(0.4, 7)$ and $(0.9, 2)$, it predicts 7 at $x = 0.6$, because 0.4 is nearer than 0.9.

### Exercise: `nearest_target` (2 points)

Write it, for a whole array of new inputs. The training inputs need not be sorted. `np.argmin(a)`, the position of the smallest entry of `a`, will be useful.
"""


# %%
def nearest_target(x_train, t_train, x_new):
    """x_train and t_train have shape (N,). Return one prediction for each entry of x_new."""
    return ...


# %%
check("nearest_target", nearest_target)

# %% [markdown]
r"""
Here is your memoriser on the ten points. Compare its answer at 0.72 with the one that you gave by eye.
"""

# %%
grid = np.linspace(0, 1, 500)

if yours := ready(nearest_target=nearest_target):
    answer = yours.nearest_target(x, t, np.array([0.72]))[0]
    print(f"at 0.72 the memoriser says {answer:.2f}")
    print(f"the true curve is at       {datasets.true_curve(0.72):.2f}")

    figures.memoriser_steps(x, t, grid, yours.nearest_target(x, t, grid))

# %% [markdown]
r"""
The nearest neighbour of a training point is itself, so on the training set the memoriser never misses. Its obvious weakness is the width of its steps, and more data will narrow those.

**Predict.** As $N$ grows, will its RMS error on the test set fall to 0, to the noise floor of 0.3, or stop somewhere else? Try it, and then try it again with the noise at 0.
"""

# %%
explore.memoriser()

# %% [markdown]
r"""
Under the figure are three RMS errors. Compare the memoriser's error on the test points with that of the true curve, which is the best that any method can expect.

<details><summary><b>Compare with your prediction</b></summary>

With no noise, memory is an excellent method: the steps come closer and closer to the curve. With noise they jump up and down. The test error varies a little from sample to sample, but going from 10 points to 150 makes little difference, and it stays well above the floor. The memoriser has stored each reading's noise along with the pattern, and it passes that noise on to every prediction nearby. Meanwhile its training error is a perfect 0.00 at every setting, so that error tells us nothing about new points.

</details>

You can work out the test error for unlimited data. With a great many points, the neighbour is at almost the same $x$ as the test point, so the curve has the same height at both and

$$\text{miss} = (\text{curve} + \text{the neighbour's noise}) - (\text{curve} + \text{the test point's noise}).$$

Call the two noises $a$ and $b$. Then the squared miss is $(a - b)^2 = a^2 - 2ab + b^2$. On average $a^2$ and $b^2$ are each $\sigma^2$. The two are independent: whatever $a$ is, $b$ averages to zero, and so their product $ab$ does too.

### Exercise: `memoriser_limit` (1 point)

With $\sigma = 0.3$ and unlimited training data, what is the memoriser's RMS error on a test set? Work it out to two decimal places; the figure's sample is too small to tell you.
"""

# %%
memoriser_limit = ...

# %%
check("memoriser_limit", memoriser_limit)

# %% [markdown]
r"""
To get down to the floor, a method has to average over many readings, so that their noises largely cancel. It must be willing to *miss* the training points.

## Loss and decision theory

Suppose that we succeed, and learn the curve exactly. At $x = 0.25$, the honest forecast is still a whole distribution of possible readings. **Probability** is the language for that kind of answer: it says which values are plausible, and how plausible.

But often you must act on one number. Say that $t$ is tomorrow's demand for bread, in hundreds of loaves, and you have to bake tonight. A loaf too many wastes a little flour. A loaf too few loses a sale, and perhaps a customer. What a miss costs you is its **loss**, and **decision theory** says to choose the number whose loss is smallest on average over everything that might happen.

Below, each unit too high costs 1, and you set the price of each unit too low. Find the best guess when the prices are equal.

**Predict.** Where will the best guess be when too low costs 9?
"""

# %%
explore.decision()

# %% [markdown]
r"""
The best guess is at the lowest point of the curve on the right. The text under the figure says how often that guess is too low, and that fraction explains where the lowest point is.

<details><summary><b>Compare with your prediction</b></summary>

With equal prices the best guess is the middle of the distribution, 1. At nine to one it moves up to about 1.4, where you bake too much on nine days in ten. To see why, ask whether to bake a little more. Suppose that you now have too little on a fraction $p$ of days. The extra bread saves you 9 per unit on those days and costs you 1 on the rest, so it is worth baking as long as $9p > 1 - p$: until you have too little on only one day in ten.

</details>

The distribution did not change, and only the prices did. So the best prediction depends on the loss, as well as on what you know.

### Exercise: `average_loss` (2 points)

For each outcome, the loss is `under` times the gap if the guess is below the outcome, and `over` times the gap if it is above. Return the mean loss. For example, with `under = 3` and `over = 1`, a guess of 5 against the outcomes 4 and 7 loses 1 and 6, which average to 3.5.
"""


# %%
def average_loss(guess, outcomes, under, over):
    """outcomes has shape (N,); the others are numbers. Return one number."""
    return ...


# %%
check("average_loss", average_loss)

# %% [markdown]
r"""
Your function can now advise two bakers. For the bread baker, too few costs 9 and too many costs 1. The other makes expensive cream cakes that spoil by evening, so too few costs 1 and too many costs 4.
"""

# %%
outcomes = 1 + 0.3 * z
guesses = np.linspace(0.2, 1.8, 81)

if yours := ready(average_loss=average_loss):
    bread = [yours.average_loss(guess, outcomes, 9, 1) for guess in guesses]
    cakes = [yours.average_loss(guess, outcomes, 1, 4) for guess in guesses]
    figures.losses_of_two_bakers(guesses, bread, cakes)

# %% [markdown]
r"""
## What you have learned

Data are pattern plus noise. We want the pattern, and we find out whether we have it by predicting points that played no part in the fit. A score on the training set can be perfect and mean nothing, and on new points no method stays below the noise floor. Probability describes what is left unknown, and a loss turns that into one number; lessons 09 to 11 take up both properly.

The memoriser failed because it trusted every reading completely. We need a curve that is too stiff to follow every point, and a way to say which such curve misses least. That is [lesson 02](02_error_function.ipynb).

## Key formulas

| name | formula |
|---|---|
| pattern plus Gaussian noise | $t_n = \sin(2\pi x_n) + \sigma z_n$ |
| variance, and standard deviation | the mean squared distance from the mean, and its square root |
| RMS error | $\sqrt{\frac1N \sum_n (y_n - t_n)^2}$ |
| noise floor (irreducible error) | the RMS error of the true curve, $\sigma$ |
| best guess, if a unit too low costs $u$ and a unit too high costs $o$ | the one that is too low in a fraction $o / (u + o)$ of cases |

**Read more.** The sine example is from Bishop, *Pattern Recognition and Machine Learning* (2006), chapter 1, which goes on to probability and decision theory. Sargur Srihari's lecture *Polynomial Curve Fitting* follows the same path. The [glossary](reference/glossary.ipynb) lists this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(1)

# %%
progress(1)
