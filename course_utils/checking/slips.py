"""Slips that anyone makes, each as the edit that undoes it. `repairs.py` tries them.

A row is (name, why, edits), and an edit is "pattern -> replacement". In a pattern A, B, C and F stand
for anything, E for a variable, call or operation, K for a whole number, D for a decimal, U for a
variable of the function and G for one of the notebook. `*R` is the rest of the arguments, and `;`
ends a statement. In a replacement V is each variable in turn, and P each parameter. In `why`, {old}
is the learner's text, {new} its replacement, and {A} what that letter stood for.
"""

from itertools import permutations, product

Slips = list[tuple[str, str, list[str]]]


def renamed(pairs: str) -> list[str]:
    """Edits from one function or method to another, for pairs such as "sum>mean"."""
    return ["A.{} -> A.{}".format(*pair.split(">")) for pair in pairs.split()]


def given(names: str, *options: str) -> list[str]:
    """Edits that give each of some functions or methods one more argument."""
    return [f"A.{f}(*R) -> A.{f}(*R, {option})" for f in names.split() for option in options]


OPERATORS = list(product(["+", "-", "*", "/", "@", "**"], repeat=2))
REDUCTIONS = "sum mean std var min max argmin argmax argsort norm unique delete"

# fmt: off
# Each of these has only one mend, so what is still wrong afterwards is the learner's second fault.
CERTAIN = {"floor_division", "caret_for_power", "power_before_division", "log_base", "shared_rows",
           "result_thrown_away", "highest_power_first", "several_results", "compared_not_set"}

CARET = "caret_for_power", "In Python `^` is not a power. That is written `**`."

