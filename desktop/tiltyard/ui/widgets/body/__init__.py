"""A body with its wounds, for games that follow them part by part."""

from tiltyard.ui.widgets.body.view import BodyView
