# %% [markdown]
r"""
# 15 · Your own data

A colleague sends you a spreadsheet with one line: "Can you predict the last column from the others, and which of them matter?" Nobody has cleaned it, nobody has set a test set aside, and there is no true curve to draw in green. What do you send back?

By the end of this lesson you will have the answer on one page, ready to send. The same cells will write that page for any table that you give them.

**In this lesson you will learn to:**

- split a table in the way that its use demands: at random, by time or by group;
- choose a model by validation, and check its residuals;
- put a 95% interval on a slope with the jackknife;
- read, use and save a report on a table of your own.

*Three sittings of about 45 minutes, and as long as you like on your own table. You need lessons [05](05_prostate_cancer.ipynb) and [08](08_regularisation.ipynb), and cross-validation from [12](12_model_selection.ipynb). Your points never depend on which table is loaded.*
"""

# %%
import numpy as np
import pandas as pd

from course_utils import check, datasets, explore, hint, practice, progress, ready, solution, study
from course_utils.draw import show
from course_utils.draw import study as draw
from course_utils.maths import ailments, curves, inference, reporting, shrinkage
from course_utils.maths.linear import with_ones

# %% [markdown] tags=["practice"]
r"""
**A short review.** Before you begin, answer three problems from earlier lessons. The card picks the ones that you are nearest to forgetting.
"""

# %% tags=["practice"]
practice()

# %% [markdown]
r"""
## 1. Choose the target and the inputs

Before any fitting, finish this sentence: *I want to predict …, for …, at a moment when I will know ….* The first blank is the target. The second decides how to test. The third lists the inputs that you are allowed, and it is usually shorter than the list of columns.

Go through the lesson once with the table that is already loaded. It holds the 97 men of lesson 05, with the question turned round: *I want to predict the volume of a cancer, for a new patient, before any surgery.* At that moment we can know his age, his PSA level from a blood test, and a Gleason score from a small sample of tissue. We do not know `lcp`, the spread into the capsule, which is measured on the gland after it has been removed. The test for an input is **when it becomes known**. (A Gleason score can also be taken from the removed gland, and this table does not say which kind it holds. In a real study you would ask.)

The next cell is your workbench. **x** is the input that may bend, as a polynomial of order $M$. <notebook>Each input under **also** gets one slope (Ctrl-click or ⌘-click to pick several).</notebook><site>The other inputs, here `age` and `gleason`, get one slope each.</site> The penalty $\lambda$ is lesson 08's. It acts on standardised inputs, and not on $w_0$.

The right-hand panel scores every order on rows held back from the fit. At $M = 0$, **x** plays no part, so the drop from $M = 0$ to $M = 1$ is what **x** adds.

**Predict.** If you change **x** from `lpsa` to `id`, the patient's number, how much of that drop will remain? Then try it.
"""

# %% site={"x": "id"}
bench = explore.your_table()
bench

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Nearly all of it remains. A patient's number cannot cause a cancer or reveal one. Yet `id` predicts nearly as well as the blood test. Whoever made the table sorted it by PSA and numbered the rows afterwards, so `id` is a hidden copy of another column. No new patient would come with such a number.

</details>

When an input holds information that will not be there when the model is used, we call it **leakage**. Validation cannot catch it, because the held-out rows hold that information too. You must know where each column came from.

Set **x** back to `lpsa`. <notebook>Every later cell works from `mine`, which takes the table and the columns from the workbench.</notebook><site>Every later cell works from `mine`, which holds the table and the columns that the workbench began with.</site> The two sliders are only for exploring: step 5 chooses $M$ and $\lambda$. The numbers in the text are those of the shipped table.
"""

# %%
mine = bench.result()
mine

# %% [markdown]
r"""
## 2. Split before you look

A quarter of the rows are now the test set, and the workbench never drew them. You are part of the fitting procedure: if you see a bend in the test rows and then choose a curve with that bend, they have leaked into the model through you.

Which quarter? The test should differ from the training set in the way that real use will. For new patients, a random quarter does that. For a forecast it does not, since a random test year has known years on either side of it, and next year has none. When you set the **time** picker<site> in the notebook</site>, the test set becomes the *latest* quarter, and validation becomes the backtesting of [lesson 04](04_sea_ice.ipynb). The workbench never sets it for you. A column called "Year built" holds years, but only you know whether you want a forecast.

### Exercise: `latest_rows` (2 points)

