"""The words of a call, in English and Italian, without accents."""

from rules.reading.tokens import ARTICLES, vocabulary
from rules.ventura.challenge import Basis, Kind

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
FOR = vocabulary("for per")  # before the names of those who roll
OF = vocabulary("di del dello della dell")  # likewise, straight after the feature
# Sums in words are refused, since `difficulty 11 plus 2` may raise the difficulty or be a bonus.
SIGNS = {"plus": "+", "piu": "+", "minus": "-", "meno": "-"}
ARITHMETIC = vocabulary("x times half double twice volte meta doppio").union(SIGNS)
STOPS = frozenset({*KINDS, *TARGETS, *BONUSES, *OR, *ARITHMETIC})

# `in` and `per` are left out because they are the short forms of INtelligenza and PERception.
FILLERS = ARTICLES | vocabulary(
    "on at to with using your my s make roll check test equal equals score is for please everyone everybody"
    " su sul sullo sulla sull sui sugli sulle con col ad fai fate tira tiro pari uguale tutti"
    " tirate tirami tiratemi fammi fatemi faccio fanno mia mio tua tuo vostra vostro"
)

# In prose, these words start the next clause.
CONNECTIVES = vocabulary(
    "to and if or else unless before after while when as so then but for please now is this across towards"
    " guys folks per e se o prima dopo mentre quando poi ma altrimenti"
)
