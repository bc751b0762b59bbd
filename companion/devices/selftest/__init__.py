"""The checks behind `companion doctor` and the self-test's page."""
