"""Reading a PDF back: its text, and its cards by their pixels, as rendered by PDFium."""

import cv2
import numpy as np
import pypdf
import pypdfium2

from onematch.press.cards import front
from onematch.press.drawing import pdf
from onematch.press.marks import Page

PER_MM = 12
_FAR = 5 * PER_MM


def rendered(document, per_mm=PER_MM, paper=(255, 255, 255, 255)):
    for page in pypdfium2.PdfDocument(document):
        bitmap = page.render(scale=per_mm * 25.4 / 72, fill_color=paper, rev_byteorder=True)
        yield bitmap.to_numpy().copy()


def text_of(file):
    return "\n".join(page.extract_text() for page in pypdf.PdfReader(file).pages)


def _outline(ink):
    contours, _ = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return np.concatenate(contours)[:, 0]


def _gap(ink, every):
    """Pixels from one symbol to the nearest other, up to _FAR."""
    x, y, width, height = cv2.boundingRect(ink)
    near = np.s_[max(0, y - _FAR) : y + height + _FAR, max(0, x - _FAR) : x + width + _FAR]
    away = cv2.distanceTransform(1 - ink[near], cv2.DIST_L2, 0)
    return away[every[near] > ink[near]].min(initial=_FAR)


def measure(design, cards=None):
    """For each card: its share of ink, least gap, least margin, size ratio and smallest symbol."""
    style = design.style
    centre = (style.width / 2, style.size / 2)

    def to_edge(pixels, shape):
        points = (pixels / shape[::-1] - 0.5) * (style.width, style.size)
        if style.shape == "round":
            return style.size / 2 - float(np.hypot(*points.T).max())
        edge = np.float32(style.edge())
        hull = cv2.convexHull(np.float32(points))[:, 0]
        return min(cv2.pointPolygonTest(edge, point.tolist(), True) for point in hull)

    for card in design.cards[:cards]:
        pages = [Page(style.width, style.size, front(design, [spot], centre)) for spot in card]
        alphas = [page[..., 3].copy() for page in rendered(pdf(pages), paper=(0, 0, 0, 0))]
        inks = [(alpha > 127).astype(np.uint8) for alpha in alphas]
        every = np.sum(inks, axis=0, dtype=np.uint8)
        gaps = [_gap(ink, every) for ink in inks]
        areas = [cv2.sumElems(alpha)[0] / 255 for alpha in alphas]
        spans = [max(cv2.minAreaRect(_outline(ink))[1]) for ink in inks]
        yield {
            "ink": sum(areas) / PER_MM**2 / style.area,
            "gap": float(min(gaps)) / PER_MM,
            "margin": to_edge(_outline(every) + 0.5, every.shape),
            "ratio": (max(areas) / min(areas)) ** 0.5,
            "smallest": min(spans) / PER_MM,
        }
