"""Reads changes to hit points and other entries: `Mira -4`, `XP += 3d6`, `raise the ogre's strength by 2`."""

from rules.changes import Change, Op
from rules.errors import Problem, RulesError
from rules.reader import lists
from rules.reader.amounts import checked, is_number
from rules.reader.changes.clause import Clause, Kind
from rules.reader.changes.score_parts import LOWERING, Parts, PartTaker, is_earned
from rules.reader.changes.subjects import Subjects
from rules.reader.cursor import Cursor
from rules.reader.fixes import noted, with_note
from rules.reader.leftover_words import alters, refuse_asides, refuse_slips, runs_of
from rules.reader.scene import Scene
from rules.reader.spans import Form, Label
from rules.sheets.formatting import may_have_maximum
from rules.sheets.stats import Stat, is_known, maximum_of, names_hp, stat_served_by
from rules.words.concepts import STATS, C
from rules.words.tokens import name_stem, parse_name


def read_scores(cursor: Cursor, scene: Scene, kind: Kind, notes: list[str]) -> list[Clause]:
    """Reads a stretch of clauses. Words that only describe damage, as in `2 fire damage`, join `notes`."""
    parser, clauses = _Parser(cursor, scene, kind), list[Clause]()
    for parts in parser.clauses:
        earlier = clauses[-1].change if clauses else None
        clauses += parser.read(parts, earlier.op if earlier and earlier.is_of_hp else None)
    for run in [*runs_of(cursor, parser.spare)]:
        is_cause = cursor.span(run.start - 1).has(C.DAMAGE) and cursor.span(run.start).has(C.FROM)
        is_its_kind = cursor.span(run.stop).has(C.DAMAGE) and len(run) == 1
        if (is_cause or is_its_kind) and not alters(cursor, run):
            refuse_slips(cursor, run)
            parser.spare.difference_update(run)
            notes.append(cursor.typed(run.start, run.stop))
    for index in sorted(parser.spare):
        _refuse_unknown_verb(cursor, scene, index)
    refuse_asides(cursor, parser.spare, entries_alter=kind is not Kind.HP)
    return clauses


def _refuse_unknown_verb(cursor: Cursor, scene: Scene, index: int) -> None:
    """Asks which way `spent 15 gold` goes, if the span at `index` is such a counter."""
    verb, number, entry = (cursor.span(index - back) for back in (2, 1, 0))
    is_counted = (verb.label, number.label, entry.label) == (Label.WORD, Label.NUMBER, Label.ENTRY)
    if is_counted and not cursor.is_parted(index) and scene.is_counter(entry.names[0]):
        sums = (f"{entry.names[0]} {sign}= {number.key}" for sign in "-+")
        raise cursor.error(Problem.UNCLEAR_SIGN, index - 2, *sums, stop=index + 1)