Real tables come in any order, and several rows may share a date. Mark the `k` latest rows as the test set, along with any row that has the same time as one of them, so that no date is on both sides. For times `[3, 1, 2, 2]` and `k = 2`, the answer is `[True, False, True, True]`.
"""


# %%
def latest_rows(times, k):
    """times has shape (N,), in any order, and 1 <= k <= N. Return N booleans, True for test."""
    return ...


# %%
check("latest_rows", latest_rows)

# %% [markdown]
r"""
### Question: `repeated_patients` (1 point)

A clinic's table has 400 rows: 40 patients, each seen once a month for ten months. The model is meant for patients who have never visited. Which rows should you hold out?

- **a.** A hundred rows drawn at random from the whole table.
- **b.** The last two or three visits of every patient.
- **c.** All the visits of ten patients drawn at random.
- **d.** The hundred rows with the highest targets.
"""

# %%
repeated_patients = ...

# %%
check("repeated_patients", repeated_patients)

# %% [markdown]
r"""
## 3. Plot and clean the data

Now plot the training rows. You are looking for what no error score will tell you: a misplaced decimal point, a column with only a few values, or points crowded into one corner.
"""

# %%
draw.look(mine)
show("The target against each input, on the training rows.")

# %% [markdown]
r"""
`lpsa` has a clear, straight trend, and `age` very little. `gleason` is almost always 6 or 7, so whatever we learn about higher scores will rest on a few men.

Other tables need four more tools.

**Groups.** Rows often come in groups: the pupils of a school, or the years of a firm. Name that column in the **group** picker<site>, which is in the notebook</site>. The split, the validation and the intervals then treat each group as one piece of evidence. Do not replace each group by its average. That changes the question to "how do groups differ?", and [lesson 19](19_causes_and_groups.ipynb) shows how different the answer can be.

**Categories.** A column of words, or of yes and no, can be an input. Its first value in alphabetical order is the *reference level*. Every other value gets a column of 1s and 0s, and that column's coefficient is the difference from the reference. [Lesson 16](16_categories.ipynb) explains why.

**Logs.** Prices, incomes and sizes often vary by factors, with many small values and a few huge ones. Pick such a column under **log of**<site>, in the notebook</site>. The report then speaks in percentages. This table's `lcavol` and `lpsa` are logs already.

**Codes for a missing value.** Some people type 999 or −200 when they have no measurement. A fit would take that for a man who is 999 years old. Here we spoil four ages on purpose, and call `study.split`, the function behind the workbench.
"""

# %%
spoiled = datasets.prostate()
spoiled.loc[[5, 20, 41, 77], "age"] = 999
try:
    study.split(spoiled, ["lpsa", "age"], "lcavol")
except ValueError as error:
    print(error)

# %% [markdown]
r"""
It stops and asks, because only you can know. It cannot notice a code that lies among the real values, such as 0 in a column of winter temperatures, so look at the plots all the same.

## 4. Compute a baseline

How well can you do with no model? The baseline of lesson 05 predicts the training mean for everyone, and on the training rows its RMS error is their standard deviation. With data in time there is a second free forecast: repeat the last training value for every later row. It is often far harder to beat. The report will try both.
"""

# %%
t = mine.train.t
print(f"always predicting {t.mean():.3g} misses by about {curves.rms(t - t.mean()):.3g}")

# %% [markdown]
r"""
*End of the first sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## 5. Choose the model by cross-validation

On the workbench you tried settings one at a time. Here are all of them at once, each scored by five-fold cross-validation (or five backtests), with the scaling learned again inside every fold. Order 0 is not among them: you chose the inputs, and the report keeps them all.

Among so many settings, the least error will usually be a lucky one. So we count every setting that is *close* to the least as good enough, and take the simplest. Close should mean "within the uncertainty of the score", so we need the standard error of an RMS error.

The square of a Gaussian residual has a standard deviation $\sqrt2$ times its mean. Averaging $N$ squares divides that by $\sqrt{N}$. Taking the root halves a small relative error, since $\sqrt{1 + \epsilon} \approx 1 + \epsilon/2$. So an RMS error is uncertain by about $1/\sqrt{2N}$ of itself, which is 8% for our 72 rows. In the code that fraction is called `slack`. If a few residuals are much larger than the rest, the squares vary by more than $\sqrt2$ times their mean, and `mine.slack` uses the measured figure.

