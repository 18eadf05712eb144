"""What every request from the page has in common."""

import base64
import binascii
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from ortona._errors import InputError


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Upload(Strict):
    name: str = Field(max_length=200)
    content: str  # In base 64.

    def decoded(self) -> bytes:
        try:
            return base64.b64decode(self.content, validate=True)
        except (binascii.Error, ValueError):
            raise InputError(f"{self.name}: it did not arrive whole") from None


def first_fault(faults: Sequence[Mapping[str, Any]], *, skipped: int = 0) -> str:
    """`faults` are pydantic's. So many keys at the start of the place go unsaid."""
    place = ".".join(map(str, faults[0]["loc"][skipped:]))
    return f"{place or 'the request'}: {faults[0]['msg']}"
