"""The exceptions that Ortona raises."""


class InputError(ValueError):
    """A file or argument cannot be used. The message names the cause."""


class IllegalActionError(InputError):
    """The action is not among the state's legal ones. Nothing was changed."""


class RollNeededError(Exception):
    """Given dice ran out. Nothing was changed: add the roll and step again.

    Attributes:
        purpose: What the roll is for, such as "hit" or "bag".
        unit: The id of the unit that rolls, if there is one.
        weights: The relative chance of each outcome, from 1 up. For the bag,
            1 is a blue die and 2 a red one.
    """

    def __init__(self, purpose: str, unit: str | None, weights: tuple[int, ...]) -> None:
        super().__init__(purpose, unit, weights)
        self.purpose = purpose
        self.unit = unit
        self.weights = weights

    def __str__(self) -> str:
        roller = f" by {self.unit}" if self.unit else ""
        return f"a roll from 1 to {len(self.weights)} is needed for {self.purpose}{roller}"
