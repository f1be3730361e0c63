"""Measuring printed cards by their pixels, as rendered by PDFium."""

import cv2
import numpy as np
import pypdfium2

from onematch.press.cards import front
from onematch.press.drawing import pdf
from onematch.press.marks import Page

PER_MM = 12


def rendered(document, per_mm=PER_MM, paper=(255, 255, 255, 255)):
    for page in pypdfium2.PdfDocument(document):
        bitmap = page.render(scale=per_mm * 25.4 / 72, fill_color=paper, rev_byteorder=True)
        yield bitmap.to_numpy().copy()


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
        alphas = [page[..., 3] for page in rendered(pdf(pages), paper=(0, 0, 0, 0))]
        inks = [(alpha > 127).astype(np.uint8) for alpha in alphas]
        every = np.sum(inks, axis=0)
        gaps = [cv2.distanceTransform(1 - ink, cv2.DIST_L2, 0)[every > ink].min() for ink in inks]
        areas = [alpha.sum() / 255 for alpha in alphas]
        spans = [max(cv2.minAreaRect(cv2.findNonZero(ink))[1]) for ink in inks]
        yield {
            "ink": sum(areas) / PER_MM**2 / style.area,
            "gap": float(min(gaps)) / PER_MM,
            "margin": to_edge(np.argwhere(every)[:, ::-1] + 0.5, every.shape),
            "ratio": (max(areas) / min(areas)) ** 0.5,
            "smallest": min(spans) / PER_MM,
        }
