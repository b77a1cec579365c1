"""The windows. They call the services, and hold no rule."""

from tiltyard.ui.overrides import guard_overrides

guard_overrides()