class _Parser(PartTaker):
    def read(self, parts: Parts, earlier: Op | None) -> list[Clause]:
        """Gives one clause, or two for a counter and its maximum."""
        cursor = self.cursor
        verbs = {concept for index in parts.verbs for concept in cursor.span(index).concepts}
        subjects = self._subjects(parts, verbs | {C.RECEIVES} if self.kind is Kind.GIFT else verbs)
        names = subjects.names if subjects.targets or parts.has_self else None
        is_for_party = len(subjects.targets) == 1 and lists.is_party(cursor, subjects.targets[0])
        clause = Clause(names, None, is_for_party=is_for_party, skipped=tuple(parts.skipped))
        if not parts.value_at:
            self._refuse_unfinished(parts)
            return [clause]
        name = self._name(parts)
        if parts.value is not None:
            return [clause._replace(change=Change.setting(name, parts.value), typed=self._typed(parts))]
        if parts.maximum:
            return [clause._replace(change=each) for each in self._counter(parts, name)]
        op = self._op(parts, name, earlier)
        if op is None:
            op = Op.SET_FULL if names_hp(name) and "d" in parts.amount else Op.SET
            clause = clause._replace(typed=self._typed(parts))
        elif self._is_sum(parts) and not parts.is_of_maximum:
            clause = clause._replace(typed=self._typed(parts))
        if op is Op.ADD and (self.kind is Kind.GIFT or (subjects.sources and not names_hp(name))):
            givers = [name for each in subjects.sources for name in lists.names_in(cursor, each)]
            if givers[1:]:
                raise RulesError(Problem.WHO_ACTS, givers[1])
            clause = clause._replace(giver="".join(givers))
        is_quoted = bool(parts.entry) and cursor.span(parts.entry.start).form is Form.QUOTED
        return [clause._replace(change=Change(op, name, parts.amount, is_exact=is_quoted))]

    def _is_sum(self, parts: Parts) -> bool:
        return bool(parts.entry) and self.cursor.text.gap(
            self.cursor.span(parts.value_at.start).stop
        ).startswith("=")

    def _typed(self, parts: Parts) -> str:
        name_at = parts.entry or range(parts.hp_at or 0, (parts.hp_at or 0) + 1)
        return self.cursor.typed(
            min(name_at.start, parts.value_at.start), max(name_at.stop, parts.value_at.stop)
        )

    def _subjects(self, parts: Parts, verbs: set[C]) -> Subjects:
        cursor, mentions = self.cursor, parts.mentions
        subjects = Subjects(cursor, mentions, verbs, parts.has_self)
        self.spare |= subjects.spare
        is_signed = parts.op and mentions and mentions[0].stop == parts.value_at.start
        if is_signed and (late := [each for each in subjects.aimed_at if each.first > parts.value_at.start]):
            raise cursor.error(
                Problem.WHO_ACTS, late[-1].first, stop=late[-1].stop
            )  # Brand +3 thanks to Mira
        if subjects.targets:
            if parts.has_self and cursor.before(subjects.targets[0].first).has(C.AND):  # me and Brand
                raise cursor.error(Problem.WHO_ACTS, parts.first, stop=subjects.targets[0].stop)
            return subjects
        if mentions and not parts.has_self and self.scene.is_gm and self.kind is not Kind.STAKE:
            raise cursor.error(Problem.WHO_ACTS, mentions[0].first, stop=mentions[0].stop)
        dealing = [each for each in parts.verbs if cursor.span(each).concepts & LOWERING == {C.DEALS}]
        if dealing and not mentions and not cursor.span(dealing[0] + 1).has(C.SELF):  # I deal 5, but to whom?
            raise cursor.error(Problem.WHO_ACTS, dealing[0], stop=dealing[0] + 1)
        self._refuse_unknown_subject(parts)
        return subjects

    def _refuse_unknown_subject(self, parts: Parts) -> None:
        """Refuses `Troll -4`, which must not wound whoever typed it."""
        cursor, later = self.cursor, [each.first for each in self.clauses if each.first > parts.first]
        spare = [
            index for index in sorted(self.spare) if parts.first <= index < min([*later, len(cursor.spans)])
        ]
        refuse_slips(cursor, spare)
        for index in spare:
            is_cause = cursor.before(index).has(C.FROM, C.BY, C.FOR, C.OF, C.WITH) or index - 1 in spare
            is_placed = (
                not parts.value_at or index < parts.value_at.start or cursor.before(index).has(C.TO, C.ON)
            )
            may_be_anyone = (self.scene.is_gm or not self.scene.own) and parts.first == 0
            is_its_kind = cursor.span(index + 1).has(C.DAMAGE)
            if not (parts.has_self or is_cause) and (is_placed or (may_be_anyone and not is_its_kind)):
                stop = next(each for each in range(index, len(cursor.spans) + 1) if each not in spare)
                raise lists.unknown_name(
                    cursor, index, stop + (stop == parts.value_at.start and not parts.op)
                )

    def _refuse_unfinished(self, parts: Parts) -> None:
        cursor = self.cursor
        if parts.entry:
            raise cursor.error(Problem.NO_SCORE, parts.entry.start, stop=parts.entry.stop)
        if parts.verbs or self.spare:
            raise RulesError(Problem.NO_AMOUNT, cursor.text.body)
        last, text = cursor.spans[-1], cursor.text
        typed, digits = text.typed(last.first, last.stop), text.token(last.stop - 1).text
        if last.label is Label.NAME and text.token(last.stop - 2).text == "-" and digits.isdecimal():
            if last.form is Form.GROUP:  # `Goblin 1-3` is a wound
                raise RulesError(Problem.NO_AMOUNT, typed)
            if (original := cursor.roster.by_key.get(name_stem(typed))) and typed not in last.names:
                fixes = [f"{original} -{digits}", *last.names]
                raise RulesError(Problem.WOUND_OR_NAME, typed, options=last.names, fixes=fixes)

    def _name(self, parts: Parts) -> str:
        """Names the entry. With none typed it is hit points, if the words or the command say so."""
        cursor, phrase = self.cursor, parts.entry
        if not phrase:
            is_said = parts.hp_at is not None or parts.verbs or parts.op in (Op.FILL, Op.SET) or parts.maximum
            if not (is_said or Kind.HP in self.kind):
                raise cursor.error(Problem.NO_NAME, parts.value_at.start, stop=parts.value_at.stop)
            typed = "" if parts.hp_at is None else cursor.typed(parts.hp_at, parts.hp_at + 1)
            name = typed if names_hp(typed) else Stat.HP.value
            return maximum_of(name) if parts.is_of_maximum else name
        span = cursor.span(phrase.start)
        is_guess = span.form is Form.LOOSE and (self.kind is Kind.GIFT or self._is_sum(parts))
        name = (
            span.names[0] if len(span.names) == len(phrase) == 1 and not is_guess else cursor.name_of(phrase)
        )
        if len(span.names) > 1 and span.form is Form.LOOSE and not is_guess:
            raise RulesError(Problem.AMBIGUOUS, name, options=span.names)
        if span.has_any(STATS) and not stat_served_by(name):
            raise cursor.error(Problem.UNREAD, phrase.start, stop=phrase.stop)
        if cursor.span(phrase.stop).has(C.DAMAGE) and parts.value is None:  # 2 STRength damage
            raise RulesError(Problem.SCORE_OR_EFFECT, cursor.typed(parts.first, phrase.stop + 1))
        follows_name = cursor.span(phrase.start - 1).label is Label.NAME and not cursor.is_parted(
            phrase.start
        )
        is_bare = (parts.value or not parts.op) and not parts.verbs and parts.value_at.start == phrase.stop
        if span.label is Label.WORD and follows_name and is_bare:  # `ogre lore 12`
            raise cursor.error(Problem.NO_COLON, phrase.start, ":", stop=phrase.start)
        return parse_name(maximum_of(name) if parts.is_of_maximum else name)

    def _counter(self, parts: Parts, name: str) -> list[Change]:
        """Reads `6/10`. After `=`, what can be no counter is a division."""
        if int(parts.amount) <= int(parts.maximum) and may_have_maximum(name):
            return [
                Change(Op.SET, name, parts.amount),
                Change(Op.SET, parse_name(maximum_of(name)), parts.maximum),
            ]
        if parts.op is Op.SET and not names_hp(name):
            return [Change(Op.SET, name, checked(f"{parts.amount} / {parts.maximum}"))]
        problem = Problem.OVER_MAXIMUM if may_have_maximum(name) else Problem.UNREAD
        raise self.cursor.error(problem, parts.value_at.start, stop=parts.value_at.stop)

    def _op(self, parts: Parts, name: str, earlier: Op | None) -> Op | None:
        """Finds how the entry changes. None is a value that stands beside its name, as on a sheet."""
        cursor, at = self.cursor, parts.value_at
        said = self._said(parts, name)
        if parts.op is Op.FILL and Op.SUBTRACT in said:  # takes max damage
            raise RulesError(Problem.NO_AMOUNT, cursor.text.body)
        if parts.op in (Op.FILL, Op.SET):
            return parts.op
        is_malus = self.kind is Kind.EFFECT and parts.op is Op.SUBTRACT
        if is_malus and cursor.span(at.stop).has(C.DAMAGE):  # weak, -2 damage
            wound = cursor.typed(at.start + 1, at.stop + 1)
            raise cursor.error(Problem.UNCLEAR_SIGN, at.start, wound, stop=at.stop + 1)
        before = cursor.before(at.start, frozenset({C.FILLER, C.HP}))
        is_left = cursor.span(cursor.past(frozenset({C.HP}), at.stop)).has(C.BECOMES)
        is_stated = before.has(C.IS) or any(cursor.span(each).has(C.BECOMES) for each in parts.verbs)
        is_after_arrow = before.key in (">", "→") and bool(parts.entry)
        if not parts.op and (
            before.has(C.TO, C.ON, C.BECOMES) or is_left or is_after_arrow or (is_stated and not said)
        ):
            return Op.SET
        if parts.entry or parts.is_of_maximum:
            return self._op_of_entry(parts, name, said)
        ops = said | {parts.op} if parts.op else said or ({Op.ADD} if self.kind is Kind.GIFT else set())
        if not ops and parts.hp_at is not None and (parts.hp_at < at.start or self.kind is Kind.ENTRY):
            return None
        if len(ops := ops or {earlier} - {None, Op.FILL}) == 1:
            return ops.pop()
        number = cursor.typed(at.start + (parts.op is not None), at.stop)
        if not said and cursor.text.means(cursor.span(at.stop).first, C.UNIT):  # party 8 hours
            raise cursor.unread_as_note(at.start, at.stop + 1)
        if not said:
            raise cursor.error(
                Problem.NO_SIGN, at.start, *(f"{sign}{number}" for sign in "-+="), stop=at.stop
            )
        names = ", ".join(cursor.typed(each.first, each.stop) for each in parts.mentions)
        fixes = [with_note(f"{names} {sign}{number}", cursor.text.note) for sign in "-+"]
        is_simple = (
            len(parts.mentions) == 1 and cursor.typed(parts.first, len(cursor.spans)) == cursor.text.body
        )
        raise RulesError(Problem.UNCLEAR_SIGN, cursor.text.body, fixes=fixes if is_simple else [])

    def _said(self, parts: Parts, name: str) -> set[Op | None]:
        """Gives the ways that the verbs point. One heals 3 damage, but adds 3 damage."""
        verbs = [self.cursor.span(index) for index in parts.verbs]
        raising = [verb for verb in verbs if verb.has(C.HEALS, C.RAISE)]
        is_lowered = any(verb.has_any(LOWERING) for verb in verbs)
        if is_lowered and all(verb.has(C.RAISE) for verb in raising):
            return {Op.SUBTRACT}
        if raising:
            return {Op.ADD, *(Op.SUBTRACT for verb in verbs if verb.has(C.SUBTRACT))}
        is_received = any(verb.has(C.RECEIVES) for verb in verbs) and parts.entry and not parts.op
        is_counted = not (is_known(name) or stat_served_by(name)) and parts.value_at.start < parts.entry.start
        return {Op.ADD} if is_received and is_counted else set()

    def _op_of_entry(self, parts: Parts, name: str, said: set[Op | None]) -> Op | None:
        cursor, at = self.cursor, parts.value_at
        is_amount_first = at.start < parts.entry.start
        is_award = any(is_earned(cursor, cursor.span(index)) for index in parts.entry)
        if parts.op is Op.SUBTRACT and is_amount_first and self.kind is Kind.HP and not is_award:
            fixes = [noted(cursor.text, [cursor.bounds(parts.entry.start, parts.entry.stop)])]  # -3 arrows
            spent = cursor.error(Problem.UNREAD, at.start, f"{name} -= {parts.amount}", stop=parts.entry.stop)
            raise RulesError(Problem.WOUND_OR_ENTRY, spent.found, fixes=[*fixes, *spent.fixes])
        if parts.op:
            is_plain = self._is_sum(parts) or is_award or parts.is_of_maximum or self.scene.is_counter(name)
            if len(said | {parts.op}) == 1 and (is_plain or (is_amount_first and self._may_lead(name))):
                return parts.op
            sign, number = "-" if parts.op is Op.SUBTRACT else "+", cursor.typed(at.start + 1, at.stop)
            name = cursor.typed(parts.entry.start, parts.entry.stop) or name
            problem = Problem.UNCLEAR_SIGN if self.kind is Kind.ENTRY else Problem.SCORE_OR_EFFECT
            fixes = [
                f"{name} {sign}= {number}",
                *[f"{name} = -{number}"] * (sign == "-" and self.kind is Kind.ENTRY),
            ]
            raise cursor.error(
                problem, min(at.start, parts.entry.start), *fixes, stop=max(at.stop, parts.entry.stop)
            )
        before = cursor.span(at.start - 1)
        if len(said) == 1 and (is_amount_first or before.has(C.BY, C.OF, C.RAISE, C.LOWER)):
            return said.pop()
        if said == {Op.ADD} and not (self.scene.has_entry(name) or is_known(name)):  # add Swimming 12
            return None
        if said or before.has(C.BY):
            fixes = [f"by {parts.amount}", f"to {parts.amount}"] if said else []
            raise cursor.error(Problem.BY_OR_TO, at.start, *fixes, stop=at.stop)
        is_each = any(span.has(C.EACH) for span in cursor.spans[at.stop :])
        if is_amount_first and (
            self.kind is Kind.GIFT or is_each or (is_award and self.kind is not Kind.ENTRY)
        ):
            return Op.ADD
        if (is_amount_first and self.kind is not Kind.ENTRY) or (
            is_known(name) and not is_number(parts.amount)
        ):
            raise cursor.error(Problem.BY_OR_TO, at.start, stop=at.stop)
        if self.kind is Kind.EFFECT and not is_amount_first:  # shielded, AR 5
            fixes = [f"{name} {sign}{parts.amount}" for sign in ("+", "= ")]
            raise cursor.error(Problem.SCORE_OR_EFFECT, parts.entry.start, *fixes, stop=at.stop)
        return None

    def _may_lead(self, name: str) -> bool:
        """Tells `+10 Gold` from `-2 AGI` and `-2 dazed`, which outside a sheet may be effects."""
        is_plain = not is_known(name) and (self.scene.has_entry(name) or name[0].isupper())
        return is_plain or self.kind in Kind.ENTRY | Kind.GIFT
