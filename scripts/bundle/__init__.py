"""What the Windows installer and the Linux packages share: a pinned Python, wheels and credits."""
