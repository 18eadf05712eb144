"""The table as SVG: `picture` draws it whole, and `pieces` in parts for a page."""
