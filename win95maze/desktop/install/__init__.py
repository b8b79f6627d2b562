"""Becoming the system's screensaver, and ceasing to be.

Each module in `hosts/` looks at the machine and returns a Plan: the value that each of some places
(a file, a desktop setting, a background process) should hold. It changes nothing itself.
`installer` compares the plan with what the places hold now. That difference is the dry run, the
work to do, and what `doctor` reports. The old values go into a Record, from which `uninstall`
works alone. `text/` has the pure functions that read and write other programs' formats.
"""
