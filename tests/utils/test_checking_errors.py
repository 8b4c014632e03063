"""Every diagnosis of an exception has a line that triggers it."""

import pytest

from course_utils.checking.catalogue import find
from course_utils.checking.errors import KNOWN_ERRORS
from course_utils.checking.observe import observe_function
from course_utils.checking.verdict import judge
from tests.utils.test_checking import written

SKLEARN = "from sklearn.linear_model import LinearRegression as L; "
# In the order of KNOWN_ERRORS. x and w are vectors of different lengths.
LINES = [
    ("timeout", "while True: pass"),
    ("unfinished", "x * ..."),
    ("none_in_formula", "x.tolist().sort() * 2"),
    ("library_wants_table", SKLEARN + "L().fit(x, x)"),
    ("not_fitted", SKLEARN + "L().predict(x[:, None])"),
    ("library_shapes", SKLEARN + "L().fit(x[:, None], w)"),
    ("pandas_habit", "x.iloc[0]"),
    ("matrix_class", "np.outer(x, x).I"),
    ("array_for_list", "x.append(1)"),
    ("not_in_module", "np.ln(x)"),
    ("fit_for_array", "fit(np.arange(2), np.ones(2), 1) * 2.0"),
    ("shape_for_length", "1.5 / x.shape"),
    ("several_results", "1.5 / np.linalg.eigh(np.eye(2))"),
    ("caret_for_power", "x ^ 2.0"),
    ("comparison_brackets", "x > 0.5 & x < 1"),
    ("negative_power", "np.arange(2) ** -1"),
    ("integer_arrays", "a = np.arange(2); a += 0.5"),
    ("no_starting_value", "total += 1"),
    ("octave_habit", "length(x)"),
    ("undefined_name", "weights * x"),
    ("asks_for_input", "raise EOFError"),
    ("unhashable", "{x}"),
    ("overflow", "np.int64(1) // 10**30"),
    ("calls_itself", "f(x, w)"),
    ("too_large", "np.zeros((10**10, 10**10))"),
    ("list_for_array", "list(x) / 2"),
    ("no_such_attribute", "x.lenght"),
    ("not_callable", "x(0)"),
    ("not_callable", "x.size()"),
    ("not_called", "np.mean[0]"),
    ("wrong_arguments", "np.linalg.solve(x)"),
    ("shape_not_a_tuple", "np.zeros(2, 2)"),
    ("second_is_axis", "np.max(x, 0.5)"),
    ("not_an_integer", "x[0.5]"),
    ("uneven_pieces", "np.array([x, 1])"),
    ("array_in_condition", "1 if x > 0 else 0"),
    ("array_for_number", "math.sin(x)"),
    ("number_for_array", "len(x[0])"),
    ("number_for_array", "[n for n in len(x)]"),
    ("number_for_array", "x[0][0]"),
    ("not_square", "np.linalg.inv(np.outer(x, w))"),
    ("singular", "np.linalg.inv(np.zeros((2, 2)))"),
    ("vector_for_matrix", "np.linalg.inv(x)"),
    ("wrong_unpacking", "a, b = x.shape"),
    ("wrong_dimensions", "x.sum(axis=1)"),
    ("nothing_selected", "x[:0].max()"),
    ("mask_length", "x[np.r_[x, x] > 0]"),
    ("index_too_far", "x[len(x)]"),
    ("no_such_label", "{}[0]"),
    ("product_shapes", "x @ w"),
    ("vector_against_columns", "np.outer(x, w) * x"),
    ("square_sizes", "np.outer(x, x) + np.outer(w, w)"),
    ("assigned_shape", "np.zeros(len(x))[:] = w"),
    ("elementwise_shapes", "x * w"),
    ("assembled_shapes", "np.vstack([x, w])"),
    ("division_by_zero", "1 / 0"),
    ("undefined_arithmetic", "math.sqrt(-1)"),
]


def result_of(line):
    exercise = find("polynomial")
    answer = written(f"def f(x, w):\n {line}\n return x")
    return judge(exercise, observe_function(answer, exercise.inputs(), seconds=0.05))


def test_no_diagnosis_is_missed():
    assert [name for name, _ in LINES] == [name for _, name, _ in KNOWN_ERRORS]


@pytest.mark.parametrize(("case", "row"), list(zip(LINES, KNOWN_ERRORS, strict=False)))
def test_the_line_gets_that_diagnosis_and_no_talk_of_a_loop_it_lacks(case, row):
    name, line = case
    if "sklearn" in line:
        pytest.importorskip("sklearn")
    result = result_of(line)
    assert result.mistake == name, result
    assert result.text.startswith(row[2][:20])
    assert line in result.detail
    assert "while" in line or "for" in line or "loop" not in result.text


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sqrt(x)", "`np.sqrt`"),
        ("inv(x)", "`np.linalg.inv`"),
        ("fit(x, np.r_[x, x], 1)", "The fit refuses"),
        ("raise ValueError('mine')", "stopped with the error below"),
    ],
)
def test_errors_outside_the_table(line, words):
    assert words in result_of(line).text
