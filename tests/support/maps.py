"""Small maps, made on the spot."""

import json
from base64 import b64encode

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage


def picture(width=80, height=60, format="PNG", color="#336699"):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor(color))
    assert image.save(buffer, format)
    return bytes(buffer.data().data())


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def export(**changes):
    """Return 8 × 6 squares cropped from (10, 20): a wall down x = 4, with a closed door in row 2, and one outside."""
    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 10},
        "line_of_sight": [points((14, 15), (14, 22)), points((14, 23), (14, 26)), points((0, 0), (5, 0), (5, 5))],
        "portals": [{"position": {"x": 14, "y": 22.5}, "bounds": points((14, 22), (14, 23))}],
        "image": b64encode(picture()).decode(),
    } | changes


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path
