"""A fairness audit of a table of decisions about people."""

from evenhand._audit import audit
from evenhand._command import AuditError
from evenhand._report import Report

__all__ = ["AuditError", "Report", "audit"]
