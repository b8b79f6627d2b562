"""`win95maze settings`: the control panel, beside a live preview."""
