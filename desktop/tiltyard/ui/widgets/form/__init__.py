"""Forms generated from declared fields."""

from tiltyard.ui.widgets.form.editor import MIXED, Provider
from tiltyard.ui.widgets.form.record_form import RecordForm

__all__ = ["MIXED", "Provider", "RecordForm"]