TYPICAL: Slips = [
    ("floor_division", "`//` drops the remainder, so 3 // 2 is 1. Ordinary division is `/`.",
     ["A // B -> A / B"]),
    ("power_before_division", "A power is taken before a division, so `a**1/2` is half of `a`. For "
     "a root, write `a**0.5`.", ["A ** 1 / 2 -> A ** 0.5", "A ** -1 / 2 -> A ** -0.5"]),
    ("log_base", "The natural logarithm is wanted, which is `np.log`.", renamed("log10>log log2>log")),
    ("result_thrown_away", "This makes a new value and throws it away; `{U}` is unchanged. Keep the "
     "result, with `{U} = ...`.", [f"{call}; -> U = {call}" for call in
     ["U.T", "U + A", "U - A", "U * A", "U / A", "np.append(U, *R)", "np.sort(U, *R)", "sorted(U)",
      "np.ravel(U)", "np.reshape(U, *R)", "np.insert(U, *R)", "np.abs(U)",
      *(f"U.{method}(*R)" for method in ["ravel", "flatten", "reshape", "squeeze", "astype",
     "transpose"])]]),
    ("shared_rows", "`[row] * n` holds one list n times over, so writing to one row writes to all.",
     ["[A] * B -> [list(A) for _ in range(B)]"]),
    ("highest_power_first", "`np.polyfit` and `np.polyval` put the highest power first. In this course "
     "`w[0]` is the constant.", ["np.polyfit(*R) -> np.polyfit(*R)[::-1]",
     "np.polyval(A, B) -> np.polyval(A[::-1], B)"]),
    ("several_results", "This returns several things at once, and only the first is wanted: add `[0]`.",
     [f"A.{f}(*R) -> A.{f}(*R)[0]" for f in ("lstsq", "eig", "eigh", "where", "nonzero")]),
    ("array_for_number", "Functions from `math` take one number. NumPy's work on every entry.",
     [f"math.{f} -> np.{f}" for f in ("sin", "exp", "log", "sqrt", "floor")]),
    ("full_matrices", "This makes U and Vt square, with more directions than there are singular values. "
     "Pass `full_matrices=False`.", given("svd", "full_matrices=False")),
    ("length_of_mask", "`len` counts every entry, true or false. `np.sum` counts the true ones.",
     [f"len(A {p} B) -> np.sum(A {p} B)" for p in ("<", "<=", ">", ">=", "&")]
     + ["len(U) -> np.sum(U, where=U)"]),  # which raises unless U is a mask
    ("compared_not_set", "`==` compares, and changes nothing. `=` sets a value.", ["A == B; -> A = B"]),
    ("library_intercept", "scikit-learn fits an intercept of its own unless `fit_intercept=False`, "
     "and keeps it in `intercept_`, not in `coef_`. A column of ones then gets the coefficient 0.",
     [f"{f}(*R) -> {f}(*R, fit_intercept=False)" for f in ("LinearRegression", "Ridge")]
     + [f"A.coef_ -> np.r_[A.intercept_, A.coef_{rest}]" for rest in ("", "[1:]")]),
    ("other_ddof", "This divides by the wrong count. NumPy's `std` and `var` divide by N, and pandas "
     "and `np.cov` by N − 1, unless `ddof` says otherwise.", given("std var cov", "ddof=1", "ddof=0")),
    ("rows_as_variables", "NumPy takes each row for a variable, unless `rowvar=False`.",
     given("cov corrcoef", "rowvar=False")),
    ("max_for_maximum", "`np.max` and `np.min` give one number, and take an axis second. To compare "
     "entry by entry, use `np.maximum` or `np.minimum`.",
     [f"{at}{f}(A, B) -> np.{f}imum(A, B)" for f in ("max", "min") for at in ("np.", "")]),
    ("no_times_sign", "A product needs its `*`.", ["U(A) -> U * A", "K(A) -> K * A", "D(A) -> D * A"]),
    ("integer_arrays", "This array has the type of `{A}`. If that holds integers, any fraction stored "
     "in it is cut off. Ask for `dtype=float`.",
     [f"np.{f}(A) -> np.{f}(A, dtype=float)" for f in ("zeros_like", "ones_like", "empty_like")]),
    ("added_to_every_entry", "This number is added to every entry of the matrix, and is wanted on "
     "the diagonal alone: multiply it by `np.eye`.",
     ["U + B -> U * np.eye(len(B), B.shape[1]) + B", "B + U -> B + U * np.eye(len(B), B.shape[1])"]),
    ("one_entry", "This takes one entry of the matrix, where its whole diagonal is wanted.",
     ["A[0, 0] -> np.diag(A)"]),
    ("brackets", "Brackets are missing or misplaced, so the operations are done in the wrong order.",
     [edit for p, q in OPERATORS if not (p == q and p in ("+", "*", "@", "**"))
      for edit in (f"(A {p} B) {q} C -> A {p} (B {q} C)", f"A {p} (B {q} C) -> (A {p} B) {q} C")]),
]

