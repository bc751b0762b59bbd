"""The print that all Race cards share, by which the recogniser finds and reads those that the gallery lacks."""

from vision.default_layout import DEFAULT_LAYOUT

# The recogniser's default was measured on Race's cards. Whatever a set prints otherwise replaces its fields here.
LAYOUT = DEFAULT_LAYOUT
