"""Sorts the lines of one unit into men, weapons and rules. No line is left unaccounted for."""

import re
from dataclasses import dataclass, field

from ortona._lists.catalogue import traits_of
from ortona._lists.muster import ruleset_of
from ortona._lists.phrases import Phrases, Words, is_filler, phrases, shipped, words_of
from ortona._lists.roster import Entry, Line, ListError

MOST_MEN = 32

_BRACKETS = re.compile(r"\(([^()]*)\)")
_CREW = re.compile(
    r"(?:team|crew)\W*(\d{1,2})(?: m[ae]n)?\W*|(\d{1,2})[ -](?:m[ae]n )?crew", re.IGNORECASE
)
_SHELL = re.compile(r"""\bHE\s*\(?\s*(\d?D\d|\d)\s*(?:"|”|''|in\w*)?\s*\)?""", re.IGNORECASE)
_MORE_MEN = re.compile(
    r"\badd(itional)?\b.*\b(men|man|soldiers?|infantry|rifle(man|men))\b", re.IGNORECASE
)
_GIVEN_TO = {"replace", "have", "has", "equipped", "armed", "may"}


@dataclass
class Man:
    role: str  # nco, officer, soldier or loader.
    weapon: str | None = None  # None until something says.
    one_shot: str | None = None


@dataclass
class Arms:
    """Weapons that are no one man's."""

    weapon: str
    number: int
    line: Line
    mount: list[str]  # From the [mount] of names.toml.
    holder: str | None = None  # The role of a man who is named with them.
    shell: str | None = None


