"""Names the mistake behind an exception, or behind code that ignores its inputs."""

import re

import numpy as np

from course_utils.checking.exercise import Function
from course_utils.checking.observe import STOPPED, Evidence, Trial
from course_utils.checking.result import Diagnosis

UNEVEN = Diagnosis(
    "uneven_pieces",
    "The pieces that you collect have different lengths, so they do not make one array. Print the "
    "length of each: does a slice run off the end, or is a number mixed in with arrays? To "
    "join them end to end, use `np.concatenate`.",
)

# (pattern, name, why). The first that matches is used. The pattern is sought in the error followed by
# the learner's line. The first sentence says only what the error proves.
KNOWN_ERRORS = [
    (STOPPED, "timeout",
     "Your function had not finished after several seconds, so it was stopped. Does anything inside "
     "the loop bring its end nearer, on every pass?"),
    (r"ellipsis(?! \()", "unfinished",  # NumPy also lists an ellipsis among the valid indices
     "Something here is still `...`, in this function or in an earlier one that it calls. Finish "
     "that first, and run its cell again."),
    (r"NoneType", "none_in_formula",
     "A value on this line is `None`. That comes from a function with no `return`, or from a "
     "method such as `append` or `sort`, which changes its object and returns nothing."),
    (r"Expected (2D array|a 2-dim)", "library_wants_table",
     "scikit-learn wants its inputs as a table of shape `(N, 1)`, even for one input, and you give "
     "it a plain vector. Stand it up with `.reshape(-1, 1)`."),
    (r"NotFitted|no attribute '(coef|intercept)_'", "not_fitted",
     "The scikit-learn model is used before its `fit` has been called."),
    (r"features, but|inconsistent numbers of samples|n_samples_fit", "library_shapes",
     "scikit-learn is given tables that do not match. It wants a row per point, a target per row, "
     "the same columns in `predict` as in `fit`, and no more neighbours than rows."),
    (r"ndarray' object has no attribute '(values|i?loc|to_numpy|apply|columns|abs|median|corr|cov"
     r"|shift|diff|unique|nunique|sort_values|idxm..|drop|div|sub|mul|pow|iterrows|rank)'"
     r"|unexpected keyword argument '(skipna|ascending)'", "pandas_habit",
     "That belongs to pandas, and this is a NumPy array. Index it with square brackets, and use "
     "functions such as `np.abs` and `np.sort`."),
    (r"ndarray' object has no attribute '(I|A1?|H)'", "matrix_class",
     "That belongs to `np.matrix`, and this is a plain array. `np.linalg` has `inv` and `solve`."),
    (r"ndarray' object has no attribute '(append|index|insert|extend|count|pop|remove)'",
     "array_for_list", "That is a method of lists, and this is a NumPy array, whose size is fixed. "
     "Collect in a list, and make the array at the end."),
    (r"module '[\w.]+' has no attribute|was removed in", "not_in_module",
     "The library has nothing of that name, though an old version may have had. Check the spelling, "
     "and whether it lives in `np.linalg`, in `math`, or in Python itself."),
    (r"(Polynomial|Linear)Fit'", "fit_for_array",
     "A fit is used here in a way that it does not allow. Its coefficients are in `.w`, and "
     "`.predict(...)` gives predictions."),
    (r"'tuple'(.|\n)*\.shape\b(?!\[)", "shape_for_length",
     "`.shape` is a tuple, with a length for each axis, and you use it as one number. Pick one, as "
     "in `.shape[0]`."),
    (r"(Eigh?|SVD|QR|Slogdet)Result|'tuple'(?! object cannot)|inhomogeneous(.|\n)*lstsq\(.*\)(?!\[)",
     "several_results",
     "Several things in a tuple are used here as one. If a function returned them, unpack them, as "
     "in `a, b = ...`."),
    (r"bitwise_xor|for \^", "caret_for_power",
     "In Python `^` is a bitwise operation on whole numbers. A power is written `**`."),
    (r"bitwise_(and|or)|for [&|]", "comparison_brackets",
     "`&` and `|` are done before `<` and `>`, so each comparison needs its own brackets."),
    (r"to negative integer powers", "negative_power",
     "An exponent on this line is negative, which NumPy refuses for integers. Should it ever be "
     "below 0? If so, work in floats."),
    (r"Cannot cast ufunc.*to dtype\('int", "integer_arrays",
     "The array here holds integers, so it cannot take a fractional result. An array made with "
     "`zeros_like` or `copy` has the type of the original; ask for `dtype=float`."),
    (r"UnboundLocalError", "no_starting_value",
     "A variable is used before your function has given it a value. A running total needs a start "
     "before the loop."),
    (r"name '(length|numel|end|true|false|repmat)' is not", "octave_habit",
     "That name belongs to Octave or MATLAB. Python has `len(a)`, `a.shape`, `a[-1]` and `True`."),
    (r"NameError|ModuleNotFoundError|ImportError", "undefined_name",
     "Python does not know this name. Check its spelling, and that the cell which defines or "
     "imports it has been run."),
    (r"EOFError|StdinNotImplemented", "asks_for_input",
     "The function waits for someone to type. All that it needs comes through its arguments."),
    (r"unhashable", "unhashable",
     "A set or a dictionary key cannot be a list or an array. Make each one a tuple first."),
    (r"OverflowError: Python int", "overflow",
     "A whole number here is too large for a NumPy integer, which holds about 19 digits, and only 9 "
     "in a browser. Python's own integers have no limit."),
    (r"RecursionError", "calls_itself", "The function calls itself without end."),
    (r"MemoryError|array is too big|invalid dims|[Mm]aximum (allowed|supported)", "too_large",
     "This line asks for something far too large for memory. Print the sizes that it uses."),
    (r"'list' object has no|'list'(?! object)|multiply sequence|list indices.*(tuple|list)"
     r"|concatenate list", "list_for_array",
     "This line asks of a Python list or tuple what it cannot do. If it should be an array, make it "
     "one with `np.array` before this step."),
    (r"AttributeError", "no_such_attribute",
     "This object has nothing of that name. Check the spelling, and whether it is the kind of "
     "object that you think: the check passes NumPy arrays and plain numbers."),
    (r"ndarray' object is not callable", "not_callable",
     "An array is followed by round brackets, which call a function. Indexing takes square "
     "brackets, a product needs its `*`, and a variable hides a function that has the same name."),
    (r"object is not callable", "not_callable",
     "Round brackets call a function, and this is not one. A product needs its `*`, `.shape` and "
     "`.size` take no brackets, and a variable hides a function that has the same name."),
    (r"(function|method|Dispatcher|ufunc)'", "not_called",
     "A function is used here as if it were a value. Call it, with round brackets."),
    (r"positional argument|keyword argument|required argument|for argument|takes .* argument",
     "wrong_arguments",
     "A function on this line is called with arguments that it does not take, or without one "
     "that it needs. Compare the call with its definition."),
    (r"Cannot interpret .* as a data type", "shape_not_a_tuple",
     "A shape is one argument, in brackets of its own: `np.zeros((3, 2))`."),
    (r"(as an integer|scalar index|for axis|AxisError)(.|\n)*\b(concatenate|stack|max|min)\([^(\[]*,"
     r"(?! *axis)", "second_is_axis",
     "NumPy cannot use the axis given here. The second argument is the axis: arrays to join go in one "
     "list, and `np.maximum` compares two entry by entry."),
    (r"cannot be interpreted as an integer|scalar index|only integers|indices must be|used as ind",
     "not_an_integer",
     "A size or an index must be a whole number, and here it is a float, an array or a shape. "
     "`len(a)` counts the entries of `a`. In a loop, `for v in a` gives the entries themselves, not "
     "their positions."),
    (r"inhomogeneous", *UNEVEN),
    (r"truth value of an? (array|Series)", "array_in_condition",
     "`if`, `and`, `or`, `max` and `a < b < c` need one true or false, and here there is one per "
     "entry. For arrays use `np.where`, `np.maximum`, or `(a < b) & (b < c)`."),
    (r"converted to Python scalars|element with a sequence", "array_for_number",
     "This line needs one number and was given a whole array. Functions from `math`, and `float`, "
     "take one number at a time; those from `np` work on every entry."),
    (r"has no len|unsized", "number_for_array", "`len` is asked of something that is one number."),
    (r"not iterable(.|\n)*\bfor\b", "number_for_array",
     "`for` is given one number, where it needs several. To count up to `n`, use `range(n)`."),
    (r"not iterable|non-iterable|not subscriptable|index to scalar|0-d|item assignment",
     "number_for_array",
     "This line takes apart or indexes something that is one thing only. Check what that variable "
     "holds, and the order of any arguments."),
    (r"must be square|[Ii]ncompatible dimensions|solve1?: Input", "not_square",
     "Only a square matrix can be solved with, inverted or raised to a power, and its size must "
     "match any right-hand side. Print the `.shape` of what you pass."),
    (r"Singular matrix", "singular",
     "This matrix has no inverse. That happens when a column is repeated or left at zero, or the "
     "product that built it is in the wrong order."),
    (r"dimensional array given", "vector_for_matrix",
     "A function of `np.linalg` is given a vector or a number where it wants a matrix. In "
     "`solve(A, b)` the matrix comes first."),
    (r"values to unpack", "wrong_unpacking",
     "The number of names on the left differs from the number of values on the right."),
    (r"AxisError|too many indices|tuple index out|enough dimensions", "wrong_dimensions",
     "This line expects a different number of axes than it gets. Shape `(N,)` has one axis and "
     "`(N, 1)` has two; one number has none."),
    (r"with size 0|zero-size|empty sequence|is empty", "nothing_selected",
     "An array on this line is empty. Look at the condition or the slice that selects its entries."),
    (r"boolean index did not", "mask_length",
     "The mask of true and false is not as long as the array that it selects from."),
    (r"IndexError", "index_too_far",
     "An index does not fit this array: one of length `n` has indices 0 to `n - 1`. Check where the "
     "index comes from, and which array it is for."),
    (r"KeyError", "no_such_label",
     "There is no such key or label. A pandas object is indexed by label, and `.iloc` by position."),
    (r"matmul|not aligned|mismatch in its core", "product_shapes",
     "In a matrix product the last axis on the left must be as long as the first on the right, and "
     "here they differ. Write the shapes under your formula, and compare them with those below."),
    (r"together with shapes (\((\d+),\d+\) \(\2,\)|\((\d+),\) \(\3,\d+\)).*\n.*[-+*/]",
     "vector_against_columns",
     "NumPy lines a vector up with the columns of a table, and this one is as long as a column. To give "
     "each row its own number, stand the vector up with `[:, np.newaxis]` or `keepdims=True`. If you "
     "meant a matrix product, that is `@`."),
    (r"together with shapes \((\d+),\1\) \((\d+),\2\)", "square_sizes",
     "These two square matrices differ in size. Which should have a row per point, and which a row "
     "per coefficient? Check any `np.eye`, and the order of any product."),
    (r"broadcast input array|could not be broadcast to index", "assigned_shape",
     "What you store does not have the shape of the place that you store it in."),
    (r"broadcast", "elementwise_shapes",
     "Two arrays are combined entry by entry here, and their shapes do not line up. Print each "
     "`.shape`, and look for a wrong axis or size, or a `*` where the formula has a matrix product."),
    (r"^.*(concatenat|same number of dimensions|reshape|same shape)", "assembled_shapes",
     "The pieces do not fit the array that you are building from them. Print each `.shape`."),
    (r"ZeroDivisionError", "division_by_zero", "On this input, the line divides by zero."),
    (r"math domain|expected a (positive|nonnegative)", "undefined_arithmetic",
     "A function of `math` is given a number outside its range, as in `log(0)`. A long "
     "product of small numbers is one way to get a zero: it underflows."),
]  # fmt: skip

