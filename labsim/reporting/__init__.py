"""Blocks (sentences, tables, charts), their three renderers, and a report's pages."""