For us, simplest means the lowest order, and then the *lightest* penalty. Textbooks' one-standard-error rule takes the heaviest. We prefer plain least squares unless a penalty clearly helps, so that the predictions usually come from the slopes that the report prints.

### Exercise: `simplest_choice` (3 points)

An entry of `errors` is good enough if it is at most `1 + slack` times the least entry of the whole table. Return the first row that has such an entry, and the first such column in that row, counting from 0.
"""


# %%
def simplest_choice(errors, slack):
    """errors has a row for each order and a column for each λ. Return (row, column)."""
    return ...


# %%
check("simplest_choice", simplest_choice)

# %%
errors = study.validation_grid(mine)
M, k = reporting.simplest_choice(errors, mine.slack)
model = study.fit(mine, M, study.LAMS[k])
print(f"slack {mine.slack:.1%}: M = {M}, λ = {model.lam:g}, validation error {errors[M, k]:.3g}")

draw.choices(errors, (M, k))
show("A table of validation errors by order and penalty, with a ring round the chosen one.")

# %% [markdown]
r"""
The least error is at $M = 1$, $\lambda = 3$, and it beats the plain line by less than half of one per cent. The rule takes the plain line, and the cell has fitted it to all the training rows. Look at the right-hand edge, too: a huge penalty flattens every model into the baseline. If on your own table no setting is much better than that edge, your inputs say little about your target.

### Prediction and inference are different questions

Your colleague asked two things. *How well can the target be predicted?* And *what is each input's slope?* The second is called **inference**. It is tempting to answer both with one model: drop whatever does not help the predictions, and read the slopes of the rest.

Let us try that where we know the truth. Two inputs $x$ and $z$ have a correlation of 0.7, and $t = 0.25x + 0.5z + \text{noise}$. Each study has 1,000 rows. We drop $x$ if the RMS error without it is within the slack of the error with it. Then we take the slope of $z$, plus or minus two standard errors. That is a **95% confidence interval**: a recipe that should catch the true value in 95 studies out of 100.

**Predict.** How often will it catch the true 0.5?
"""

# %%
rng = np.random.default_rng(0)
N, caught = 1000, []
for _ in range(400):
    x, other, noise = rng.standard_normal((3, N))
    z = 0.7 * x + np.sqrt(1 - 0.7**2) * other
    target = 0.25 * x + 0.5 * z + noise
    error, covers = {}, {}
    for name, inputs in [("both", [z, x]), ("z alone", [z])]:
        X = with_ones(np.column_stack(inputs))
        w = np.linalg.lstsq(X, target)[0]
        error[name] = curves.rms(X @ w - target)
        covers[name] = abs(w[1] - 0.5) < 2 * inference.standard_errors(X, target, w)[1]
    dropped = error["z alone"] <= (1 + 1 / np.sqrt(2 * N)) * error["both"]
    caught.append([dropped, covers["z alone" if dropped else "both"], covers["both"]])

labels = ["x is dropped", "caught, after that choice", "caught, always keeping both"]
for label, share in zip(labels, np.mean(caught, axis=0), strict=True):
    print(f"{label:>28} {share:4.0%}")

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Without $x$, the predictions are almost as good, because $z$ carries most of the information in $x$. For the same reason, $z$ takes over part of the slope of $x$. It aims at $0.5 + 0.7 \times 0.25 = 0.675$, and its narrow interval lies round the wrong number. A penalty does similar harm, since it pulls every slope on purpose.

</details>

The report makes one fit for each of the two questions, and keeps them apart.

| question | the fit | the rows | judged by |
|---|---|---|---|
| How well does it predict? | the model that validation chose | the training rows | its error on the test rows |
| What is each input's slope? | least squares, with every input, no curve and no penalty | all the usable rows | a 95% interval |

The second fit may use the test rows, because validation chose nothing about it. But you chose its inputs. Choose them for what they mean: if you keep only those that score well on the workbench, you repeat the mistake above.

## 6. Check the residuals

A residual is the prediction minus the target, so a positive one is a prediction that is too high. If the model has caught all the pattern that there is, the residuals should look like noise: a level band of even width, whatever you plot it against. It helps to have seen the common faults in a case where you know the cause.

Below, a line is fitted to made-up data with one thing wrong. With **curvature**, the truth is not a line. With **unequal variance** (heteroscedasticity), the noise grows as the true line rises. With **autocorrelation**, each row's noise carries over into the next, as weather does.

**Predict.** The figure opens with curvature. Which panel will show each of the other two faults? Try them. Then set the strength to 0 and press *New sample* a few times, to learn how much pattern your eye finds in data with no fault.
"""