SIZE_ERROR = r"IndexError|broadcast|matmul|aligned|reshape|unpack|concatenat|ncompatible dim|length"

FIXED_SIZE = Diagnosis(
    "fixed_size",
    "Does your code assume one particular size? The check tries several, so every size has to come "
    "from the arguments.",
)


def known_error(trial: Trial) -> Diagnosis | None:
    """What the error and its line show by themselves."""
    error, line = trial.error, "".join(trial.where.splitlines()[1:2])
    unknown = re.match(r"NameError: name '(\w+)'", error)
    for home, module in [("np", np), ("np.linalg", np.linalg)]:
        if unknown and len(unknown[1]) > 1 and unknown[1] in dir(module):
            why = f"Python does not know `{unknown[1]}`. NumPy's is called `{home}.{unknown[1]}`."
            return Diagnosis("undefined_name", why)
    for pattern, name, why in KNOWN_ERRORS:
        found = re.search(pattern, f"{error}\n{line}")
        if found and found.start() < len(error):
            return Diagnosis(name, why.replace("this name", f"`{unknown[1]}`") if unknown else why)
    return None


def explain_error(exercise: Function, evidence: Evidence, trial: Trial) -> Diagnosis:
    error, line = trial.error, "".join(trial.where.splitlines()[1:2])
    if not trial.where and "argument" in error:
        call = f"{exercise.name}({', '.join(exercise.parameters)})"
        return Diagnosis("signature", f"The check calls `{call}`. Keep those parameters, in order.")
    if not evidence.steady and (ignored := ignores_input(exercise, evidence)):
        return ignored
    known = known_error(trial)
    if known and error.startswith("NameError"):
        return known
    refused = error.startswith("ValueError") and any(".fitting." in f for f in evidence.called)
    refused = refused and "fit" in line
    if refused or re.search(SIZE_ERROR, error) and "size 0" not in error:
        if evidence.outside:
            return reads_notebook(evidence)
        lengths = {int(n) for n in re.findall(r"\d{1,9}", error)}
        written_in = {n for n in evidence.literals if n > 2} & lengths
        sometimes = not all(each.error for each in evidence.trials)
        index = re.search(r"index (\d{1,9}) is out", error)
        literal_index = index and f"[{index[1]}]" in line.replace(":, ", "")
        counted = index and max(evidence.literals, default=0) > max(2, int(index[1]))
        if written_in or sometimes and (literal_index or counted or "unpack" in error):
            return FIXED_SIZE
    if known:
        return known
    if refused:
        why = "The fit refuses what it was given, for the reason below. It takes the inputs first, "
        why += "one row per point and no ones column, then the targets."
        return Diagnosis("bad_fit_call", why)
    return Diagnosis(None, "Your function stopped with the error below.")


def reads_notebook(evidence: Evidence) -> Diagnosis:
    names = ", ".join(f"`{name}`" for name in evidence.outside)
    return Diagnosis(
        "notebook_variable",
        f"Your function reads {names} from the notebook. That stays the same when the function is "
        "given other data, so work only from its arguments.",
    )


def ignores_input(exercise: Function, evidence: Evidence) -> Diagnosis | None:
    """For a wrong answer that nothing else explains: does the code look past its arguments?"""
    unused = [name for i, name in enumerate(exercise.parameters) if i in evidence.unused]
    if {"random", "default_rng", "rng", "shuffle", "train_test_split"} & set(evidence.names):
        why = "Your function draws random numbers of its own, so its result is not fixed by its "
        return Diagnosis("own_randomness", why + "arguments. Anything random is passed in.")
    if evidence.outside:
        return reads_notebook(evidence)
    if not evidence.steady:
        why = (
            "Your function gives another result when it is called again on the same input. Does it "
        )
        why += "use a value left from before, as with a list for a default argument, or `np.empty`?"
        return Diagnosis("keeps_state", why)
    if unused:
        why = f"Your function never uses `{'` or `'.join(unused)}`, and the right answer depends on it."
        return Diagnosis("unused_argument", why)
    return None
