"""The endings by which a file, or a cell of a list, is known for a picture."""

from pathlib import Path

PICTURES = frozenset({
    ".png", ".jpg", ".jpeg", ".jpe", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif",
    ".heic", ".heif", ".hif", ".mpo", ".apng", ".svg", ".svgz",
})  # fmt: skip
ENDING = rf"\.(?i:{'|'.join(sorted(ending[1:] for ending in PICTURES))})\b"  # as a pattern


def names_a_picture(cell: str) -> bool:
    return Path(cell).suffix.lower() in PICTURES
