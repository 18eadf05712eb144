"""Zip archives, within limits."""

import io
import zipfile
import zlib

from ortona._lists.roster import ListError

MOST_MEMBERS = 1000
MOST_UNPACKED_BYTES = 16 << 20


def unpacked(content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > MOST_MEMBERS:
                raise ListError(f"it holds more than {MOST_MEMBERS} files")
            if sum(it.file_size for it in members) > MOST_UNPACKED_BYTES:
                raise ListError(f"it unpacks to more than {MOST_UNPACKED_BYTES >> 20} MB")
            if any(
                it.compress_type not in {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED} for it in members
            ):
                raise ListError("it is packed in a way that no builder or spreadsheet uses")
            # A member that is longer than it says is cut short there, and fails its checksum.
            return {it.filename: archive.open(it).read(it.file_size + 1) for it in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise ListError(f"this is not a zip archive that can be opened: {error}") from None
