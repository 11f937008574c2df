"""Reports: static pages and charts that tell what a run found."""

from labsim.reporting.report import write_report

__all__ = ["write_report"]
