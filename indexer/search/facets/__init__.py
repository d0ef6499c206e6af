"""Filters, and facet counts that equal the hits those filters give."""
