"""What a language model's answer means. One that could mean two things means nothing."""

import operator
import re
import reprlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ortona._base.records import Action
from ortona._errors import IllegalActionError, InputError
from ortona._model.game import State
from ortona._render.account.choice import legal_actions
from ortona._render.account.notation import one_line
from ortona._render.words import questions

_LONGEST = 100_000  # Characters, not counting thoughts.
_WRAPPING = " *`'\"\N{LEFT DOUBLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}.!()[]{}$"
_VERDICT = re.compile(r"\banswer(?: is\b:?|\**:)", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"(?:i(?: will| would|'ll|'d)? (?:choose|pick|select|take|go with)\b|\\boxed|- )?"
    r"[ :*]*(?:(?:option|choice|entry|number|action)\b)?[ :#*`'\"(\[{$]*"
)
# Neither the spot "3,7" nor "3.5", "3-4", "3 or 4" or "3rd Squad".
_NUMBER = re.compile(
    r"([0-9]{1,9})[*`'\"]*(?:$|(?:[.:)\]}](?![0-9]| or )| - |,? (?=because|since))(.*))"
)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """What an answer comes to: one action, and perhaps a plan for the rest of its activation."""

    action: int
    plan: Any = None
    sentence: str = ""  # Empty for an action that was named, rather than picked from the list.
    notes: str = ""

    @property
    def text(self) -> str:
        return one_line(f"{self.sentence} ({self.notes})" if self.notes else self.sentence)


class Reader:
    """Reads the answers to one numbered list."""

    def __init__(self, state: State, entries: Sequence[Entry]) -> None:
        self._state = state
        self._entries = entries
        self._exact: dict[str, Entry] = {}
        self._loose: dict[str, set[Entry]] = defaultdict(set)
        single = {entry.action: entry for entry in entries if entry.plan is None}
        for number, entry in enumerate(entries, 1):
            self._exact[entry.text] = entry
            for text in (entry.text, entry.sentence):
                self._loose[_folded(text)].add(entry)
                for mark in (". ", " "):
                    self._loose[_folded(f"{number}{mark}{text}")].add(entry)
        self._legal = {}
        for action in legal_actions(state._native):
            self._legal[action.id] = entry = single.get(action.id, Entry(action=action.id))
            self._exact[action.name] = entry
            for text in (action.name, questions.label(state.choice or "", state.to_move, action)):
                self._loose[_folded(text)].add(entry)
        names = [unit.name for unit in state.units] + [it.name for it in state.game.buildings]
        self._names = [one_line(name).casefold() for name in names]

    def read(self, answer: object) -> Entry:
        """Raises `IllegalActionError` with the cause, in words that a model can be shown."""
        if isinstance(answer, str):
            return self._of_text(answer)
        if isinstance(answer, Action):
            if answer.id not in self._legal:
                raise IllegalActionError(self._state._why_illegal(answer.id))
            return self._legal[answer.id]
        try:
            if not isinstance(answer, bool):
                return self._of_number(operator.index(answer))  # type: ignore[arg-type]
        except TypeError:
            pass
        raise InputError(f"an answer is text or a number in the list, not {reprlib.repr(answer)}")

    def _of_number(self, number: int) -> Entry:
        if not 1 <= number <= len(self._entries):
            raise IllegalActionError(f"the list runs from 1 to {len(self._entries)}")
        return self._entries[number - 1]

    def _of_text(self, answer: str) -> Entry:
        if answer in self._exact and not answer.isdigit():
            return self._exact[answer]
        _, _, said = answer.rpartition("</think>")
        if len(said) > _LONGEST:
            raise IllegalActionError(f"an answer has at most {_LONGEST:,} characters")
        *reasoning, verdict = _VERDICT.split(said)
        lines = [line for line in verdict.split("\n") if line.strip(_WRAPPING + "\r")]
        meanings = {it for line in lines[: 1 if reasoning else None] for it in self._meanings(line)}
        if len(meanings) == 1:
            return meanings.pop()
        quoted = reprlib.repr(verdict.strip())
        if meanings:
            raise IllegalActionError(f"{quoted} could mean more than one thing")
        name = one_line(verdict.strip(_WRAPPING + "\n"))
        if (action := self._state._native.find_action(name)) is not None:
            raise IllegalActionError(one_line(self._state._why_illegal(action)))
        raise IllegalActionError(f"{quoted} is neither a number in the list nor a legal action")

    def _meanings(self, line: str) -> set[Entry]:
        line = one_line(line.strip())
        plain = line.casefold()
        bare = _LEAD_IN.sub("", plain, count=1)
        numbered = _NUMBER.fullmatch(bare)
        rest = _folded(numbered[2] or "") if numbered else ""
        if numbered and not rest:
            return {self._of_number(int(numbered[1]))}
        if line in self._exact:
            return {self._exact[line]}
        if found := self._loose.get(_folded(plain)) or self._loose.get(_folded(bare)):
            return found
        # In "2. Platoon runs", the number may be part of a name.
        if not numbered or any(bare.startswith(it) and not it.isdigit() for it in self._names):
            return set()
        # A number with the words of another entry means both.
        others = {entry for entry in self._loose.get(rest, ()) if entry.sentence}
        return {self._of_number(int(numbered[1])), *others}


def _folded(text: str) -> str:
    """Without what a model changes as it copies: letter case, spacing, wrapping and joiners."""
    words = re.sub(r"[_-]", " ", one_line(text).casefold()).split()
    return re.sub(r" ?([,:]) ?", r"\1", " ".join(words)).strip(_WRAPPING)