@dataclass
class Parts:
    edition: int
    qualities: set[str] = field(default_factory=set)
    men: list[Man] = field(default_factory=list)
    added_men: int = 0  # Those of `men` who come on top of the unit's composition.
    arms: list[Arms] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)
    flags: set[str] = field(default_factory=set)
    crew: int | None = None
    kinds: list[str] = field(default_factory=list)  # Catalogue units that its words name.
    unexplained: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, entry: Entry, edition: int) -> "Parts":
        parts = cls(edition)
        parts.kinds += phrases("unit").within(words_of(entry.name)).names
        for line in entry.lines:
            parts._take(line, [], is_vehicle=entry.hull is not None)
        if not parts.qualities:
            parts.qualities.update(phrases("quality").within(words_of(entry.name)).names)
        return parts

    @property
    def weapons(self) -> Phrases:
        return phrases("weapon", (*ruleset_of(self.edition)["weapon"], "carbine"))

    def _take(self, line: Line, holders: list[Man], *, is_vehicle: bool) -> None:
        """`holders` are the men whose line it is under."""
        qualities, words = phrases("quality").within(words_of(_BRACKETS.sub(" ", line.text)))
        asides = [
            it for it in _BRACKETS.findall(line.text) if phrases("quality").exactly(words_of(it))
        ]
        self.qualities.update(
            qualities, *(phrases("quality").within(words_of(it)).names for it in asides)
        )
        arms = len(self.arms)
        may_be_rule = line.sort in {None, "option"}
        if not words or (may_be_rule and self._is_rule(line.text, is_note=bool(line.sort))):
            pass
        elif not is_vehicle and self._is_men(line, words):
            holders = self._add_men(line, words)
        elif not self._add_weapons(line, words, holders):
            self._leave(line, words)
        for note in line.notes:
            self._take_note(note, self.arms[arms:])
        for below in line.under:
            self._take(below, holders, is_vehicle=is_vehicle)

    def _leave(self, line: Line, words: Words) -> None:
        if kinds := phrases("unit").within(words).names:
            self.kinds += kinds
        elif line.sort in {"weapon", "figures"} or (
            not line.under and {*words} & {*shipped("names")["unknown"]["weapon"]}
        ):
            raise ListError(f"{line.text!r} is not a weapon that Ortona knows")
        elif not is_filler(words):
            self.unexplained.append(line.text)

    def _is_rule(self, text: str, *, is_note: bool) -> bool:
        """Takes it, if it is."""
        if crew := _CREW.fullmatch(text.strip()):
            self.crew = int(crew[1] or crew[2])
            return True
        words = words_of(_BRACKETS.sub(" ", text))
        names = tuple(traits_of(ruleset_of(max(3, self.edition))))
        if flag := phrases("flag").exactly(words):
            self.flags.add(flag)
        elif (trait := phrases("trait", names).exactly(words)) and (is_note or trait != "sniper"):
            if phrases("implied").exactly(words) or trait in self.traits:
                return True
            if trait in traits_of(ruleset_of(self.edition)):
                self.traits.append(trait)
            else:
                self.unexplained.append(text)
        elif not (is_note and self._is_implied(words)):
            return False
        return True

    def _is_implied(self, words: Words) -> bool:
        is_weapon = self.weapons.exactly(words) not in {
            None,
            "unarmed",
            "sniper_rifle",
            "flamethrower",
        }
        return not is_weapon and bool(phrases("implied").exactly(words))

    def _take_note(self, note: str, arms: list[Arms]) -> None:
        """A note says more of a line. Those on weapons mostly repeat the ruleset."""
        shell = _SHELL.search(note)
        mount, rest = phrases("mount").within(words_of(_BRACKETS.sub(" ", _SHELL.sub(" ", note))))
        if self._is_rule(note, is_note=True):
            mount = ["flak"] * (phrases("flag").exactly(words_of(note)) == "flak")
        elif not is_filler(rest) and not self.weapons.exactly(rest):
            self.unexplained.append(note)
            return
        for it in arms:
            it.mount += mount
            it.shell = shell[1].upper() if shell else it.shell

    def _is_men(self, line: Line, words: Words) -> bool:
        if line.sort in {"weapon", "option"} or (
            _GIVEN_TO & {*words} and not _MORE_MEN.search(line.text)
        ):
            return False
        who = words[: words.index("with")] if "with" in words else words
        ends_in_role = any(phrases("role").exactly(who[-length:]) for length in (1, 2))
        is_team = "team" in who and self.weapons.within(who).names
        return not is_team and bool(line.sort or ends_in_role or _MORE_MEN.search(line.text))

    def _add_men(self, line: Line, words: Words) -> list[Man]:
        cut = words.index("with") if "with" in words else len(words)
        who, armed = words[:cut], words[cut + 1 :]
        roles = phrases("role").within(who).names
        role = next((it for it in ("nco", "officer", "loader") if it in roles), "soldier")
        self.kinds += phrases("unit").within(who).names
        weapons, rest = self.weapons.within(armed)
        for trait in phrases("trait").within(rest).names:
            self.traits += [trait] * (trait not in self.traits)
        if not is_filler(phrases("trait").within(rest).rest) or (
            line.sort and not roles and not weapons and not self.weapons.within(who).names
        ):
            raise ListError(f"{line.text!r} is not a man or a weapon that Ortona knows")
        if not weapons and role != "loader":
            weapons = self.weapons.within(who).names
        # A line that only wraps another, as "Officer" does "Captain", is the same man.
        if role == "officer" and (same := [it for it in self.men if it.role == role]):
            men = same
        else:
            men = [Man(role) for _ in range(line.number)]
            self.men += men
        if len(self.men) > MOST_MEN:
            raise ListError(f"it has more than {MOST_MEN} men")
        self.added_men += len(men) * bool(_MORE_MEN.search(line.text))
        for weapon in dict.fromkeys(weapons):
            self.arm(men, weapon, line)
        return men

    def arm(self, men: list[Man], weapon: str, line: Line) -> None:
        """A man has one weapon, and perhaps one that fires once. A rifle or a pistol gives way."""
        definitions = ruleset_of(self.edition)["weapon"]
        weapon = weapon if weapon in definitions else "rifle"  # First edition has no carbine.
        for man in men:
            if definitions[weapon].get("one_shot"):
                man.one_shot = weapon
            elif man.weapon in {None, "rifle", weapon}:
                man.weapon = weapon
            elif weapon != "rifle":
                spare, man.weapon = sorted((man.weapon, weapon), key=lambda it: it != "pistol")
                self.unexplained.append(f"a second weapon for one man ({spare}, by {line.text})")

    def _add_weapons(self, line: Line, words: Words, holders: list[Man]) -> bool:
        if "replace" in words and "with" in words:
            before, words = words[: words.index("with")], words[words.index("with") + 1 :]
            holder = phrases("role").within(before).names
        else:
            holder = []
        # "A gun with a coaxial MMG" is two mounts.
        pieces = [words_of(it) for it in re.split(r" (?:with|and) ", " ".join(words))]
        found = []
        for piece in pieces:
            weapons, rest = self.weapons.within(piece)
            mount, rest = phrases("mount").within(rest)
            roles, rest = phrases("role").within(rest)
            holder += roles
            twins = 2 if {"twin", "two", "2x"} & {*rest} else 1
            if len({*weapons}) > 1 or not is_filler({*rest} - {"twin", "two"}):
                return False
            found += [Arms(it, line.number * twins, line, mount) for it in weapons[:1]]
        for arms in found:
            arms.holder = next((it for it in holder if it in {"nco", "officer"}), None)
            for aside in _BRACKETS.findall(line.text):
                mount, rest = phrases("mount").within(words_of(aside))
                arms.mount += mount if is_filler(rest) else []
            if holders:
                free = sorted(holders, key=lambda it: it.weapon not in {None, "rifle"})
                self.arm(free[: arms.number], arms.weapon, line)
            else:
                self.arms.append(arms)
        return bool(found)
