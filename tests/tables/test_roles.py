import pytest

from tests.tables.helpers import notes, read, refusal, values


def rows(*lines):
    return "\n".join(lines)


def counted(form, count=12):
    return "\n".join(form.format(n=n + 1, x=n * 7 % 11 + 0.5, y=n * 5 % 13 - 3.25, d=n % 2) for n in range(count))


@pytest.mark.parametrize(
    ("content", "inputs", "target", "note"),
    [
        ("Id,a,b,d\n" + counted("{n},{x},{y},{d}"), ("a", "b"), "d", "id_columns_left_out"),
        ("N°,a,d\n" + counted("{n},{x},{d}", 3), ("a",), "d", "id_columns_left_out"),
        (",target,x,y\n" + counted("{n},c{d},{x},{y}"), ("x", "y"), "target", "id_columns_left_out"),
        (counted("{n},{x},{y},{d}"), ("p1", "p2"), "d", "id_columns_left_out"),
        (rows("1,0,0,0", "2,0,1,1", "3,1,0,1", "4,1,1,1"), ("p1", "p2"), "d", "id_columns_left_out"),
        ("name,a,d\n" + counted("Student {n},{x},{d}"), ("a",), "d", "text_columns_left_out"),
        ("day,a,d\n" + counted("2024-01-{n},{x},{d}"), ("a",), "d", "date_columns_left_out"),
        ("fecha,a,d\n" + counted("4530{n},{x},{d}"), ("a",), "d", "date_columns_left_out"),
        ("x0,a,b,d\n" + counted("-1,{x},{y},{d}"), ("a", "b"), "d", "bias_columns_left_out"),
        ("a,b,d,bias\n" + counted("{x},{y},{d},1"), ("a", "b"), "d", "bias_columns_left_out"),
        (counted("1,{x},{y},{d}"), ("p1", "p2"), "d", "bias_columns_left_out"),
        ("a,b,d,notes\n1,2,0,odd\n" + counted("{x},{y},{d},"), ("a", "b"), "d", "empty_columns_left_out"),
        ("a,colour,d\n" + counted("{x},c{d},{d}"), ("a",), "d", "word_columns_left_out"),
        ("a,b,q,Seen\n" + counted("{x},{y},{d},checked"), ("a", "b"), "q", "text_columns_left_out"),
        ("a,d,,a,d\n" + counted("{x},{d},,{y},1"), ("a",), "d", "side_columns_left_out"),
        ("a,b,q,,rate,0.1\n1,2,0,,w0,5\n" + counted("{x},{y},{d},,,"), ("a", "b"), "q", "side_columns_left_out"),
        ("a,b,d\n0,0,0\n0,1,1\n" + counted("{x},{d},"), ("a", "b"), "d", "incomplete_rows_left_out"),
        (counted("84{n}302,c{d}" + ",{x}" * 5, 30), ("p1", "p2", "p3", "p4", "p5"), "d", "id_columns_left_out"),
        ("y,x1,x2\n0,0,0\n1,0,1\n1,1,0\n1,1,1", ("x1", "x2"), "y", "target_guessed"),
        ("kind,a,b\n" + counted("{d},{x},{y}"), ("a", "b"), "kind", "target_guessed"),
        ("a,kind,b\n" + counted("{x},c{d},{y}"), ("a", "b"), "kind", "target_guessed"),
        ("0,1,2\n" + counted("{x},{y},{d}"), ("0", "1"), "2", "numbers_are_header"),
    ],
    ids=lambda value: value[:14] if isinstance(value, str) else "",
)
def test_roles_are_guessed_and_noted(content, inputs, target, note):
    table = read(content)
    assert (table.input_names, table.target_names) == (inputs, (target,))
    assert note in notes(table)


@pytest.mark.parametrize(
    "content",
    [
        rows("x0,x1,d", "0,0,0", "0,1,0", "1,0,0", "1,1,1"),
        rows("p,d", "0,1", "1,0"),
        rows("x,y", "0.5,1", "1,0"),
        rows("v,s,t", "0.5,2,1", "1,3,0"),
        rows("0,1", "1,0"),
        rows("0,0,1", "0,1,0", "1,0,1", "1,1,0"),
        rows("a,b,q", "0,0,1", "0,1,0", "1,0,1", "1,1,0"),
        rows("1,2,0", "2,3,0", "3,1,1", "4,5,1"),
        rows("0,1,2", "1,0,0", "2,2,1"),
        rows("p1,p2,d", "1,0,0", "1,1,1"),
        rows("x,d", "1,1", "2,2", "3,3", "4,4", "5,5"),
        rows("x1,y1,x2,y2,d", "0,1,1,0,1", "1,0,0,1,0", "1,1,0,0,1"),
        rows("a,b,c,d,f", "0,1,1,0,1", "1,0,0,1,0", "1,1,0,0,1"),
        rows("1,0,1,1,0", "1,1,0,1,1", "1,0,0,1,1"),
        "x1,x2,d\n" + counted("{n},{y},{d}", 30),
        rows("0,0,1", "0,1,1", "1,0,1", "1,1,1"),
    ],
    ids=range(16),
)
def test_columns_that_only_resemble_ids_biases_or_one_hot_stay(content):
    assert values(read(content)) == [line.replace(",", " ") for line in content.split("\n") if not line[0].isalpha()]


def test_given_columns_are_used_as_given():
    content = "Id,one,a,d\n" + counted("{n},1,{x},{d}")
    table = read(content, target="D", inputs=[3, "one", "1"])
    assert (table.input_names, values(table)[1]) == (("a", "one", "Id"), "7.5 1 2 1")
    assert notes(read(content, inputs=["a"]))["id_columns_left_out"]["columns"] == ["Id"]
    assert refusal(content, target="e").code == "no_such_column"
    assert refusal(content, target="d", inputs=["a", 4]).code == "column_in_two_roles"