# %% site={"New sample": 5}
explore.residual_clinic()

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

Each fault has its own shape, and its own remedy.

| you see | it means | try |
|---|---|---|
| an arch or a bowl, on the left | curvature: the predictions are wrong in a regular way | a higher order, or the log of an input |
| a wedge, on the left | unequal variance: some predictions are much surer than others | the log of the target, if it is positive |
| slow waves, on the right | autocorrelation: the rows hold less information than their number suggests | the **time** picker<site> in the notebook</site>, and an input that explains the waves |
| one point far from the rest | a typing error, or a discovery | looking up that row; if you drop it, say so |

Autocorrelation is the easiest to miss, since the left panel can look perfect.

</details>

The number under the figure measures autocorrelation. Put the residuals in order of time, subtract their mean to get $c_1, \dots, c_N$, and correlate each with the next:

$$\rho = \frac{\sum_{n=1}^{N-1} c_n\, c_{n+1}}{\sum_{n=1}^{N} c_n^2} .$$

This is the **autocorrelation** at a lag of one row. For independent noise it stays within about $\pm 2/\sqrt{N}$ of zero.

### Exercise: `neighbour_correlation` (2 points)

Compute $\rho$ as written. The rows may arrive in any order, and no two times are equal.
"""


# %%
def neighbour_correlation(residuals, times):
    """Both have shape (N,). Return ρ, one number."""
    return ...


# %%
check("neighbour_correlation", neighbour_correlation)

# %% [markdown]
r"""
Now for the real residuals. Where there is no time column, the order of the rows in the file stands in for it, since that is often the order in which they were collected. Of a large table the plots show only a sample, plus the twenty most extreme rows. Those stand apart even in healthy data, so judge them against the histogram, which counts every row.
"""

# %%
draw.residual_plots(mine, model)
show("Training residuals against the prediction and against time or row, and their histogram.")

# %%
if yours := ready(neighbour_correlation=neighbour_correlation):
    residuals = model.predict(mine.train.X) - mine.train.t
    if curves.rms(residuals) < 1e-9 * mine.train.t.std():
        print("The fit is exact. Was the target calculated from the inputs?")
    else:
        when = mine.train.order if mine.time else mine.train.place
        rho = yours.neighbour_correlation(residuals, when)
        print(f"ρ = {rho:z.2f}; chance alone gives up to about ±{2 / len(when) ** 0.5:.2f}")

# %% [markdown]
r"""
The shipped table passes: no arch, no clear wedge, no waves, no distant point. If yours does not, this is the moment to go back and change something. You have not yet looked at the test rows, so they can still judge the result.

*End of the second sitting. <notebook>When you come back, choose Run > Run All Above Selected Cell.</notebook>*

## 7. Standard errors by the jackknife

Lesson 05's formula for a standard error assumes independent noise of one size. You have just seen two ways in which that can fail. We need a method that assumes less.

A standard error says how far a coefficient would move in another sample. We have no other sample, but we can disturb the one that we have. Divide the rows into $G$ groups and refit $G$ times, leaving out one group each time. Cross-validation did this and kept the predictions. Keep the *coefficients*, and you have the **jackknife**.

The refits share most of their rows, so they differ much less than separate studies would. To find out by how much, take the one case where we know the answer: $M = 0$, where $w$ is the mean $\bar t$, with one row in each group. Leaving out row $g$ gives

$$w_{(g)} = \frac{G \bar t - t_g}{G - 1}, \qquad\text{so}\qquad w_{(g)} - \bar t = \frac{\bar t - t_g}{G - 1} .$$

The right-hand sides add up to zero, so the average $\bar w$ of the refits is $\bar t$. Square and add, and recall that the sample variance is $s^2 = \sum_g (t_g - \bar t)^2 / (G - 1)$:

$$\sum_{g=1}^{G} (w_{(g)} - \bar w)^2 = \frac{(G - 1)\, s^2}{(G - 1)^2} = \frac{s^2}{G - 1} .$$

The standard error of a mean is $s/\sqrt{G}$. To turn $s^2/(G-1)$ into its square, multiply by $(G-1)/G$:

$$\text{standard error} = \sqrt{\frac{G - 1}{G} \sum_{g=1}^{G} (w_{(g)} - \bar w)^2} .$$

