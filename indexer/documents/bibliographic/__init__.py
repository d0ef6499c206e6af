"""The record formats of catalogues and reference managers, each read into rows."""
