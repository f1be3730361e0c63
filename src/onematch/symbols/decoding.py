"""From the bytes of a picture file to upright sRGB pixels."""

import io
import threading
import warnings
from contextlib import nullcontext, suppress

import numpy as np
import pillow_heif
from PIL import Image, ImageCms, ImageOps

from onematch.errors import InputError
from onematch.symbols.endings import names_a_picture
from onematch.symbols.symbol import encode, fitted

MAX_PIXELS = 250_000_000  # JPEG, which is decoded at reduced scale: above any phone's camera
MAX_WHOLE_PIXELS = 70_000_000  # the formats that must be decoded whole
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF", "HEIF")
_DOCUMENTS = (
    ".pdf",
    ".doc",
    ".docx",
    ".odt",
    ".pages",
    ".ppt",
    ".pptx",
    ".odp",
    ".key",
    ".numbers",
)
_HARMLESS = {"jfif", "jfif_version", "jfif_unit", "jfif_density", "loop", "background", "dpi"}
_PNG_CHUNKS = {b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"pHYs", b"gAMA", b"sRGB", b"cHRM"}

pillow_heif.register_heif_opener()
# Large pictures take turns, so that memory does not grow with the number of cores.
_LARGE = threading.Semaphore(2)
Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, MAX_PIXELS)
warnings.filterwarnings("ignore", module=r"PIL\.")


def not_a_picture(name: str) -> InputError:
    if name.lower().endswith(_DOCUMENTS):
        return InputError(
            "{file} is a document, which onematch does not read. Copy its words as plain text, or "
            "save each picture by itself.",
            file=name,
        )
    if not names_a_picture(name):
        return InputError(
            "{file} is not a picture, or is damaged. If it is a list of words, save it as .txt or "
            ".csv.",
            file=name,
        )
    return InputError(
        "{file} is not a picture, or is damaged or cut short. Save it again, or leave it out.",
        file=name,
    )


def _too_many_pixels(name: str, limit: int) -> InputError:
    return InputError(
        "{file} has more than {limit} megapixels. Scale it down first.",
        file=name,
        limit=limit // 1_000_000,
    )


def decode(data: bytes, name: str, longest: int) -> Image.Image:
    """The picture as RGB or RGBA with no side over `longest`."""
    try:
        image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        limit = MAX_PIXELS if image.format in ("JPEG", "MPO") else MAX_WHOLE_PIXELS
        if image.width * image.height > limit:
            raise _too_many_pixels(name, limit)
        scale = min(1, longest / max(image.size))
        image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        with _LARGE if image.width * image.height > 4_000_000 else nullcontext():
            image.load()
            profile = image.info.get("icc_profile")
            ImageOps.exif_transpose(image, in_place=True)
            image = fitted(_eight_bit(image), longest)
        return _to_srgb(image, profile)
    except Image.DecompressionBombError as error:
        raise _too_many_pixels(name, MAX_PIXELS) from error
    except (InputError, MemoryError):
        raise
    except Exception as error:  # each decoder has its own ways to say "damaged"
        raise not_a_picture(name) from error


def is_bare(data: bytes, pixels: Image.Image, kind: str) -> bool:
    """Whether a file of that kind holds those pixels, which it was decoded to, and no metadata."""
    header = Image.open(io.BytesIO(data))
    if (header.format, header.size) != (kind, pixels.size):
        return False
    if kind == "PNG":  # Pillow shows neither the chunks it does not know nor those that come last
        at = 8
        while data[at + 4 : at + 8] in _PNG_CHUNKS:
            at += 12 + int.from_bytes(data[at : at + 4])
        return at == len(data)
    plain = all(name == "APP0" for name, _ in getattr(header, "applist", ()))
    return plain and header.mode == pixels.mode and _HARMLESS.issuperset(header.info)


def bare(data: bytes, name: str, kind: str, longest: int) -> bytes:
    """The same bytes where they are as we write them; else their pixels alone."""
    pixels = decode(data, name, longest)
    if is_bare(data, pixels, kind) and Image.open(io.BytesIO(data)).mode in ("RGB", "RGBA"):
        return data
    return encode(pixels.convert("RGB") if kind == "JPEG" else pixels, kind, quality=92)


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":
        # Pillow's own conversion clips at 255, which turns 16-bit grey to white.
        values = np.asarray(image)
        white = 65535 if image.mode != "F" else 1 if values.max() <= 1 else 255
        grey = Image.fromarray(np.clip(values * np.float32(255 / white), 0, 255).astype(np.uint8))
        if "transparency" in image.info:
            grey.putalpha(Image.fromarray(values != image.info["transparency"]).convert("L"))
        return grey
    if image.mode in ("RGBA", "LA") or (
        image.mode in ("RGB", "L", "CMYK") and not image.has_transparency_data
    ):
        return image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _to_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    alpha = image.getchannel("A") if image.mode.endswith("A") else None
    if not profile:
        mode = "RGBA" if alpha and alpha.getextrema() != (255, 255) else "RGB"
        return image if image.mode == mode else image.convert(mode)
    colour = image.convert(image.mode[:-1]) if alpha else image
    # A damaged profile is no reason to refuse the picture.
    with suppress(ImageCms.PyCMSError, OSError):
        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        target = ImageCms.createProfile("sRGB")
        colour = ImageCms.profileToProfile(colour, source, target, outputMode="RGB") or colour
    colour = colour.convert("RGB")
    if alpha and alpha.getextrema() != (255, 255):
        colour.putalpha(alpha)
    return colour
