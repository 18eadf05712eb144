"""What every request from the page has in common."""

import base64
import binascii

from pydantic import BaseModel, ConfigDict, Field, ValidationError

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


def first_fault(error: ValidationError) -> str:
    first = error.errors()[0]
    return f"{'.'.join(map(str, first['loc'])) or 'the request'}: {first['msg']}"
