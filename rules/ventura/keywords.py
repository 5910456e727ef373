"""The words of a call, in English and Italian, without accents."""

from rules.ventura.challenge import Basis, Kind
from rules.words import ARTICLES, vocabulary

KINDS = {
    **dict.fromkeys(vocabulary("trial trials prova"), Kind.TRIAL),
    **dict.fromkeys(vocabulary("clash conflitto scontro"), Kind.CLASH),
}
TARGETS = {
    **dict.fromkeys(vocabulary("against vs versus v contro"), Basis.CALLED),
    **dict.fromkeys(vocabulary("difficulty diff dif difficolta"), Basis.DIFFICULTY),
    **dict.fromkeys(vocabulary("opponent opp avversario avversaria"), Basis.OPPONENT),
}
BONUSES = {"bonus": 1, "malus": -1, "penalty": -1, "penalita": -1}
OR = vocabulary("or o oppure")
STOPS = frozenset({*KINDS, *TARGETS, *BONUSES, *OR})

# `in` and `per` are left out because they are the short forms of INtelligenza and PERception.
FILLERS = ARTICLES | vocabulary(
    "on at to with using your my s make roll check test equal equals score"
    " su sul sullo sulla sull sui sugli sulle con col ad fai fate tira tiro pari uguale"
)

# In prose, these words after a call's number change it, and these others start the next clause.
ARITHMETIC = vocabulary("plus minus times more less piu meno volte")
CONNECTIVES = vocabulary(
    "to and if or else before after while when as so then but for please now"
    " per e se o prima dopo mentre quando poi ma altrimenti"
)
