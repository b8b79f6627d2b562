"""`win95maze settings`: the dialog that edits the settings, beside a live preview."""
