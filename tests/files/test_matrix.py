import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.matrix import read_matrix
from bot.files.upload import BadFile, decode
from rules.two_d10 import Matrix, MatrixRow


@pytest.mark.parametrize(
    "text",
    [
        "Level,Melee,Magic\n1,14,15\n2,13,14\n",
        "\ufeffLevel;Melee;Magic\r\n1;14;15\r\n2;13;14\r\n",
        "Our matrix,,\nversion,2,\n,,\nLevel,Melee,Magic\n,,\n1,14,15\n2,13,14\n,,",
        "Level,Melee,Magic\n,2d10,2d10\n1,14,15\n2,13,14",
        "Level,Melee,Magic\n(level),(sum),(sum)\n1,14,15\n2,13,14",
        "Level,Attack,\n,Melee,Magic\n1,14,15\n2,13,14",
        "Melee,Level,Magic,Notes\n14,1,15,novice\n13,2,14,",
        "\tMelee\tMagic\nLevel 1\t14.0\t15\n2nd\t13\t14",
        ',"Level","Melee","Magic",\n,"1.0","14","15",\n,2, 13 ,14,',
    ],
)
def test_however_it_was_saved(text):
    assert read_matrix(decode(text.encode())) == Matrix(
        ("Melee", "Magic"), (MatrixRow(1, 1, (14, 15)), MatrixRow(2, 2, (13, 14)))
    )


def test_bands_of_levels_and_impossible_actions():
    assert read_matrix("Level,Magic\n1-3,-\n4+,15").rows == (
        MatrixRow(1, 3, (None,)),
        MatrixRow(4, 9999, (15,)),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Level,Melee\n1,x\n2,13", "Line 2: Level 1, column “Melee”: I could not read “x”"),
        ("Level,Melee\n1,14\n2,13.5", "Line 3: Level 2, column “Melee”: “13.5” is not a whole"),
        ("Level,Melee\n1,1-8", "Line 2: Level 1, column “Melee”"),
        ("Level,Melee,Magic\n1,14", "Line 2: Level 1, column “Magic” is empty"),
        ("Level,Melee\n1,14,15", "Line 2: “15” has no column name"),
        ("Level,Melee\n1-3,14\n3,13", "Line 3: Level “3” is in an earlier row"),
        ("Level,Melee\n03-Jan,14\n4,13", "Line 2: “03-Jan” is a date"),
        ("Level,Melee\n1,14\n,13", "Line 3: This row has no level"),
        ("Level,Melee\n1,d6", "“d6” is not a whole number"),
        ("Level,Melee,melee\n1,14,15", "Line 1: The name of column 3"),
        ("1,14\n2,13", "Line 1: The row above must name the columns"),
        ("Level,Melee\n1,14\n#REF!,13", "Line 3: “#REF!” is not a level"),
        ("Level,Melee", "needs a row"),
    ],
)
def test_a_broken_matrix_names_the_cell(text, cause):
    with pytest.raises(BadFile) as caught:
        read_matrix(text)
    assert cause in caught.value.why


@given(st.lists(st.sampled_from(["Level", "Melee", "1", "2-3", "-", ",", ",", "\n", "#"])).map("".join))
def test_any_file_gives_a_matrix_or_a_reason(text):
    try:
        outcome = read_matrix(text).rows
    except BadFile as refusal:
        outcome = refusal.why
    assert outcome