def test_only_the_columns_in_use_need_a_value():
    content = rows("a,b,d", "1,?,0", "2,3,1", ",4,0", "5,6,0", "6,7,")
    assert notes(read(content))["incomplete_rows_left_out"]["rows"] == ["2", "4", "6"]
    assert values(read(content, inputs=["a"])) == ["1 0", "2 1", "5 0"]


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        ("10 9 10 9", ("9", "10")),
        ("1 1.0 +1 -1", ("-1", "1")),
        ("b A a B", ("A", "b")),
        ("Ñu oso Árbol oso", ("Árbol", "Ñu", "oso")),
        ("M F M F", ("F", "M")),
        ("T V T V", ("T", "V")),
        ("+ - + -", ("0", "1")),
        ("0 0 0 0", ("0", "1")),
        ("-1 -1 -1 -1", ("-1", "1")),
    ],
)
def test_classes_are_ordered_and_spelled_one_way(labels, classes):
    assert read("p,d\n" + rows(*(f"{n}.5,{label}" for n, label in enumerate(labels.split())))).classes == classes


def test_a_table_needs_a_class():
    assert refusal("x1,x2,x3\n" + counted("{x},{y},{x}")).code == "no_class_column"
    assert refusal("flag,a,target\n" + counted("{d},{y},{x}")).code == "no_class_column"
    assert refusal("x,y\n" + counted("{x},{n}7")).code == "no_class_column"
    assert refusal("a,b,d\n" + counted("{x},{d},")).code == "no_complete_row"
    assert refusal(rows("p,d", "1,cat", "2,cat")).code == "only_one_class"
    assert refusal("p,d\n" + counted("{x},{n}", 101), target="d").code == "too_many_classes"


ONE_HOT = rows("a,c,b,z", "0.5,1,0,0", "1.5,0,1,0", "2.5,0,0,1", "3.5,0,1,0")


def test_one_hot_columns_are_one_target_named_by_them():
    assert values(read(ONE_HOT)) == ["0.5 c", "1.5 b", "2.5 z", "3.5 b"]
    assert values(read(ONE_HOT.split("\n", 1)[1])) == ["0.5 d1", "1.5 d2", "2.5 d3", "3.5 d2"]
    assert values(read(ONE_HOT, target=[2, 3, 4], one_hot=True)) == values(read(ONE_HOT))
    assert refusal(ONE_HOT, target=[2, 3], one_hot=True).params["row"] == 4


def test_a_list_of_targets_is_one_neuron_each():
    table = read(ONE_HOT, target=["c", "b", "z"])
    assert (table.target_names, values(table)[0]) == (("c", "b", "z"), "0.5 1 0 0")
    gates = read(rows("a,b,AND,OR", "-1,-1,-1,-1", "-1,1,-1,1", "1,-1,-1,1", "1,1,1,1"))
    assert (gates.target_names, gates.classes) == (("AND", "OR"), ("-1", "1"))
    assert refusal(ONE_HOT, target=["a", "b"]).code == "output_not_binary"


def test_one_class_can_stand_against_the_rest():
    assert values(read(ONE_HOT, positive="B")) == ["0.5 ≠ b", "1.5 b", "2.5 ≠ b", "3.5 b"]
    assert read(rows("p,d", "1,0", "2,1"), positive="0.0").classes == ("1", "0")
    assert refusal(ONE_HOT, positive="q").code == "no_such_class"


WORDS = rows("Id,age,eye,wet,d", "1,young,near,no,a", "2,old,far,si,b", "3,middle,far,no,a", "4,old,near,no,b")


def test_inputs_of_words_are_refused_until_they_are_encoded():
    assert refusal(WORDS).params["columns"] == ["age", "eye"]
    table = read(WORDS, encode=True)
    assert table.input_names == ("age=middle", "age=old", "age=young", "eye=near", "wet")
    assert values(table)[:2] == ["0 0 1 1 0 a", "0 1 0 0 1 b"]


@pytest.mark.parametrize(
    ("rescale", "expected", "formula"),
    [
        ("unit", ["0", "0.13", "1"], "(x − 100) / 800"),
        ("symmetric", ["-1", "-0.75", "1"], "(x − 500) / 400"),
        ("standard", ["-0.84", "-0.56", "1.4"], "(x − 400) / 356"),
    ],
)
def test_rescaling_gives_short_decimals_and_their_formula(rescale, expected, formula):
    table = read(rows("a,d", "100,0", "200,0", "900,1"), rescale=rescale)
    assert [row.split()[0] for row in values(table)] == expected
    assert notes(table)["input_rescaled"]["formula"] == formula


def test_patterns_written_as_columns_can_be_asked_for_or_declined():
    assert values(read(rows("0 0 1 1", "0 1 0 1", "0 1 1 1"), transpose=True)) == ["0 0 0", "0 1 1", "1 0 1", "1 1 1"]
    slides = rows("p1 0 0 1 1", "p2 0 1 0 1", "d 0 1 1 0")
    assert (len(read(slides)), len(read(slides, transpose=False))) == (4, 3)
    assert len(read(rows("a,0,0,0", "b,0,1,1", "c,1,0,1", "d,1,1,1"))) == 4


def test_the_header_can_be_stated():
    assert read(rows("5,7,9", "0,0,0", "1,1,1"), header=True).input_names == ("5", "7")
    assert len(read(rows("Lab,one", "0,0,0", "1,1,1"), header=False)) == 2
    assert read(rows("a,a,", "0,0,0", "1,1,1")).input_names == ("a", "a (2)")