A ridge or least-squares coefficient is a weighted sum of the targets, much as a mean is, and the same formula serves for it to a good approximation.

### Exercise: `jackknife_errors` (3 points)

Row $g$ of `W` holds all the coefficients from the refit without group $g$. Return the standard error of each coefficient.
"""


# %%
def jackknife_errors(W):
    """W has shape (G, number of coefficients). Return one standard error for each column."""
    return ...


# %%
check("jackknife_errors", jackknife_errors)

# %% [markdown]
r"""
Here is your function at work on the chosen model. Each dot is one refit, without one training row. (If you have set a group or a time, it is without one group or one period.) A refit far from the others shows a row with a large **influence** on that coefficient.
"""

# %%
if yours := ready(jackknife_errors=jackknife_errors):
    W = study.refits(mine, model)
    draw.jackknife(mine, W - model.w, yours.jackknife_errors(W))
    show("For each coefficient, how far each refit moved it, and a bar for its standard error.")

# %% [markdown]
r"""
The distance from a coefficient to either end of its 95% interval is the **margin**. So far it has been two standard errors. When a standard error is itself estimated from only a few groups, the "two" must grow to allow for that. The right multiplier comes from *Student's t distribution*, which has heavier tails than the Gaussian ([lesson 17](17_intervals.ipynb) builds it). For eight groups it is 2.36. Lesson 05's formula estimates the noise from all the rows, and with 160 of them needs only 1.98.

We can test the promise of 95 in 100, since the made-up data of step 6 have a true slope of 3. The next cell runs 500 studies of 160 rows for each condition. The groups here are eight unbroken periods of time, so that rows which share their noise leave together.

**Predict.** Which of the two methods will keep its promise under each fault?
"""

# %%
rng = np.random.default_rng(0)
period = np.arange(160) // 20
conditions = {
    "no fault": ("fan", 0),
    "unequal variance": ("fan", 1),
    "autocorrelation": ("drift", 1),
}

print("intervals that catch the true slope:  formula  jackknife")
for name, (fault, strength) in conditions.items():
    caught = []
    for _ in range(500):
        x, target = ailments.ailing_line(fault, strength, 160, rng)
        Phi = curves.design_matrix(x, 1)
        w = shrinkage.ridge(Phi, target, 0)
        W = np.array([shrinkage.ridge(Phi[period != g], target[period != g], 0) for g in range(8)])
        formula = 1.98 * inference.standard_errors(Phi, target, w)[1]
        jackknife = 2.36 * reporting.jackknife_errors(W)[1]
        caught.append(abs(w[1] - 3) < np.array([formula, jackknife]))
    print(f"{name:>35}", *(f"{share:9.0%}" for share in np.mean(caught, axis=0)))

# %% [markdown]
r"""
<details><summary><b>Compare with your prediction</b></summary>

With no fault, both are right. With unequal variance the formula's interval is too narrow, and with autocorrelation it misses four or five times in ten. The jackknife stays close to its promise.

</details>

The report uses the jackknife. It leaves out one row at a time, or one group, or one period. If only a few of those carry a slope, as with a rare category, it raises the multiplier further.

The jackknife still assumes that what it leaves out is unrelated to what it keeps. If your rows come in groups or follow each other in time, and you do not say so, the intervals can be far too narrow. And it repairs only the interval. If the truth is curved, one slope is still a poor description of it.

## 8. Read the report

Everything is decided, so the test rows can be used, once. The report compares the model with the baseline on those rows. It puts a margin on that comparison too, since 25 rows are a small sample.

**Predict.** Write down the test error that you expect, before you <notebook>run it</notebook><site>read on</site>.
"""

# %%
report = study.write_report(mine, model)
report

# %%
draw.residual_plots(mine, model, test=True)
show("Residuals of the training and the test rows, against the prediction and the row.")

# %% [markdown]
r"""
Your colleague will also want a few sentences from you. Write them now. Ours are folded below, and include the test error.

<details><summary><b>Compare with your prediction</b></summary>

For the shipped table, we would write:

> I fitted a linear model to 72 men and tested it on 25 others. It predicts log cancer volume with an RMS error of 0.78, against 1.17 for guessing the average, a gain of 0.39 with a 95% margin of 0.28. That is still a typical miss of a factor of two in volume. Among men of the same age and Gleason score, one more unit of log PSA goes with 0.67 more log volume (95% interval 0.54 to 0.81, from all 97 men). A higher Gleason score also goes with a larger cancer, but its interval reaches almost to 0. The data do not show that age adds anything. All these men were about to have surgery, so I would not use the model for screening.

