"""How people's editors save text."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE


def is_utf16(content: bytes) -> bool:
    """Windows PowerShell and Notepad's "Unicode" write it, always with a byte order mark."""
    return content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