OTHERS: Slips = [
    ("notebook_variable", "`{old}` belongs to the notebook, and stays the same when the function is "
     "given other data. Work from the argument `{P}`.",
     ["G -> P", "G -> len(P)", "G -> P.shape[-1]", "G -> len(P) - 1"]),
    ("fixed_size", "The number {K} is written in, where one that depends on `{P}` is wanted.",
     ["K -> P", "K -> len(P)", "K -> P.shape[-1]"]),
    ("rough_pi", "π is wanted here, to all its digits: use `np.pi`.", ["D -> np.pi", "D -> 2 * np.pi"]),
    ("aligned_by_label", "pandas pairs two Series by their labels, not by position. Take the plain "
     "arrays first, with `.to_numpy()`.", [f"A {p} B -> A.to_numpy() {p} B.to_numpy()" for p in "*-+"]),
    ("counted_from_one", "This index is one too high. Python counts from 0.", ["A[B] -> A[B - 1]"]),
    ("fixed_index", "This always takes entry {K}, where the one at `{V}` is wanted.", ["A[K] -> A[V]"]),
    ("row_for_column", "This takes a row where a column is wanted, or the reverse. Row i is `a[i]`, and "
     "column j is `a[:, j]`.", ["A[B] -> A[:, B]", "A[B, :] -> A[:, B]", "A[:, B] -> A[B]"]),
    ("one_short", "This stops one short. `range(n)` ends at `n - 1`.",
     [f"{f}({a}B) -> {f}({a}B + 1)" for f in ("range", "np.arange") for a in ("", "A, ")]),
    ("one_too_many", "This goes one too far. Counting from 0, the last of n is at `n - 1`.",
     [f"{f}({a}B) -> {f}({a}B - 1)" for f in ("range", "np.arange") for a in ("", "A, ")]),
    ("count_off_by_one", "This is out by one.", ["A + 1 -> A", "A - 1 -> A"]),
    ("wrong_start", "This range starts in the wrong place.",
     ["range(A, B) -> range(B)", "range(A, B) -> range(A - 1, B)", "range(A, B) -> range(A - 1, B - 1)",
      "range(A, B) -> range(A + 1, B)", "range(B) -> range(1, B)", "range(B) -> range(1, B + 1)"]),
    ("boundary", "The case in which the two sides are equal goes the wrong way.",
     [f"A {p} B -> A {q} B" for pair in (["<", "<="], [">", ">="]) for p, q in permutations(pair)]),
    ("comparison_reversed", "The comparison is the wrong way round.",
     [*(f"A {p} B -> B {p} A" for p in ("<", "<=", ">", ">=")), "A == B -> A != B", "A != B -> A == B"]),
    ("star_for_matmul", "`*` multiplies entry by entry. A matrix product is `@`.", ["A * B -> A @ B",
     "A * B * C -> A @ B @ C"]),
    ("elementwise_inverse", "This works entry by entry, and does not undo a matrix product.",
     ["A ** -1 -> np.linalg.inv(A)", "1 / A -> np.linalg.inv(A)", "A / B -> np.linalg.solve(B, A)"]),
    ("wrong_sign", "The sign is the wrong way round.",
     ["A + B -> A - B", "A - B -> A + B", "A - B -> B - A", "-A -> A", "A += B -> A -= B",
     "A -= B -> A += B"]),
    ("wrong_axis", "This runs along the wrong axis, or over all of them. `axis=0` gives one result "
     "for each column, and `axis=1` one for each row.",
     ["axis=K -> axis=1 - K", *given(REDUCTIONS, "axis=0", "axis=-1")]),
    ("vector_against_columns", "This gives a plain vector, which NumPy lines up with the columns. "
     "`keepdims=True` keeps one number in each row.", given("sum mean norm", "keepdims=True")),
    ("sum_for_mean", "This adds up, where the mean is wanted.",
     [*renamed("sum>mean"), "sum(A) -> np.mean(A)"]),
    ("mean_for_sum", "This takes the mean, where the sum is wanted.", renamed("mean>sum")),
    ("wrong_function", "`{old}` is the wrong function here, where `{new}` is wanted.",
     [*renamed("max>min min>max argmax>argmin argmin>argmax min>argmin argmin>min maximum>minimum "
               "minimum>maximum std>var var>std sort>argsort argsort>sort zeros>ones ones>zeros "
               "ones>eye std>sqrt max>sum round>floor ceil>floor any>all all>any median>mean "
               "cos>sin exp>log sqrt>square "
               "square>sqrt perm>comb hstack>column_stack vstack>column_stack cumsum>sum prod>sum"),
      "max -> min", "min -> max", "round -> int"]),
    ("wrong_count", "This counts the wrong thing: check whether rows or columns are wanted, and of what.",
     ["len(A) -> A.shape[-1]", "len(A) -> len(P)", "A.size -> len(A)", "A.shape[K] -> A.shape[1 - K]"]),
    ("transposed", "A transpose is misplaced, or the product is in the wrong order.",
     ["A.T -> A", "A @ B -> A.T @ B", "A @ B -> A @ B.T", "A @ B -> B @ A", "A.T @ B -> A @ B.T",
      "A @ B.T -> A.T @ B", "A.T @ B @ C -> A @ B @ C.T", "np.dot(A, B) -> A.T @ B",
     "np.dot(A, B) -> A @ B.T", "A.dot(B) -> A.T @ B"]),
    ("broadcast", "This makes a column `(N, 1)`. Combined with a vector `(N,)` it broadcasts to N × N.",
     ["A.reshape(*R) -> A.ravel()", "A[:, None] -> A", "A[:, np.newaxis] -> A",
     "[[A], [B]] -> [A, B]", "np.zeros((A, 1)) -> np.zeros(A)"]),
    ("arguments_swapped", "`{A}` and `{B}` are in each other's places.",
     ["F(A, B, *R) -> F(B, A, *R)", "F(C, A, B, *R) -> F(C, B, A, *R)", "F[A, B] -> F[B, A]",
      "(A, B) -> (B, A)", "[A, B] -> [B, A]"]),
    ("wrong_operation", "Is this the operation that you mean?",
     ["A * B -> A / B", "A / B -> A * B", "A / B -> B / A", "A * K -> np.float_power(A, K)",
     "A * U -> np.float_power(A, U)",
      "A ** B -> A * B", "A + B -> A * B", "A * B -> A + B", "A += B -> A *= B"]),
    ("overwritten", "`=` overwrites what is there, and `+=` adds to it. The other is wanted here.",
     ["A = B -> A += B", "A += B -> A = B"]),
    ("extra_step", "The results are right with `{E}` alone, without `{F}`.", ["F(E, *R) -> E"]),
    ("extra_step", "The results are right with `{A}` alone here.",
     [*(f"A {p} B -> A" for p in ("+", "-", "*", "/", "**")), "B + A -> A", "B * A -> A", "A[B] -> A",
      *(f"A.{f}(*R) -> A" for f in ("round", "astype", "mean", "sum"))]),
    ("brackets", "A closing bracket is misplaced, so `{F}` is applied to too much or too little.",
     [edit for p in ("+", "-", "*", "/", "**") for edit in
      (f"F(A {p} B) -> F(A) {p} B", f"F(A) {p} B -> F(A {p} B)", f"F(A {p} B) -> A {p} F(B)",
       f"C * F(A) {p} B -> C * F(A {p} B)")]),
    ("absolute_values", "This takes the size, where the square is wanted.", ["abs(A) -> A ** 2",
     "np.abs(A) -> A ** 2"]),
    ("wrong_variable", "Is this the variable that you mean? `{V}` in its place gives the right "
     "results.", ["U -> V"]),
    ("wrong_number", "Is {K} the number that you mean?", ["K -> K + 1", "K -> K - 1", "K -> -K"]),
]

# Something left out. These fit so many places that they need the most evidence.
OMISSIONS: Slips = [
    ("wrong_sign", "This needs the opposite sign.", ["E -> -E"]),
    ("no_absolute_value", "This can be negative, and its size is wanted.", ["E -> abs(E)"]),
    ("count_off_by_one", "This is one more or one less than is needed here.", ["E -> E + 1", "E -> E - 1"]),
    ("missing_factor", "The term that holds this is out by a factor of 2.", ["E -> E * 2", "E -> E / 2"]),
    ("missing_factor", "The term that holds this is out by a factor that depends on `{P}`.",
     ["E -> E * P", "E -> E / P", "E -> E * len(P)", "E -> E / len(P)"]),
    ("not_centred", "Its mean has not been subtracted.", ["E -> E - E.mean(axis=0)"]),
    ("not_inverted", "The inverse of this matrix is wanted.", ["E -> np.linalg.inv(E)"]),
    ("needs_an_axis", "This needs a second axis: stand it up with `[:, np.newaxis]`.",
     ["E -> E[:, None]"]),
]
# fmt: on