</details>

A good summary says what was done, how well it works beside the alternative, what was found, what was not, and where it stops applying. It says "goes with", because nothing here shows a cause.

### The same slopes from statsmodels

`report.table` holds the slopes as a DataFrame. The report gets them from the library **statsmodels**, and you can call it yourself. There, the option `"HC3"` gives almost exactly the jackknife that leaves out one row at a time. In its formula, `~` means "is modelled by". This cell always uses the shipped table.
"""

# %%
import statsmodels.formula.api as smf

men = datasets.prostate()
theirs = smf.ols("lcavol ~ lpsa + age + gleason", men).fit(cov_type="HC3", use_t=True)
ours = study.write_report(study.split(men, ["lpsa", "age", "gleason"], "lcavol")).table

print(ours.round(3), end="\n\n")
low, high = theirs.conf_int()[0], theirs.conf_int()[1]
print(pd.DataFrame({"estimate": theirs.params, "low": low, "high": high}).round(3))

# %% [markdown]
r"""
The estimates are the same. The intervals differ slightly, for two reasons. HC3's variance is a little too large on average, and the report corrects that. The report also raises the multiplier where few rows carry a slope, as with `gleason`.

### Predict new rows

`report.predict` takes a DataFrame, and finds the inputs by their names. It uses the model that was tested, now fitted to all the rows. Each prediction comes with a **prediction interval**, which should catch that one row's target 95 times in 100. It includes the row's own noise, so it does not shrink to nothing as the table grows.

Here is a whole study in two lines, on another table: the yearly income and food spending, in francs, of 235 Belgian households.

**Predict.** Will the interval be equally wide for a poor household and a rich one?
"""

# %%
households = study.split(datasets.engel(), "income", "foodexp", log=["income", "foodexp"])
food = study.write_report(households)
new = pd.DataFrame({"income": [500, 2000, 6000]})
print(new.join(food.predict(new, warn=False)).round().to_string())

# %% [markdown]
r"""
Subtract `low` from `high` in each row.

<details><summary><b>Compare with your prediction</b></summary>

Rich households differ from each other by far more francs, and the intervals follow that: an even width in logs is an even *percentage* in francs.

</details>

The last row has a note: no household in the table is as rich. Out there the prediction rests on the model's shape alone, and its interval cannot be trusted either. Without `warn=False` you would also get a warning.

### Save the report

`report.save()` writes the report <notebook>beside this notebook</notebook><site>beside the notebook</site>, as one web page with its figures inside. It opens in any browser, and it is written for a reader who has not taken this course. <notebook>Remove the `#` and run the cell. Then open the file from the list on the left, and read it before you send it.</notebook><site>Read it before you send it.</site>
"""

# %% site=false
# report.save()

# %% [markdown]
r"""
### Question: `after_the_test` (1 point)

Your test error disappoints you. You try five more sets of inputs, run the report for each, and one scores clearly better. What can you say about its test error?

- **a.** It is probably too low, and only fresh rows can say by how much.
- **b.** It is fair, because no test row was ever used to fit a coefficient.
- **c.** It will be fair once you shuffle the table and split it again.
- **d.** It is meaningless, and you must go back to using the first model.
"""

# %%
after_the_test = ...

# %%
check("after_the_test", after_the_test)

# %% [markdown]
r"""
### Exercise: `ice_report` (4 points)

The last one is a whole study, on a shipped table so that it can be marked. A journalist asks how fast the September sea ice is shrinking, and whether you can forecast the years ahead.

Use `datasets.sea_ice()`<site> in the notebook</site>, with `year` as the input and `extent` as the target. `ice = study.split(table, inputs, target, time=None, group=None)` makes a study like `mine`, where `time` and `group` are columns' names if you want them. `study.write_report(ice)`, given no model, chooses and fits by the rule of step 5. Give a list of four numbers, to two decimal places:

1. the model's RMS error on the test rows;
2. that of the baseline that is hardest to beat;
3. the trend, in million km² per **decade**, with its sign;
4. the 95% margin of that trend.

