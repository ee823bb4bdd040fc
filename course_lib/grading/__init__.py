"""Releasing, checking and grading assignments. docs/grading.md describes the whole path."""
