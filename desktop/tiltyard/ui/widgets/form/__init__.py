"""Forms generated from declared fields."""

from tiltyard.ui.widgets.form.editor import MIXED, Provider, common_values
from tiltyard.ui.widgets.form.record_form import RecordForm, is_placed