Then decide what you would tell the journalist, and compare it with <notebook>`solution("ice_report")`</notebook><site>the solution</site>.
"""

# %%
ice_report = ...

# %%
check("ice_report", ice_report)

# %% [markdown]
r"""
## 9. Use your own table

<notebook>Go back to the workbench with a table that you care about: your electricity bills, your running times, last term's experiment. Press **Upload a table** and choose a CSV, TSV or xlsx file of up to 300 MB, with one row for each case and names along the top. The file goes only to the computer that is running this notebook.

1. Read the message beside the button. If the file could be read in two ways (is `1,234` a thousand or about one?), it offers a keyword, such as `decimal=","`. Type that in the **keywords** box and press Enter. Put commas between several keywords.
2. Pick the target and the inputs. The first ones shown are only guesses. Set **time**, **group** and **log of** if they apply.
3. Read the text under the figure. It says how many rows were left out, and why.
4. Click on the cell `mine = bench.result()`, and choose *Run > Run Selected Cell and All Below*.
5. Write your summary of the new report in the cell below, and save the notebook. A teacher who marks it reads both.

Running the workbench's cell again forgets an upload. The text under the figure gives a line to put in that cell, which keeps your file and your choices.</notebook><site>This step needs the notebook, so [get the course](index.html#notebooks), and bring a table that you care about: your electricity bills, your running times, last term's experiment. In the notebook, the workbench reads a CSV, TSV or xlsx file with one row for each case and names along the top. You pick the target and the inputs, and every step of this lesson is done again on your table. The file never leaves your computer.</site>

If the report says that the model cannot be told from the baseline, you have still found something out.

Check your summary against five questions. Are the inputs known when the prediction is made, and does the split suit the model's use? How does the test error compare with the baseline's? What are the slopes, and their intervals? What do the residuals and the report's cautions change? What was not found, and where does the model stop applying?
"""

# %% [markdown]
r"""
<notebook>**Your summary.** Double-click here, and write below this line.</notebook>
"""

# %% [markdown]
r"""
## What you have learned

The course began with ten noisy points and the question of what lay between them. Each step of today's report was part of the answer.

| when you | you relied on |
|---|---|
| kept rows back | a model is judged on what it has not seen ([01](01_regression_problem.ipynb)), as far ahead as it will be used ([04](04_sea_ice.ipynb)) |
| scored a fit | squared error ([02](02_error_function.ipynb)), which is what Gaussian noise asks for ([09](09_probability.ipynb), [10](10_maximum_likelihood.ipynb)) |
| found the best one | a bowl with one lowest point ([06](06_cost_surface.ipynb)), reached in one step ([03](03_closed_form.ipynb)) or many ([07](07_gradient_descent.ipynb)), with care for the digits ([14](14_arithmetic.ipynb)) |
| limited overfitting | a penalty ([08](08_regularisation.ipynb)), which is a prior belief by another name ([11](11_bayesian_fitting.ipynb)) |
| chose among models | cross-validation ([12](12_model_selection.ipynb)), and few enough coefficients for the rows that you have ([13](13_dimensionality.ipynb)) |
| read a coefficient | its units, the other inputs and its standard error ([05](05_prostate_cancer.ipynb)) |

The report coded categories, took logs, widened its intervals and named influential rows for you. How does each of those work, and when does it mislead? Lessons [16](16_categories.ipynb) to [20](20_splines.ipynb) explain them, starting with a column of words.

## Key formulas

| name | formula |
|---|---|
| relative standard error of an RMS error, for Gaussian noise | $1/\sqrt{2N}$ |
| autocorrelation at lag 1 | $\rho = \sum_n c_n c_{n+1} \big/ \sum_n c_n^2$ |
| jackknife standard error | $\sqrt{\frac{G-1}{G} \sum_g (w_{(g)} - \bar w)^2}$ |
| 95% confidence interval | estimate $\pm$ multiplier $\times$ standard error; the multiplier is about 2, or more from few groups |

**Read more.** Hastie, Tibshirani and Friedman, *The Elements of Statistical Learning*, from chapter 3 on. `help(study.split)` and `help(datasets.read_table)` list the keywords. The [glossary](reference/glossary.ipynb) has this lesson's terms.
"""

# %% [markdown] tags=["practice"]
r"""
## Practice

These problems have new numbers every time. Do them for ten minutes now, and again on another day. The line at the bottom of the card says how near you are to mastering each skill.
"""

# %% tags=["practice"]
practice(15)

# %%
progress(15)
