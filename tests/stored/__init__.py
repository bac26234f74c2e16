"""Samples of all that each release stored, and the tests that they still open."""

import pytest

pytest.register_assert_rewrite("tests.stored.samples", "tests.stored.any_release")
